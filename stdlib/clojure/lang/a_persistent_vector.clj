(ns clojure.lang.a-persistent-vector
  (:require [clojure.lang.a-fn]
            [clojure.lang.read-only-list]
            [kiln.class :refer [defclass extend-class]])
  (:import (clojure.lang AFn$Methods ASeq Counted IPersistentMap IPersistentVector MapEntry RT ReadOnlyList
                         SeqIterator)))

;; The items from `index` up to but not including `end`, which may lie on either side of it.
(defclass ^:final clojure.lang.APersistentVector$Walk [^IPersistentVector items ^long index ^long end]
  :extends ASeq Counted
  (new [_ ^IPersistentMap metadata ^IPersistentVector items ^long index ^long end] (super/new metadata))
  (first [_] (.nth items index))
  (next [this]
    (when (> (.count this) 1)
      (APersistentVector$Walk. nil items (if (< index end) (inc index) (dec index)) end)))
  (count [_] (Math/abs (- end index)))
  (withMeta [_ ^IPersistentMap metadata] (APersistentVector$Walk. metadata items index end)))

(defn- walk [items ^long start ^long end]
  (when-not (== start end) (APersistentVector$Walk. nil items start end)))

(defn- index-key ^long [k]
  (if (integer? k) (long (unchecked-int k)) (throw (IllegalArgumentException. "Key must be integer"))))

(defclass ^:interface clojure.lang.APersistentVector$Methods []
  IPersistentVector Comparable ReadOnlyList AFn$Methods
  (length [this] (.count this))
  (seq [this] (walk this 0 (.count this)))
  (rseq [this] (walk this (dec (.count this)) -1))
  (iterator [this] (SeqIterator. (walk this 0 (.count this))))
  (peek [this] (when (pos? (.count this)) (.nth this (dec (.count this)))))
  (nth [this ^int index not-found] (if (< -1 index (.count this)) (.nth this index) not-found))
  (subList [this ^int start ^int end] (RT/subvec this start end))

  (containsKey [this k] (and (integer? k) (< -1 (index-key k) (.count this))))
  (entryAt [this k] (when (.containsKey this k) (MapEntry/create k (.nth this (index-key k)))))
  (valAt [this k] (.valAt this k nil))
  (valAt [this k not-found] (if (.containsKey this k) (.nth this (index-key k)) not-found))
  (assoc [this k item] (.assocN this (index-key k) item))
  (invoke [this k] (.nth this (index-key k)))

  (compareTo [this other]
    (let [by-count (Long/compare (.count this) (.count ^IPersistentVector other))]
      (if (zero? by-count)
        (or (first (remove zero? (map compare this other))) 0)
        by-count))))

(defclass ^:abstract clojure.lang.APersistentVector [] APersistentVector$Methods)

(extend-class clojure.lang.APersistentVector$RSeq
  (new [^IPersistentVector items ^int index] (rseq (subvec items 0 (inc index))))
  (^int index [this] (dec (count this))))

(extend-class clojure.lang.APersistentVector$SubVector
  (new [^IPersistentMap metadata ^IPersistentVector items ^int start ^int end]
    (with-meta (subvec items start end) metadata)))
