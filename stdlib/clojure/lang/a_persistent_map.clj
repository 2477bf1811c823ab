(ns clojure.lang.a-persistent-map
  (:require [clojure.lang.a-fn]
            [java.util.abstract-collection :refer [unsupported]]
            [java.util.abstract-map]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang AFn$Methods IPersistentMap MapEquivalence RT Util)
           (java.util AbstractMap$Keys AbstractMap$Values AbstractSet Map Map$Entry)))

(defclass ^:final clojure.lang.APersistentMap$Entries [^IPersistentMap owner]
  :extends AbstractSet
  (iterator [_] (.iterator owner))
  (size [_] (.count owner))
  (hashCode [_] (.hashCode owner))
  (contains [_ entry]
    (if-let [found (and (instance? Map$Entry entry) (.entryAt owner (key entry)))]
      (Util/equals (val found) (val entry))
      false)))

(defn- add-entry [^IPersistentMap m entry] (.assoc m (key entry) (val entry)))

(defclass ^:abstract clojure.lang.APersistentMap []
  AFn$Methods
  (cons [this addition]
    (cond (instance? Map$Entry addition) (add-entry this addition)
          (not (vector? addition)) (reduce add-entry this (seq addition))
          (== 2 (count addition)) (.assoc this (nth addition 0) (nth addition 1))
          :else (throw (IllegalArgumentException. "Vector arg to map conj must be a pair"))))
  (invoke [this k] (.valAt this k))
  (invoke [this k not-found] (.valAt this k not-found))

  (equiv [this other]
    (and (instance? Map other)
         (or (instance? MapEquivalence other) (not (map? other)))
         (== (.size this) (.size ^Map other))
         (every? #(and (.containsKey ^Map other (key %)) (= (val %) (.get ^Map other (key %)))) (.seq this))))
  (equals [this other] (APersistentMap/mapEquals this other))
  (hashCode [this] (APersistentMap/mapHash this))
  (hasheq [this] (APersistentMap/mapHasheq this))
  (toString [this] (RT/printString this))

  (size [this] (.count this))
  (isEmpty [this] (zero? (.count this)))
  (get [this k] (.valAt this k))
  (containsValue [this v] (boolean (some #(Util/equals v (val %)) (.seq this))))
  (entrySet [this] (APersistentMap$Entries. this))
  (keySet [this] (AbstractMap$Keys. this))
  (values [this] (AbstractMap$Values. this))

  (put [_ _k _v] (unsupported))
  (putAll [_ ^Map _other] (unsupported))
  (remove [_ _k] (unsupported))
  (clear [_] (unsupported)))
