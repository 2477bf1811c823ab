(ns clojure.core.server
  "Servers that give each connection to a function, and two kinds of REPL to serve with them."
  (:require [clojure.edn :as edn]
            [clojure.main :as main])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io BufferedWriter IOException InputStreamReader OutputStreamWriter Reader Writer)
           (java.net InetAddress ServerSocket Socket)))

;;; Servers

(def ^:dynamic *session*
  "While a connection is served, a map of the name of its :server and the number of its :client."
  nil)

(def ^:private servers "Their sockets, by name." (atom {}))

(defn- start-thread [^String name is-daemon ^Runnable f]
  (doto (new Thread f name) (.setDaemon (boolean is-daemon)) (.start)))

(defn- reader-of [^Socket socket]
  (new LineNumberingPushbackReader (new InputStreamReader (.getInputStream socket))))

(defn- writer-of ^Writer [^Socket socket]
  (new BufferedWriter (new OutputStreamWriter (.getOutputStream socket))))

(defn- as-function [f]
  (if (symbol? f)
    (or (requiring-resolve f) (throw (new Exception (str "can't resolve: " f))))
    f))

(defn- serve [^Socket connection session {:keys [accept args bind-err]}]
  (with-open [connection connection]
    (let [out (writer-of connection)]
      (try
        (binding [*in* (reader-of connection), *out* out, *err* (if bind-err out *err*), *session* session]
          (apply (as-function accept) args))
        ;; The client has gone.
        (catch java.net.SocketException _ nil)))))

(defn- check-options [{:keys [port] :as options}]
  (doseq [property [:name :port :accept] :when (nil? (get options property))]
    (throw (ex-info (str "Missing required socket server property " property) options)))
  (when-not (and (integer? port) (<= 0 port 65535))
    (throw (ex-info (str "Invalid socket server port: " port) options))))

