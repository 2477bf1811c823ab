(ns kiln.repl.nrepl
  "The nREPL server: its connections, and the operations that it offers."
  (:require [clojure.java.io :as io]
            [clojure.stacktrace]  ; which editors call without requiring it
            [clojure.string :as string]
            [kiln.repl.bencode :as bencode]
            [kiln.repl.editors.forms :as forms]
            [kiln.repl.editors.names :as names]
            [kiln.repl.editors.output :as output]
            [kiln.repl.editors.refresh :as refresh]
            [kiln.repl.editors.tests :as tests]
            [kiln.repl.editors.traces :as traces]
            [kiln.repl.evaluation :as evaluation]
            [kiln.repl.requests :as requests :refer [done]]
            [kiln.repl.session :as session]
            [kiln.repl.sources :as sources]
            [kiln.repl.streams :as streams])
  (:import (java.io BufferedInputStream IOException OutputStream)
           (java.net InetAddress ServerSocket Socket)))

(def ^:private sessions "By id. They outlive connections." (atom {}))
(def ^:private first-bindings "Those of a session that is cloned from none." (atom nil))

(defn- session-of [request] (@sessions (:session request)))
(defn- bindings-of [request] @(:bindings (session-of request) first-bindings))

;;; Sessions

(defn- clone [request]
  (let [session (session/start (bindings-of request))]
    (swap! sessions assoc (:id session) session)
    (done request {:new-session (:id session)})))

(defn- close [request]
  (when-let [session (session-of request)]
    (swap! sessions dissoc (:id session))
    (output/forget request)
    (session/abandon session)
    (session/finish session))
  (done request {} :session-closed))

(defn- in-session
  "An operation that runs on the session's thread. A request without a session gets one for itself."
  [work]
  (fn [request]
    (let [known (session-of request)
          session (or known (session/start @first-bindings))]
      (session/submit session request #(work request %))
      (when-not known (session/finish session)))))

(defn- requiring [operation key complaint]
  #(if (key %) (operation %) (done % {} :error complaint)))

(defn- interrupt [request]
  (if-let [session (session-of request)]
    (streams/in-background "nREPL-interrupt"
                           #(apply done request {} (session/interrupt session (:interrupt-id request))))
    (done request {} :error :session-ephemeral)))

(defn- stdin [request]
  (some-> (session-of request) (session/give-input (:stdin request "")))
  (done request {}))

;;; Operations

(declare operations)

(def ^:private cider-version
  "That of the cider-nrepl whose messages these follow. CIDER warns unless it is told one."
  {:major 0 :minor 62 :incremental 2 :version-string "0.62.2"})

(defn- describe [request]
  (done request {:ops (update-vals operations (constantly {}))
                 :aux {:current-ns (str (get (bindings-of request) #'*ns*)) :cider-version cider-version}
                 :versions {:clojure (assoc *clojure-version* :version-string (clojure-version))
                            ;; That of the protocol, which is what clients check.
                            :nrepl {:major 1 :minor 0 :incremental 0 :version-string "1.0.0"}}}))

(def ^:private cider-operations
  "Newer editors put `cider/` before these names."
  (merge {"cider-version" #(done % {:cider-version cider-version})
          ;; CIDER stops its set-up without this. The debugger's tags are refused when they are read.
          "init-debugger" #(done % {})}
         forms/operations
         names/operations
         output/operations
         (update-vals (merge names/session-operations refresh/session-operations
                             tests/session-operations traces/session-operations)
                      in-session)))

(def ^:private operations
  (merge {"cider.clj-reload/reload" refresh/refuse-clj-reload
          "clone" clone
          "close" close
          "describe" describe
          "eval" (requiring (in-session evaluation/evaluate) :code :no-code)
          "interrupt" interrupt
          "load-file" (requiring (in-session evaluation/load-contents) :file :no-file)
          "ls-sessions" #(done % {:sessions (vec (keys @sessions))})
          "stdin" stdin}
         names/nrepl-operations
         cider-operations
         (update-keys cider-operations #(str "cider/" %))))

(def ^:private text-keys [:code :file :file-name :file-path :ns :prefix :session :stdin :sym :symbol])

(defn- handle [{:keys [op] :as request}]
  (let [not-text (first (remove #(string? (request % "")) text-keys))]
    (try
      (cond (and (:session request) (not (session-of request))) (done request {} :error :unknown-session)
            (not (operations op)) (done request {:op op} :error :unknown-op)
            not-text (done request {:err (str "The " (name not-text) " of a request must be a string.\n")} :error)
            :else ((operations op) (assoc request ::requests/bindings (bindings-of request))))
      (catch Throwable e
        (done request {:err (str e "\n")} :error)))))

;;; Connections

(defn- warn [& words]
  (binding [*out* *err*] (apply println "nREPL:" words)))

(defn- as-request [message ^OutputStream out]
  ;; Emacs sends nil as an empty list.
  (let [message (into {} (remove #(= [] (val %))) message)
        address {:id (:id message) :session (:session message "none")}]
    (assoc message ::requests/reply
           (fn [response]
             ;; One write, so that neither another thread nor an interrupt can split the message.
             (try (.write out (bencode/encode (merge response address)))
                  ;; The client has gone, which the connection's own thread finds out.
                  (catch IOException _ nil))))))

(defn- converse [^Socket connection]
  (with-open [connection connection]
    (try
      ;; An answer is several small messages, which must not wait for each other.
      (.setTcpNoDelay connection true)
      (let [in (new BufferedInputStream (.getInputStream connection)), out (.getOutputStream connection)]
        (loop []
          (when-let [message (bencode/read-message in)]
            (handle (as-request message out))
            (recur))))
      (catch IOException e
        (warn "Closing a connection." (ex-message e))))))

(defn- write-port-file
  "Tells editors the port, until the process ends or another server takes the file over."
  [port]
  (let [file (io/file (or sources/workspace ".") ".nrepl-port")
        remove-own #(when (and (.isFile file) (= (slurp file) (str port))) (.delete file))]
    (try
      (.addShutdownHook (Runtime/getRuntime) (new Thread ^Runnable remove-own))
      (spit file port)
      (catch IOException e
        (warn "Cannot write" (ex-message e))))))

(def ^:private milliseconds-after-failure 200)

(defn listen
  "A ServerSocket on 127.0.0.1. Port 0 means any."
  [port]
  (new ServerSocket (int port) 0 (InetAddress/ofLiteral "127.0.0.1")))

(defn serve
  "Answers connections to what `listen` gave, for good. Sessions begin with the caller's bindings."
  [^ServerSocket listener]
  (reset! first-bindings (update (get-thread-bindings) #'*data-readers* #(merge evaluation/debugger-readers %)))
  ;; CIDER reads this to tell which files belong to the connection.
  (System/setProperty "java.class.path" (string/join ":" (sources/class-path)))
  (let [port (.getLocalPort listener)]
    (write-port-file port)
    (println (str "nREPL server started on port " port " on host 127.0.0.1 - nrepl://127.0.0.1:" port)))
  (while true
    (try
      (let [connection (.accept listener)]
        (streams/in-background "nREPL-connection" #(converse connection)))
      (catch IOException e
        (warn "Cannot accept a connection:" (ex-message e))
        (Thread/sleep (long milliseconds-after-failure))))))
