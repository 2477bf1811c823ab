(ns clojure.lang.a-persistent-set
  (:require [clojure.lang.a-fn]
            [clojure.lang.read-only-collection]
            [java.util.abstract-set :refer [sum-of-hashes]]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang AFn$Methods IPersistentMap Murmur3 ReadOnlyCollection SeqIterator)
           (java.util Set)))

(defn- same-set? [^Set items other]
  (and (instance? Set other) (== (.size items) (.size ^Set other)) (.containsAll items other)))

(defclass ^:abstract clojure.lang.APersistentSet [^IPersistentMap impl]
  ReadOnlyCollection AFn$Methods
  (count [_] (.count impl))
  (seq [_] (keys impl))
  (iterator [_] (SeqIterator. (keys impl)))
  (contains [_ item] (.containsKey impl item))
  (get [_ item] (.valAt impl item))
  (invoke [this item] (.get this item))

  (equiv [this other] (same-set? this other))
  (equals [this other] (or (identical? this other) (same-set? this other)))
  (hashCode [this] (sum-of-hashes this))
  (hasheq [this] (Murmur3/hashUnordered this)))
