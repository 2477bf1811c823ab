(ns java.lang.ref.cleaner
  "Running an action once an object has been collected."
  (:require [java.lang.ref.reference-queue]
            [kiln.class :refer [defclass]])
  (:import (java.lang.ref Cleaner$Cleanable PhantomReference ReferenceQueue)
           (java.util Objects)
           (java.util.concurrent ConcurrentHashMap ThreadFactory)
           (java.util.concurrent.atomic AtomicInteger)))

;; `pending` maps each of these to its action, and so keeps both alive.
(defclass ^:final Registration [^ConcurrentHashMap pending] :extends PhantomReference
  Cleaner$Cleanable
  (new [_ object ^ReferenceQueue queue ^ConcurrentHashMap pending] (super/new object queue))
  (clean [this]
    (when-let [^Runnable action (.remove pending this)]
      (.clear this)
      (.run action))))

(defn- worker
  "It must not reach the Cleaner, since it ends once that too has been collected."
  ^Runnable [^ReferenceQueue queue ^ConcurrentHashMap pending]
  #(while (not (.isEmpty pending))
     ;; As on the JVM, what an action throws is dropped.
     (try (some-> ^Registration (.remove queue 60000) .clean) (catch Throwable _))))

(defclass ^:final java.lang.ref.Cleaner [^ReferenceQueue queue ^ConcurrentHashMap pending]
  (def ^:private ^AtomicInteger SERIAL (AtomicInteger.))
  (^:private new [this ^ThreadFactory factory]
    (set! queue (ReferenceQueue.))
    (set! pending (ConcurrentHashMap.))
    (.register this this (constantly nil))
    (doto (.newThread factory (worker queue pending)) (.setDaemon true) .start))

  (^:static ^Cleaner create [^ThreadFactory factory] (Cleaner. factory))
  (^:static ^Cleaner create []
    (Cleaner. (reify ThreadFactory
                (newThread [_ task] (Thread. task (str "Cleaner-" (.getAndIncrement Cleaner/SERIAL)))))))
  (^Cleaner$Cleanable register [_ object ^Runnable action]
    (let [registration (Registration. (Objects/requireNonNull object "obj") queue pending)]
      (.put pending registration (Objects/requireNonNull action "action"))
      registration)))
