(ns java.lang.thread-group
  "Groups of threads. A group does not know its members, but finds them among the running threads."
  (:require [kiln.class :refer [defclass]])
  (:import (java.util ArrayList WeakHashMap)))

(defn fill-array
  "Stores as many of the items as fit, and gives their count."
  [^objects array items]
  (count (map-indexed #(aset array (long %1) %2) (take (alength array) items))))

(defclass java.lang.ThreadGroup [^ThreadGroup parent ^String label ^:volatile-mutable ^int most-priority
                                 ^:volatile-mutable ^boolean daemon ^WeakHashMap children]
  Thread$UncaughtExceptionHandler
  (def ^:private ^ThreadGroup SYSTEM (ThreadGroup. nil "system" Thread/MAX_PRIORITY))
  (def ^:private ^ThreadGroup MAIN (ThreadGroup. ThreadGroup/SYSTEM "main"))
  (def ^:private ^ThreadGroup VIRTUAL (ThreadGroup. ThreadGroup/SYSTEM "VirtualThreads"))
  (^:private ^:static ^ThreadGroup of [^Thread thread]
    (or (kiln.lang.Threads/group thread) (if (.isVirtual thread) ThreadGroup/VIRTUAL ThreadGroup/MAIN)))

  (^:private new [this ^ThreadGroup parent ^String label ^int most-priority]
    (set! children (WeakHashMap.))
    (when parent
      (set! daemon (.isDaemon parent))
      (let [siblings (.-children parent)] (locking siblings (.put siblings this true)))))
  (new [_ ^ThreadGroup parent ^String label] (this/new parent label (.getMaxPriority parent)))
  (new [_ ^String label] (this/new (ThreadGroup/of (Thread/currentThread)) label))

  (^:final ^String getName [_] label)
  (^:final ^ThreadGroup getParent [_] parent)
  (^:final ^boolean isDaemon [_] daemon)
  (^:final ^void setDaemon [_ ^boolean daemon?] (set! daemon daemon?))
  (^:final ^int getMaxPriority [_] most-priority)
  (^:final ^void setMaxPriority [this ^int priority]
    (when (<= Thread/MIN_PRIORITY priority Thread/MAX_PRIORITY)
      (set! most-priority (int (if parent (min priority (.getMaxPriority parent)) priority)))
      (run! #(.setMaxPriority ^ThreadGroup % priority) (.groups this false))))
  (^:final ^boolean parentOf [this ^ThreadGroup other]
    (and (some? other) (or (identical? this other) (.parentOf this (.getParent other)))))

  (^:private groups [_ deep?]
    (let [own (locking children (ArrayList. (.keySet children)))]
      (concat own (when deep? (mapcat #(.groups ^ThreadGroup % true) own)))))
  (^:private threads [this deep?]
    (filter #(and (not (.isVirtual ^Thread %))
                  (if deep? (.parentOf this (ThreadGroup/of %)) (identical? this (ThreadGroup/of %))))
            (kiln.lang.Threads/running)))
  (^int activeCount [this] (count (.threads this true)))
  (^int activeGroupCount [this] (count (.groups this true)))
  (^int enumerate [this ^Thread/1 array] (.enumerate this array true))
  (^int enumerate [this ^Thread/1 array ^boolean deep?] (fill-array array (.threads this deep?)))
  (^int enumerate [this ^ThreadGroup/1 array] (.enumerate this array true))
  (^int enumerate [this ^ThreadGroup/1 array ^boolean deep?] (fill-array array (.groups this deep?)))
  (^:final ^void interrupt [this] (run! #(.interrupt ^Thread %) (.threads this true)))

  (uncaughtException [_ thread failure]
    (if-let [^Thread$UncaughtExceptionHandler handler (or parent (Thread/getDefaultUncaughtExceptionHandler))]
      (.uncaughtException handler thread failure)
      (kiln.lang.Threads/printFailure failure (.getName ^Thread thread))))
  (toString [this] (str (.getName (class this)) "[name=" label ",maxpri=" most-priority "]")))

(defn group-of ^ThreadGroup [thread] (ThreadGroup/of thread))

(defn in-group
  "Puts a new thread in the group, unless that is nil."
  ^Thread [^ThreadGroup group ^Thread thread]
  (when group
    (kiln.lang.Threads/joinGroup thread group (.getName group))
    (.setPriority thread (min (.getPriority thread) (.getMaxPriority group))))
  thread)
