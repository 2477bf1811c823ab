(ns clojure.java.process
  "Starting other programs. `start` gives a java.lang.Process, and `exec` the output of a program that succeeds."
  (:require [clojure.java.io :as io]
            [java.lang.child-process :as child])
  (:import (clojure.lang IBlockingDeref IDeref IPending)
           (java.io InputStream OutputStream)
           (java.lang ProcessBuilder$Redirect)
           (java.util List)
           (java.util.concurrent Future TimeUnit)))

(defn to-file
  "A redirection of :out or :err to the file f. The option is :append."
  ^ProcessBuilder$Redirect [f & {:keys [append]}]
  (if append (ProcessBuilder$Redirect/appendTo (io/file f)) (ProcessBuilder$Redirect/to (io/file f))))

(defn from-file
  "A redirection of :in from the file f."
  ^ProcessBuilder$Redirect [f]
  (ProcessBuilder$Redirect/from (io/file f)))

(defn- redirection ^ProcessBuilder$Redirect [choice]
  (case choice
    :pipe ProcessBuilder$Redirect/PIPE
    :inherit ProcessBuilder$Redirect/INHERIT
    :discard ProcessBuilder$Redirect/DISCARD
    choice))

(defn- with-options [defaults [options & command :as arguments]]
  (if (map? options) (cons (merge defaults options) command) (cons defaults arguments)))

(defn start
  "Starts the program that the strings name, and returns its Process. A map of options may come first:

    :in, :out, :err   :pipe (the default), :inherit or a redirection; for the last two :discard; for :err :stdout
    :dir              the directory to run in
    :env              a map of variables to add, as strings
    :clear-env        if true, no variable is inherited"
  ^Process [& opts+args]
  (let [[{:keys [in out err dir env clear-env]} & command]
        (with-options {:in :pipe, :out :pipe, :err :pipe, :dir "."} opts+args)
        builder (-> (ProcessBuilder. ^List (vec command))
                    (.directory (io/file dir))
                    (.redirectInput (redirection in))
                    (.redirectOutput (redirection out)))]
    (if (= :stdout err) (.redirectErrorStream builder true) (.redirectError builder (redirection err)))
    (when clear-env (.clear (.environment builder)))
    (doseq [[variable value] env] (.put (.environment builder) variable value))
    (.start builder)))

(defn stdin "The stream that a process reads." ^OutputStream [^Process process] (.getOutputStream process))
(defn stdout "The stream of a process's output." ^InputStream [^Process process] (.getInputStream process))
(defn stderr "The stream of a process's errors." ^InputStream [^Process process] (.getErrorStream process))

(defn exit-ref
  "A reference whose deref waits for a process, and gives its exit status."
  [^Process process]
  (reify
    IDeref
    (deref [_] (long (.waitFor process)))
    IBlockingDeref
    (deref [this milliseconds fallback] (if (.waitFor process milliseconds TimeUnit/MILLISECONDS) @this fallback))))

(defn io-task
  "Like future-call, but on a thread that does not keep the program from ending."
  [f]
  (let [task (child/in-background (bound-fn* f))]
    (reify
      IDeref
      (deref [_] @task)
      IBlockingDeref
      (deref [_ milliseconds fallback] (deref task milliseconds fallback))
      IPending
      (isRealized [_] (.isDone task))
      Future
      (get [_] (.get task))
      (get [_ amount unit] (.get task amount unit))
      (cancel [_ interrupts?] (.cancel task interrupts?))
      (isCancelled [_] (.isCancelled task))
      (isDone [_] (.isDone task)))))

(defn exec
  "Runs a program as `start` does, but with :err inherited by default, and returns its output as a string.
  Throws unless its exit status is 0."
  [& opts+args]
  (let [process (apply start (with-options {:err :inherit} opts+args))
        output (child/in-background #(slurp (stdout process)))
        status (.waitFor ^Process process)]
    (when-not (zero? status) (throw (RuntimeException. (str "Process failed with exit=" status))))
    @output))
