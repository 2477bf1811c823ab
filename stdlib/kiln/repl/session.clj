(ns kiln.repl.session
  "nREPL's sessions. Each has its own bindings and input, and a thread that runs its requests in turn."
  (:require [clojure.main :as main]
            [clojure.test :as test]
            [kiln.repl.native :as native]
            [kiln.repl.requests :refer [reply]]
            [kiln.repl.streams :as streams])
  (:import (java.io PrintWriter)
           (java.util.concurrent LinkedBlockingQueue)))

(defn- next-input [pending ^LinkedBlockingQueue input]
  (when (.isEmpty input)
    (some-> (peek @pending) :request (reply {:status [:need-input]})))
  (.take input))

(defn- perform [{:keys [bindings pending in]} {:keys [request job work ended]}]
  (let [out (streams/writer-to #(reply request {:out %}))
        err (streams/writer-to #(reply request {:err %}))
        failure (with-bindings (assoc @bindings #'*in* in #'*out* out #'*err* err #'test/*test-out* out)
                  (try
                    (native/run-job job #(work job))
                    nil
                    (catch Throwable e e)
                    (finally (swap! bindings #(select-keys (get-thread-bindings) (keys %))))))
        is-interrupted (native/interrupted? job)]
    (when (and failure (not is-interrupted))
      (.print ^PrintWriter err (str (main/err->msg failure))))
    (run! PrintWriter/.flush [out err])
    (swap! pending pop)
    (reply request {:status (cond is-interrupted [:interrupted :done] failure [:error :done] :else [:done])})
    (deliver ended true)))

(defn start
  "A new session, whose vars begin as the map of bindings says."
  [bindings]
  (let [pending (atom clojure.lang.PersistentQueue/EMPTY)  ; the tasks, the running one first
        input (new LinkedBlockingQueue)
        tickets (new LinkedBlockingQueue)  ; true for each task, and then false
        session {:id (str (random-uuid))
                 :bindings (atom bindings)
                 :pending pending
                 :tickets tickets
                 :input input
                 :in (streams/reader-from #(next-input pending input))}]
    (streams/in-background (str "nREPL-session-" (:id session))
                           #(while (.take tickets) (perform session (peek @pending))))
    session))

(defn submit
  "Calls work on its job after the earlier requests have run, and then tells the client it is done."
  [session request work]
  (swap! (:pending session) conj {:request request :job (native/new-job) :work work :ended (promise)})
  (.put ^LinkedBlockingQueue (:tickets session) true))

(defn finish
  "Ends the session's thread once its requests have run."
  [session]
  (.put ^LinkedBlockingQueue (:tickets session) false))

(defn give-input
  "Adds text to the session's *in*. An empty one is the end of input."
  [session text]
  (.put ^LinkedBlockingQueue (:input session) text))

(def ^:private milliseconds-to-end 500)

(defn interrupt
  "Interrupts the running request, if `id` is nil or its own. Returns nil, or the status of a refusal."
  [session id]
  (let [task (peek @(:pending session))]
    (cond (nil? task) [:session-idle]
          (and id (not= id (:id (:request task)))) [:error :interrupt-id-mismatch]
          :else (do (native/interrupt (:job task))
                    (deref (:ended task) milliseconds-to-end nil)
                    nil))))

(defn abandon
  "Interrupts all of the session's requests, the latest first so that none begins."
  [session]
  (run! (comp native/interrupt :job) (reverse @(:pending session))))
