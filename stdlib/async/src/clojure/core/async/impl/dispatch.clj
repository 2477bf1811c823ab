(ns clojure.core.async.impl.dispatch
  "The threads of core.async. runtime/clojure/async/scheduler.cc has those that run go blocks by default."
  (:require [clojure.core.async.impl.protocols :as impl]
            [clojure.core.async.impl.version :as version]
            [java.lang.thread])
  (:import (java.util.concurrent Executor Executors ThreadFactory)
           (kiln.lang Channels)))

(defn- property-name [suffix]
  (str "clojure.core.async." suffix))

(defn- thread-factory [name-of daemon? init-fn]
  (let [made (atom 0)]
    (reify ThreadFactory
      (newThread [_ task]
        (doto (Thread. ^Runnable (if init-fn #(do (init-fn) (.run task)) task) ^String (name-of (swap! made inc)))
          (.setDaemon (boolean daemon?)))))))

(defn counted-thread-factory
  "A ThreadFactory that names its threads by formatting their number, from 1. Each first calls the option :init-fn."
  ([name-format daemon] (counted-thread-factory name-format daemon nil))
  ([name-format daemon options] (thread-factory #(format name-format %) daemon (:init-fn options))))

(defn ex-handler
  "Reports an exception as uncaught on this thread, and returns nil."
  [ex]
  (let [thread (Thread/currentThread)]
    (.uncaughtException (.getUncaughtExceptionHandler thread) thread ex)
    nil))

;;; Blocking where it does not belong

(def checks-blocking?
  "Whether the property clojure.core.async.go-checking was true when this namespace loaded."
  (Boolean/getBoolean (property-name "go-checking")))

(defn in-dispatch-thread?
  "Whether this thread is running a go block or a callback."
  []
  (Channels/isDispatchThread))

(defn check-blocking-in-dispatch
  "Throws if this thread is running a go block or a callback."
  []
  (when (in-dispatch-thread?)
    (throw (IllegalStateException. "Invalid blocking call in dispatch thread"))))

;;; Executors

(defn- executor-factory []
  (when-let [var-name (System/getProperty (property-name "executor-factory"))]
    (if-let [lookup (Channels/factoryLookup)]
      (lookup (symbol var-name))
      (throw (IllegalStateException.
              (str "Cannot look up " var-name ": the code that sets " (property-name "executor-factory")
                   " must have that whole name as a string literal"))))))

(defn- once-for-each
  "Like memoize, for one argument, but two threads never both call f."
  [f]
  (let [results (atom {})]
    (fn [k] @(get (if (contains? @results k) @results (swap! results update k #(or % (delay (f k))))) k))))

(def ^:private own-executor
  (once-for-each (fn [workload] (when-let [factory (executor-factory)] (factory workload)))))

(defn- default-executor [workload]
  (case workload
    :core-async-dispatch (reify Executor (execute [_ task] (Channels/dispatch task)))
    :io (Executors/newVirtualThreadPerTaskExecutor)
    (:mixed :compute) (Executors/newCachedThreadPool (thread-factory #(str "async-" (name workload) "-" %) true nil))))

(def executor-for
  "The Executor for :io, :mixed, :compute or :core-async-dispatch: the executor factory's, or else the default."
  (once-for-each #(or (own-executor %) (default-executor %))))

(def ^:private default-dispatcher
  (delay (reify impl/Executor (exec [_ task] (Channels/dispatch task)))))

(def ^:redef executor
  "A delay of an impl/Executor. Before there was an executor factory, programs replaced this to run go blocks."
  default-dispatcher)

(defn settings
  "How the program has asked for go blocks to be run: by a function that takes a Runnable, or on so many threads."
  []
  {:execute (if-let [^Executor own (or (own-executor :core-async-dispatch) (own-executor :mixed))]
              #(.execute own %)
              (when-not (or (nil? executor) (identical? executor default-dispatcher))
                (partial impl/exec @executor)))
   :thread-limit (when-let [size (Long/getLong ^String (property-name "pool-size"))]
                   (when @version/has-pool-size?
                     (when-not (pos? size)
                       (throw (IllegalArgumentException. (str (property-name "pool-size") " must be positive"))))
                     size))})

(defn may-block-in-go?
  "Whether a go block may block its thread at no cost to the others."
  []
  (not (or checks-blocking? (some val (settings)))))

(defn exec
  "Gives a Runnable to the executor for a workload."
  [task workload]
  (.execute ^Executor (executor-for workload) task))

(defn run
  "Runs a Runnable where go blocks run, or at once if its metadata has :on-caller?."
  [^Runnable task]
  (if (:on-caller? (meta task))
    (try (.run task) (catch Throwable thrown (ex-handler thrown)))
    (Channels/dispatch task)))
