(ns clojure.lang.read-only-collection
  "What seqs, vectors and sets have in common as Java collections. The JVM has no such interface."
  (:require [java.util.abstract-collection :refer [advance-to unsupported]]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang IPersistentCollection RT)
           (java.util AbstractCollection$Methods Collection)))

(defclass ^:interface clojure.lang.ReadOnlyCollection []
  AbstractCollection$Methods IPersistentCollection
  (size [this] (.count this))
  (contains [this wanted] (advance-to [item (.iterator this)] (= item wanted)))
  (toString [this] (RT/printString this))

  (addAll [_ ^Collection _items] (unsupported))
  (^boolean remove [_ _item] (unsupported))
  (removeAll [_ ^Collection _items] (unsupported))
  (retainAll [_ ^Collection _items] (unsupported))
  (clear [_] (unsupported)))
