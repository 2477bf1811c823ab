(ns clojure.lang.read-only-list
  "What seqs and vectors have in common. The JVM has no such interface."
  (:require [clojure.lang.read-only-collection]
            [java.util.abstract-collection :refer [unsupported]]
            [java.util.abstract-list :refer [ordered-hash same-items?]]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang IHashEq Murmur3 RT ReadOnlyCollection Sequential Util)
           (java.util AbstractList$Cursor Collection List)))

(defn- same-sequence? [^List items other same?]
  (and (or (instance? Sequential other) (instance? List other))
       (same-items? (.iterator items) (RT/iter other) same?)))

(defn- indexes-of [^List items wanted]
  (keep-indexed #(when (= %2 wanted) %1) items))

(defclass ^:interface clojure.lang.ReadOnlyList []
  ReadOnlyCollection List IHashEq
  (equiv [this other] (same-sequence? this other =))
  (equals [this other] (or (identical? this other) (same-sequence? this other #(Util/equals %1 %2))))
  (hashCode [this] (ordered-hash this))
  (hasheq [this] (Murmur3/hashOrdered this))

  (get [this ^int index] (nth this index))
  (indexOf [this wanted] (or (first (indexes-of this wanted)) -1))
  (lastIndexOf [this wanted] (or (last (indexes-of this wanted)) -1))
  (listIterator [this] (.listIterator this 0))
  (listIterator [this ^int index] (AbstractList$Cursor. this (fn [] 0) index))

  (set [_ ^int _index _item] (unsupported))
  (add [_ ^int _index _item] (unsupported))
  (addAll [_ ^int _index ^Collection _items] (unsupported))
  (remove [_ ^int _index] (unsupported))
  (^boolean remove [_ _item] (unsupported)))
