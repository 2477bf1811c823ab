;; Agents.
(in-ns 'clojure.core)

(def ^:dynamic *agent*
  "The agent whose action is running on this thread, or nil."
  nil)

(defn set-error-handler!
  "Has (handler-fn agent exception) called when an action of the agent a throws or is rejected."
  [^clojure.lang.Agent a handler-fn]
  (.setErrorHandler a handler-fn))

(defn error-handler
  "Returns the error handler of the agent a, or nil."
  [^clojure.lang.Agent a]
  (.getErrorHandler a))

(defn set-error-mode!
  "Sets what the agent a does after an error: :continue, or :fail and wait for restart-agent."
  [^clojure.lang.Agent a mode-keyword]
  (.setErrorMode a mode-keyword))

(defn error-mode
  "Returns the error mode of the agent a."
  [^clojure.lang.Agent a]
  (.getErrorMode a))

(defn agent
  "Makes a reference to state that send and send-off change in the background, one action at a time.
  The options are :meta, :validator, :error-handler and :error-mode."
  [state & options]
  (let [settings (apply hash-map options)
        handler (:error-handler settings)]
    (doto (with-reference-options (clojure.lang.Agent. state) settings)
      (set-error-handler! handler)
      (set-error-mode! (or (:error-mode settings) (if handler :continue :fail))))))

(defn- binding-conveyor-fn
  "Returns a function that calls f in the present bindings, which it shares and cannot set!. They
  stay in force afterwards, so an agent's validator, watches and error handler see them too."
  [f]
  (let [conveyed (clojure.lang.Var/cloneThreadBindingFrame)]
    (forwarding (do (clojure.lang.Var/resetThreadBindingFrame conveyed) (call f)))))

(defn- action-of [a f] (binding [*agent* a] (binding-conveyor-fn f)))

(defn send-via
  "Like send, but the action runs on a thread of executor."
  [executor ^clojure.lang.Agent a f & args]
  (.dispatch a (action-of a f) args executor))

(defn send
  "Returns the agent a at once, and later sets it to (apply f its-value args) on one of a few
  threads. Within a transaction or an action, the send waits for that to succeed."
  [^clojure.lang.Agent a f & args]
  (.dispatch a (action-of a f) args (kiln.lang.Pools/send)))

(defn send-off
  "Like send, but for an action that may block: it gets a thread of its own."
  [^clojure.lang.Agent a f & args]
  (.dispatch a (action-of a f) args (kiln.lang.Pools/sendOff)))

(defn set-agent-send-executor!
  "Has send use this ExecutorService."
  [executor]
  (kiln.lang.Pools/setSend executor)
  executor)

(defn set-agent-send-off-executor!
  "Has send-off and future use this ExecutorService."
  [executor]
  (kiln.lang.Pools/setSendOff executor)
  executor)

(defn release-pending-sends
  "Dispatches now what the running action has sent, and returns how many sends that was."
  []
  (clojure.lang.Agent/releasePendingSends))

(defn agent-error
  "Returns the exception that stopped the agent a, or nil."
  [^clojure.lang.Agent a]
  (.getError a))

(defn agent-errors
  "Returns a list of the exception that stopped the agent a, or nil. Prefer agent-error."
  {:deprecated "1.2"}
  [a]
  (some-> (agent-error a) list))

(defn restart-agent
  "Gives a failed agent a new state and lets it go on, first dropping its queued actions if the
  option :clear-actions is true."
  [^clojure.lang.Agent a new-state & options]
  (.restart a new-state (boolean (:clear-actions (apply hash-map options)))))

(defn clear-agent-errors
  "Restarts a failed agent with the state that it has. Prefer restart-agent."
  {:deprecated "1.2"}
  [a]
  (restart-agent a @a))

(defn- latch-behind-actions
  "Returns a latch that opens when the agents have run all the actions sent to them so far."
  ^java.util.concurrent.CountDownLatch [caller agents]
  (io! (when *agent*
         (throw (Exception. (str "Can't " caller " in agent action"))))
       (let [latch (java.util.concurrent.CountDownLatch. (count agents))]
         ;; Watches see this action too, and must have done so before the caller goes on.
         (doseq [a agents]
           (kiln.lang.Agents/dispatchThen a (action-of a identity) nil (kiln.lang.Pools/send)
                                          #(.countDown latch)))
         latch)))

(defn await
  "Waits until the agents have run all the actions sent to them so far."
  [& agents]
  (.await (latch-behind-actions "await" agents)))

(defn await-for
  "Like await, but for at most timeout-ms milliseconds. Returns false if that was not enough."
  [timeout-ms & agents]
  (.await (latch-behind-actions "await-for" agents)
          (long timeout-ms)
          java.util.concurrent.TimeUnit/MILLISECONDS))

(defn await1
  "Waits for the agent a if it has actions queued, and returns it."
  [^clojure.lang.Agent a]
  (when (pos? (.getQueueCount a))
    (await a))
  a)

(defn shutdown-agents
  "Has the threads behind agents and futures finish their work and accept no more."
  []
  (kiln.lang.Pools/shutDown))
