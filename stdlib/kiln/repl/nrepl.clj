(ns kiln.repl.nrepl
  "The nREPL server: its connections, and the operations that it offers."
  (:require [clojure.java.io :as io]
            [clojure.stacktrace]  ; which editors call without requiring it
            [clojure.string :as string]
            [kiln.repl.bencode :as bencode]
            [kiln.repl.evaluation :as evaluation]
            [kiln.repl.session :as session :refer [reply]]
            [kiln.repl.sources :as sources]
            [kiln.repl.streams :as streams]
            [kiln.repl.symbols :as symbols])
  (:import (java.io BufferedInputStream File IOException OutputStream)
           (java.net InetAddress ServerSocket Socket)))

(def ^:private sessions "By id. They outlive connections." (atom {}))
(def ^:private first-bindings "Those of a session that is cloned from none." (atom nil))

(defn- session-of [request] (@sessions (:session request)))
(defn- bindings-of [request] @(:bindings (session-of request) first-bindings))
(defn- done [request response & statuses] (reply request (assoc response :status (conj (vec statuses) :done))))

;;; Sessions

(defn- clone [request]
  (let [session (session/start (bindings-of request))]
    (swap! sessions assoc (:id session) session)
    (done request {:new-session (:id session)})))

(defn- close [request]
  (when-let [session (session-of request)]
    (swap! sessions dissoc (:id session))
    (session/abandon session)
    (session/finish session))
  (done request {} :session-closed))

(defn- in-session
  "An operation that runs on the session's thread. A request without a session gets one for itself."
  [work required-key complaint]
  (fn [request]
    (if (required-key request)
      (let [known (session-of request)
            session (or known (session/start @first-bindings))]
        (session/submit session request #(work request %))
        (when-not known (session/finish session)))
      (done request {} :error complaint))))

(defn- interrupt [request]
  (if-let [session (session-of request)]
    (streams/in-background "nREPL-interrupt"
                           #(apply done request {} (session/interrupt session (:interrupt-id request))))
    (done request {} :error :session-ephemeral)))

(defn- stdin [request]
  (some-> (session-of request) (session/give-input (:stdin request "")))
  (done request {}))

;;; Names

(defn- home-of [request]
  (or (some-> (:ns request) symbol find-ns) (get (bindings-of request) #'*ns*)))

(defn- complete [request]
  (done request {:completions (symbols/completions (home-of request) (or (some request [:prefix :symbol]) ""))}))

(defn- info-of [request]
  (some->> (some request [:sym :symbol]) (symbols/info (home-of request))))

(defn- for-editors [{:keys [arglists forms] :as info}]
  (let [lines #(some->> % (map pr-str) (string/join "\n"))]
    (-> (dissoc info :forms :type)
        (assoc :arglists (some-> arglists pr-str) :arglists-str (lines arglists) :forms-str (lines forms)))))

(defn- lookup [request]
  (done request {:info (or (some-> (info-of request) for-editors) {})}))

(defn- info [request]
  (if-let [found (info-of request)]
    (done request (for-editors found))
    (done request {} :no-info)))

(defn- eldoc [request]
  (let [{:keys [ns name doc type arglists forms]} (info-of request)
        signatures (or arglists (map rest (filter seq? forms)))]
    (if (or type forms)
      (done request {:ns ns
                     :name name
                     :docstring doc
                     :type (cond forms "special-form" (= type :var) "variable" :else type)
                     :eldoc (for [parameters signatures :when (coll? parameters)] (map pr-str parameters))})
      (done request {} :no-eldoc))))

;;; Operations

(declare operations)

(defn- describe [request]
  (done request {:ops (update-vals operations (constantly {}))
                 :aux {:current-ns (str (get (bindings-of request) #'*ns*))}
                 :versions {:clojure (assoc *clojure-version* :version-string (clojure-version))
                            ;; That of the protocol, which is what clients check.
                            :nrepl {:major 1 :minor 0 :incremental 0 :version-string "1.0.0"}}}))

(def ^:private operations
  {"clone" clone
   "close" close
   "complete" complete
   "completions" complete
   "describe" describe
   "eldoc" eldoc
   "eval" (in-session evaluation/evaluate :code :no-code)
   "info" info
   "interrupt" interrupt
   "load-file" (in-session evaluation/load-contents :file :no-file)
   "lookup" lookup
   "ls-sessions" #(done % {:sessions (vec (keys @sessions))})
   "stdin" stdin})

(def ^:private text-keys [:code :file :file-name :file-path :ns :prefix :session :stdin :sym :symbol])

(defn- handle [{:keys [op] :as request}]
  (let [not-text (first (remove #(string? (request % "")) text-keys))]
    (try
      (cond (and (:session request) (not (session-of request))) (done request {} :error :unknown-session)
            (not (operations op)) (done request {:op op} :error :unknown-op)
            not-text (done request {:err (str "The " (name not-text) " of a request must be a string.\n")} :error)
            :else ((operations op) request))
      (catch Throwable e
        (done request {:err (str e "\n")} :error)))))

;;; Connections

(defn- warn [& words]
  (binding [*out* *err*] (apply println "nREPL:" words)))

(defn- as-request [message ^OutputStream out]
  ;; Emacs sends nil as an empty list.
  (let [message (into {} (remove #(= [] (val %))) message)
        address {:id (:id message) :session (:session message "none")}]
    (assoc message ::session/reply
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
  (reset! first-bindings (get-thread-bindings))
  ;; CIDER reads this to tell which files belong to the connection.
  (System/setProperty "java.class.path" (string/join ":" (map File/.getCanonicalPath @sources/roots)))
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
