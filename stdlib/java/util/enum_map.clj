(ns java.util.enum-map
  "Maps from an enum's constants, which iterate in the order of their declaration."
  (:require [java.util.enum-set :refer [checked-ordinal]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util AbstractMap AbstractSet EnumSet Iterator Map Map$Entry Objects)))

(defclass ^:final Entry [^Enum constant ^objects slots]
  Map$Entry
  (getKey [_] constant)
  (getValue [_] (aget slots (.ordinal constant)))
  (setValue [this v] (let [old (.getValue this)] (aset slots (.ordinal constant) v) old))
  (equals [this other]
    (and (instance? Map$Entry other) (identical? constant (key other)) (Objects/equals (val this) (val other))))
  (hashCode [this] (bit-xor (.hashCode constant) (Objects/hashCode (val this))))
  (toString [this] (str constant "=" (Objects/toString (val this)))))

(defclass ^:final Entries [^EnumSet present ^objects slots]
  :extends AbstractSet
  (size [_] (.size present))
  (iterator [_]
    (let [constants (.iterator present)]
      (reify Iterator
        (hasNext [_] (.hasNext constants))
        (next [_] (Entry. (.next constants) slots))
        (remove [_] (.remove constants))))))

(defclass java.util.EnumMap [^Class enum-class ^EnumSet present ^objects slots]
  :extends AbstractMap
  Cloneable Serializable
  (new [_ ^Class enum-class]
    (set! present (EnumSet/noneOf enum-class))
    (set! slots (object-array (.size (EnumSet/complementOf present)))))
  (new [this ^EnumMap other] (this/new (.-enum-class other)) (.putAll this other))
  (new [this ^Map other]
    (this/new ^Class (EnumMap/keyClassOf other))
    (.putAll this other))
  (^:private ^:static ^Class keyClassOf [^Map other]
    (cond (instance? EnumMap other) (.-enum-class ^EnumMap other)
          (.isEmpty other) (throw (IllegalArgumentException. "Specified map is empty"))
          :else (.getDeclaringClass ^Enum (first (.keySet other)))))

  (entrySet [_] (Entries. present slots))
  (containsKey [_ k] (.contains present k))
  (get [_ k] (when (.contains present k) (aget slots (.ordinal ^Enum k))))
  (put [this k v]
    (let [old (.get this k)]
      (aset slots (checked-ordinal enum-class k) v)
      (.add present k)
      old))
  (remove [this k]
    (when (.contains present k)
      (let [old (.put this k nil)]
        (.remove present k)
        old)))
  (^EnumMap clone [this] (EnumMap. this)))