(defn start-server
  "Listens on :port of :address, by default loopback, and returns the ServerSocket. For each connection
  a thread binds *in* and *out* to it, and applies the function that the symbol :accept names to :args.
  :name is for stop-server. :bind-err, :server-daemon and :client-daemon are true by default."
  [opts]
  (check-options opts)
  (let [{:keys [name address port server-daemon client-daemon] :as options}
        (merge {:bind-err true :server-daemon true :client-daemon true} opts)
        host (if (instance? InetAddress address) address (InetAddress/getByName address))
        listener (new ServerSocket (int port) 0 ^InetAddress host)
        accept-next (fn [client]
                      (when-let [connection (try (.accept listener) (catch java.net.SocketException _ nil))]
                        (start-thread (str "Clojure Connection " name " " client) client-daemon
                                      #(serve connection {:server name :client (str client)} options))))]
    (swap! servers assoc name listener)
    (start-thread (str "Clojure Server " name) server-daemon
                  #(loop [client 1]
                     (when-not (.isClosed listener)
                       (accept-next client)
                       (recur (inc client)))))
    listener))

(defn stop-server
  "Stops the server with this name, by default that of *session*, from accepting connections. Returns
  true, or nil if there is none."
  ([] (stop-server (:server *session*)))
  ([name]
   (when-let [listener (get (first (swap-vals! servers dissoc name)) name)]
     (.close ^ServerSocket listener)
     true)))

(defn stop-servers
  "Stops every server."
  []
  (run! stop-server (keys @servers)))

(defn start-servers
  "Starts a server for each property clojure.server.NAME, whose value is its options in EDN."
  [system-props]
  (doseq [[property value] system-props
          :let [[_ name] (re-matches #"clojure\.server\.([^.]+).*" (str property))]
          :when name]
    (start-server (merge {:name name} (edn/read-string value)))))

;;; The plain REPL

(defn repl-init
  "Goes to the namespace user, and refers the tools of a REPL there."
  []
  (in-ns 'user)
  (apply require main/repl-requires))

(defn repl-read
  "Like clojure.main/repl-read, and the form :repl/quit ends the input."
  [request-prompt request-exit]
  (let [form (main/repl-read request-prompt request-exit)]
    (if (= :repl/quit form) request-exit form)))

(defn repl
  "A REPL on *in* and *out*, for :accept."
  []
  (main/repl :init repl-init :read repl-read))

;;; REPLs for programs

(defn- failure-data [e phase]
  (assoc (Throwable->map e) :phase phase))

(defn- failure-result [e phase & {:as further}]
  (set! *e e)
  (merge {:tag :ret :val (failure-data e (:clojure.error/phase (ex-data e) phase)) :ns (str *ns*)}
         further
         {:exception true}))

(defn- next-result
  "Reads and evaluates a form. Nil at the end."
  [in-reader]
  (try
    (let [[form text] (read+string {:eof in-reader :read-cond :allow} in-reader)]
      (when-not (identical? form in-reader)
        (try
          (let [start (System/nanoTime)
                value (eval form)
                ms (quot (- (System/nanoTime) start) 1000000)]
            (when-not (= :repl/quit value)
              (#'main/remember-result value)
              {:tag :ret :val (cond-> value (instance? Throwable value) Throwable->map)
               :ns (str *ns*) :ms ms :form text}))
          (catch Throwable e (failure-result e :execution :form text)))))
    (catch IOException _ nil)
    (catch Throwable e (failure-result e :read-source))))

(defn prepl
  "Evaluates the forms of a LineNumberingPushbackReader, until its end or the value :repl/quit. It
  calls out-fn on maps of a :tag and a :val. The tag is :out or :err for text, :tap for what goes to
  tap>, and :ret for a result, which also has :ns, :ms and :form, or else :exception. Evaluated code
  reads from :stdin, by default the same reader."
  [in-reader out-fn & {:keys [stdin]}]
  (let [sender (fn [tag] #(out-fn {:tag tag :val %}))
        send-tap (sender :tap)]
    (main/with-bindings
      (in-ns 'user)
      (binding [*in* (or stdin in-reader)
                *out* (PrintWriter-on (sender :out) nil true)
                *err* (PrintWriter-on (sender :err) nil true)
                *repl* true]
        (add-tap send-tap)
        (try
          (loop []
            (when-let [result (next-result in-reader)]
              (out-fn result)
              (recur)))
          (finally (remove-tap send-tap)))))))

(defn- converting-values
  "The message, with f applied to the :val of a result or a tap. It reports what f throws."
  [{:keys [tag] :as message} f phase]
  (if (#{:ret :tap} tag)
    (try (update message :val f)
         (catch Throwable e (assoc message :val (failure-data e phase) :exception true)))
    message))

(defn io-prepl
  "A prepl on *in* and *out*, for :accept. It prints a map a line. :valf, a function or its symbol, makes
  the text of each value, and is pr-str by default."
  [& {:keys [valf] :or {valf pr-str}}]
  (let [valf (as-function valf), out *out*, lock (new Object)]
    (prepl *in* (fn [message]
                  (let [converted (converting-values message valf :print-eval-result)]
                    (binding [*out* out, *flush-on-newline* true, *print-readably* true]
                      (locking lock (prn converted))))))))

(defn remote-prepl
  "Like prepl, but an io-prepl at this host and port evaluates. :readf takes a reader and a value for
  its end, and gives the next message. :valf reads the text of a value. Each may be a symbol."
  [^String host port ^Reader in-reader out-fn & {:keys [valf readf] :or {valf read-string, readf #(read %1 false %2)}}]
  (let [valf (as-function valf)
        readf (as-function readf)
        socket (new Socket host (int (if (string? port) (Integer/parseInt port) port)))
        answers (reader-of socket)
        requests (writer-of socket)
        buffer (char-array 1024)]
    (start-thread "clojure.core.server/remote-prepl" true
                  #(with-open [_ socket]
                     (loop []
                       (let [message (readf answers socket)]
                         (when-not (identical? message socket)
                           (out-fn (converting-values message valf :read-eval-result))
                           (recur))))))
    (loop []
      (let [size (.read in-reader buffer)]
        (when-not (neg? size)
          (doto requests (.write buffer 0 size) (.flush))
          (recur))))
    ;; The answers that are still due can then arrive.
    (when-not (.isClosed socket) (.shutdownOutput socket))))
