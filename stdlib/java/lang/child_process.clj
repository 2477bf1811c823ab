(ns java.lang.child-process
  "Starting a program and following it to its end. ProcessBuilder and clojure.java.shell stand on this."
  (:require [java.lang.child-pipes :as pipes]
            [kiln.class :refer [defclass]])
  (:import (java.io File IOException InputStream OutputStream)
           (java.lang.child_pipes PipeEnd)
           (java.util ArrayList Objects)
           (java.util.concurrent CountDownLatch ExecutorService Executors Future ThreadFactory TimeUnit)
           (kiln.lang Subprocesses)))

;; Its monitor keeps it from being reaped, after which its id may be another process's.
(defclass ^:final Child [^:public ^long id ^:public ^OutputStream stdin ^:public ^InputStream stdout
                         ^:public ^InputStream stderr ^PipeEnd input-end ^CountDownLatch exited
                         ^:volatile-mutable status]
  (def ^:private ^ExecutorService HELPERS
    (Executors/newCachedThreadPool
     (reify ThreadFactory
       (newThread [_ task] (doto (Thread. task "process helper") (.setDaemon true))))))

  (new [_ ^long id ^long input ^long output ^long errors]
    (set! input-end (PipeEnd. input))
    (set! stdin (pipes/input-of input-end))
    (set! stdout (pipes/output-of output))
    (set! stderr (pipes/output-of errors))
    (set! exited (CountDownLatch. 1)))

  ;; Nil while it runs.
  (exitStatus [this] (locking this status))
  (^long await [_]
    (when-not status (.await exited))
    (long status))
  (^boolean await [_ ^long amount ^TimeUnit unit] (or (some? status) (.await exited amount unit)))
  (^void stop [this ^boolean forced]
    (locking this (when-not status (Subprocesses/stop id forced)))
    (.close input-end)
    (.close stdout)
    (.close stderr))
  (^:private ^void follow [this]
    (Subprocesses/awaitExit id)
    (locking this (set! status (Subprocesses/reap id)))
    (.close input-end)
    (.countDown exited)
    (pipes/drain stdout)
    (pipes/drain stderr)))

(defn in-background
  "Calls f on a thread that does not keep the program from ending."
  ^Future [f]
  (.submit Child/HELPERS ^Callable f))

(defn- check-command [command]
  (when (empty? command) (throw (ArrayIndexOutOfBoundsException. "Index 0 out of bounds for length 0")))
  (doseq [argument command]
    (when-not (string? (Objects/requireNonNull argument)) (throw (ArrayStoreException. (.getName (class argument)))))
    (when (.contains ^String argument "\u0000") (throw (IOException. "invalid null character in command")))))

(defn- connect
  "The descriptors of the child and of this process for the standard stream with this number. -1 is none."
  [^long number target]
  (cond (= :inherit target) [number -1]
        (= :pipe target) (let [[reading writing] (Subprocesses/pipe)]
                           (if (zero? number) [reading writing] [writing reading]))
        (:file target) [(Subprocesses/open (:file target) (pos? number) (boolean (:append target))) -1]
        :else [(:descriptor target) -1]))

(defn- spawn ^Child [command variables directory targets]
  (let [theirs (ArrayList.), ours (ArrayList.), opened (ArrayList.)
        close-all (fn [descriptors] (doseq [each descriptors :when (>= (long each) 0)] (Subprocesses/close each)))]
    (try (dotimes [number 3]
           (let [target (nth targets number)
                 [their-end our-end] (if (= :stdout target) [(.get theirs 1) -1] (connect number target))]
             (when (or (= :pipe target) (:file target)) (.add opened their-end))
             (.add theirs their-end)
             (.add ours our-end)))
         (Child. (Subprocesses/start command variables directory (nth theirs 0) (nth theirs 1) (nth theirs 2))
                 (nth ours 0) (nth ours 1) (nth ours 2))
         (catch Throwable failure
           (close-all ours)
           (throw failure))
         (finally (close-all opened)))))

(defn start
  "Starts a Child. variables are NAME=value strings; nil inherits them, or the directory. targets says what becomes
  of its input, output and errors: :pipe, :inherit, {:file f, :append b}, {:descriptor d}, or for the last :stdout."
  ^Child [command variables ^File directory targets]
  (check-command command)
  (let [^Child child (try (spawn command variables directory targets)
                          (catch IOException cause
                            (throw (IOException. (str "Cannot run program \"" (first command) "\""
                                                      (when directory (str " (in directory \"" directory "\")"))
                                                      ": " (.getMessage cause))
                                                 cause))))]
    (in-background #(.follow child))
    child))

(defn start-piped
  "Starts a Child as Runtime.exec does. Of the variables that have one name the last counts."
  ^Child [command variables directory]
  (let [by-name (java.util.HashMap.)]
    (doseq [^String variable variables
            :let [variable (aget (.split variable "\u0000" 2) 0), end (.indexOf ^String variable "=")]
            :when (>= end 0)]
      (.put by-name (subs variable 0 end) variable))
    (start command (when variables (vec (.values by-name))) directory [:pipe :pipe :pipe])))
