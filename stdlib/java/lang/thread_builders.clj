(ns java.lang.thread-builders
  "What Thread/ofPlatform and Thread/ofVirtual give."
  (:require [java.lang.thread-group :refer [in-group]]
            [kiln.class :refer [defclass]])
  (:import (java.lang Thread$Builder Thread$Builder$OfPlatform Thread$Builder$OfVirtual)
           (java.util Objects)
           (java.util.concurrent ThreadFactory)
           (java.util.concurrent.atomic AtomicLong)))

(defn- configured [^Thread thread {:keys [handler isolated? group daemon? priority stack-size]}]
  (in-group group thread)
  (when handler (.setUncaughtExceptionHandler thread handler))
  (when isolated? (kiln.lang.Threads/dropLocals thread))
  (when (some? daemon?) (.setDaemon thread (boolean daemon?)))
  (when priority (.setPriority thread (int priority)))
  (when stack-size (kiln.lang.Threads/reserveStack thread (long stack-size)))
  thread)

(defn- new-thread [{:keys [make label ^AtomicLong serial] :as options} task]
  (configured (make (Objects/requireNonNull task) (if serial (str label (.getAndIncrement serial)) label)) options))

(defclass ^:abstract Builder [^:unsynchronized-mutable options]
  Thread$Builder
  (^:final with [this k v] (set! options (assoc options k v)) this)
  (name [this label] (.with this :label (Objects/requireNonNull label)) (.with this :serial nil))
  (name [this prefix start]
    (when (neg? start) (throw (IllegalArgumentException. "'start' is negative")))
    (.name this prefix)
    (.with this :serial (AtomicLong. start)))
  (inheritInheritableThreadLocals [this inherit?] (.with this :isolated? (not inherit?)))
  (uncaughtExceptionHandler [this handler] (.with this :handler (Objects/requireNonNull handler)))
  (unstarted [_ task] (new-thread options task))
  (start [_ task] (doto ^Thread (new-thread options task) (.start)))
  (factory [_]
    (let [own (update options :serial #(when % (AtomicLong. (.get ^AtomicLong %))))]
      (reify ThreadFactory (newThread [_ task] (new-thread own task))))))

(defclass ^:final VirtualBuilder []
  :extends Builder
  Thread$Builder$OfVirtual
  (new [_] (super/new {:make #(kiln.lang.Threads/newVirtual %1 (or %2 ""))})))

(defclass ^:final PlatformBuilder []
  :extends Builder
  Thread$Builder$OfPlatform
  (new [_] (super/new {:make #(if %2 (Thread. ^Runnable %1 ^String %2) (Thread. ^Runnable %1))}))
  (daemon [this daemon?] (.with this :daemon? daemon?))
  (group [this group] (.with this :group (Objects/requireNonNull group)))
  (priority [this priority]
    (when-not (<= Thread/MIN_PRIORITY priority Thread/MAX_PRIORITY) (throw (IllegalArgumentException.)))
    (.with this :priority priority))
  (stackSize [this size]
    (when (neg? size) (throw (IllegalArgumentException.)))
    (.with this :stack-size size)))
