(ns java.lang.process
  "Process, and its subclass for the children of this one."
  (:require [java.lang.child-process]
            [java.lang.process-handle :refer [completed-after]]
            [java.lang.process-table :as table]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedReader BufferedWriter InputStream InputStreamReader OutputStream OutputStreamWriter)
           (java.lang ProcessHandle ProcessHandle$Info)
           (java.lang.child_process Child)
           (java.lang.process_handle Handle)
           (java.nio.charset Charset)
           (java.time Duration)
           (java.util HashMap Objects)
           (java.util.concurrent CompletableFuture TimeUnit)
           (java.util.stream Stream)))

(defn- unsupported [process method]
  (throw (UnsupportedOperationException. (str (class process) "." method "() not supported"))))

(defn- reader-of [^InputStream in ^Charset charset] (BufferedReader. (InputStreamReader. in charset)))

(defclass ^:abstract java.lang.Process [^HashMap text-streams]
  (new [_] (set! text-streams (HashMap.)))

  (^:abstract ^OutputStream getOutputStream [this])
  (^:abstract ^InputStream getInputStream [this])
  (^:abstract ^InputStream getErrorStream [this])
  (^:abstract ^int waitFor [this])
  (^:abstract ^int exitValue [this])
  (^:abstract ^void destroy [this])

  ;; Each is made once, since two buffers over one stream would take each other's text.
  (^:private textStream [_ kind ^Charset charset make]
    (Objects/requireNonNull charset "charset")
    (locking text-streams
      (when-not (.containsKey text-streams kind) (.put text-streams kind [(make) charset]))
      (let [[stream first-charset] (.get text-streams kind)]
        (when-not (= charset first-charset)
          (throw (IllegalStateException. (str (if (= :in kind) "BufferedWriter" "BufferedReader")
                                              " was created with charset: " first-charset))))
        stream)))
  (^:final ^BufferedReader inputReader [this ^Charset charset]
    (.textStream this :out charset #(reader-of (.getInputStream this) charset)))
  (^:final ^BufferedReader errorReader [this ^Charset charset]
    (.textStream this :err charset #(reader-of (.getErrorStream this) charset)))
  (^:final ^BufferedWriter outputWriter [this ^Charset charset]
    (.textStream this :in charset #(BufferedWriter. (OutputStreamWriter. (.getOutputStream this) charset))))
  (^:final ^BufferedReader inputReader [this] (.inputReader this (Charset/defaultCharset)))
  (^:final ^BufferedReader errorReader [this] (.errorReader this (Charset/defaultCharset)))
  (^:final ^BufferedWriter outputWriter [this] (.outputWriter this (Charset/defaultCharset)))

  (^boolean isAlive [this]
    (try (.exitValue this)
         false
         (catch IllegalThreadStateException _ true)))
  (^boolean waitFor [this ^long amount ^TimeUnit unit]
    (let [allowed (.toNanos unit amount), start (System/nanoTime)]
      (loop []
        (let [spent (- (System/nanoTime) start)]
          (cond (not (.isAlive this)) true
                (>= spent allowed) false
                :else (do (Thread/sleep (min 100 (inc (quot (- allowed spent) 1000000))))
                          (recur)))))))
  (^boolean waitFor [this ^Duration duration]
    (let [seconds (-> (.getSeconds duration) (max -1) (min (dec (quot Long/MAX_VALUE 1000000000))))]
      (.waitFor this (+ (* seconds 1000000000) (.getNano duration)) TimeUnit/NANOSECONDS)))
  (^CompletableFuture onExit [this]
    (if (.isAlive this) (completed-after #(.waitFor this) this) (CompletableFuture/completedFuture this)))
  (^Process destroyForcibly [this] (doto this .destroy))
  (^boolean supportsNormalTermination [this] (unsupported this "supportsNormalTermination"))

  (^ProcessHandle toHandle [this] (unsupported this "toHandle"))
  (^long pid [this] (.pid (.toHandle this)))
  (^ProcessHandle$Info info [this] (.info (.toHandle this)))
  (^Stream children [this] (.children (.toHandle this)))
  (^Stream descendants [this] (.descendants (.toHandle this))))

(defclass ^:final ChildProcess [^Child child] :extends Process
  (getOutputStream [_] (.-stdin child))
  (getInputStream [_] (.-stdout child))
  (getErrorStream [_] (.-stderr child))
  (^int waitFor [_] (.await child))
  (^boolean waitFor [_ ^long amount ^TimeUnit unit] (.await child amount (Objects/requireNonNull unit)))
  (exitValue [_] (or (.exitStatus child) (throw (IllegalThreadStateException. "process hasn't exited"))))
  (isAlive [_] (nil? (.exitStatus child)))
  (destroy [_] (.stop child false))
  (destroyForcibly [this]
    (.stop child true)
    this)
  (supportsNormalTermination [_] true)
  (pid [_] (.-id child))
  (toHandle [this]
    (locking child
      (Handle. (.-id child) (when (.isAlive this) (:start (table/entry (.-id child)))))))
  (toString [_] (str "Process[pid=" (.-id child) ", exitValue=" (or (.exitStatus child) "\"not exited\"") "]")))
