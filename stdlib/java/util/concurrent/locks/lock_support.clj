(ns java.util.concurrent.locks.lock-support
  (:require [kiln.class :refer [defclass]])
  (:import (java.util.concurrent TimeUnit)))

(defn- nanos-until ^long [^long epoch-millis]
  (.toNanos TimeUnit/MILLISECONDS (- (max epoch-millis 0) (System/currentTimeMillis))))

(defn- park-for [blocker ^long nanos]
  (kiln.lang.Threads/setBlocker blocker)
  (kiln.lang.Threads/park nanos)
  (kiln.lang.Threads/setBlocker nil))

(defclass ^:final java.util.concurrent.locks.LockSupport []
  (^:private new [_])
  (^:static ^void park [] (kiln.lang.Threads/park Long/MAX_VALUE))
  (^:static ^void park [blocker] (park-for blocker Long/MAX_VALUE))
  (^:static ^void parkNanos [^long nanos] (when (pos? nanos) (kiln.lang.Threads/park nanos)))
  (^:static ^void parkNanos [blocker ^long nanos] (when (pos? nanos) (park-for blocker nanos)))
  (^:static ^void parkUntil [^long epoch-millis] (kiln.lang.Threads/park (nanos-until epoch-millis)))
  (^:static ^void parkUntil [blocker ^long epoch-millis] (park-for blocker (nanos-until epoch-millis)))
  (^:static ^void unpark [^Thread thread] (when thread (kiln.lang.Threads/unpark thread)))
  (^:static getBlocker [^Thread thread] (kiln.lang.Threads/blocker thread))
  (^:static ^void setCurrentBlocker [blocker] (kiln.lang.Threads/setBlocker blocker)))
