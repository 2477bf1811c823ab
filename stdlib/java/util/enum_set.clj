(ns java.util.enum-set
  "Sets of an enum's constants, which iterate in the order of their declaration."
  (:require [java.lang.enum-constants]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util AbstractSet Arrays Collection Iterator NoSuchElementException)))

(defn constants-of ^objects [^Class enum-class]
  (or (.getEnumConstants enum-class) (throw (ClassCastException. (str enum-class " not an enum")))))

(defn checked-ordinal ^long [^Class enum-class ^Enum constant]
  (when-not (identical? enum-class (.getDeclaringClass constant))
    (throw (ClassCastException. (str (class constant) " != " enum-class))))
  (.ordinal constant))

(defn- next-present ^long [^booleans present ^long from]
  (if (and (< from (alength present)) (not (aget present from))) (recur present (inc from)) from))

(defclass ^:final Members [^objects constants ^booleans present ^:unsynchronized-mutable ^long from
                           ^:unsynchronized-mutable ^long given]
  Iterator
  (hasNext [_] (< (next-present present from) (alength present)))
  (next [this]
    (when-not (.hasNext this) (throw (NoSuchElementException.)))
    (set! given (next-present present from))
    (set! from (inc given))
    (aget constants given))
  (remove [_]
    (when (neg? given) (throw (IllegalStateException.)))
    (aset present given false)
    (set! given -1)))

(defn- with-all [^Collection items more] (.addAll items more) items)

(defclass java.util.EnumSet [^Class enum-class ^objects constants ^booleans present]
  :extends AbstractSet
  Cloneable Serializable
  (^:private new [_ ^Class enum-class ^objects constants ^booleans present])

  (^:static ^EnumSet noneOf [^Class enum-class]
    (let [constants (constants-of enum-class)]
      (EnumSet. enum-class constants (boolean-array (alength constants)))))
  (^:static ^EnumSet allOf [^Class enum-class] (EnumSet/complementOf (EnumSet/noneOf enum-class)))
  (^:static ^EnumSet complementOf [^EnumSet other]
    (EnumSet. (.-enum-class other) (.-constants other) (boolean-array (map not (.-present other)))))
  (^:static ^EnumSet copyOf [^EnumSet other] (.clone other))
  (^:static ^EnumSet copyOf [^Collection items]
    (cond (instance? EnumSet items) (.clone ^EnumSet items)
          (.isEmpty items) (throw (IllegalArgumentException. "Collection is empty"))
          :else (with-all (EnumSet/of (first items)) items)))
  (^:static ^EnumSet of [^Enum a] (doto (EnumSet/noneOf (.getDeclaringClass a)) (.add a)))
  (^:static ^EnumSet of [^Enum a ^Enum b] (with-all (EnumSet/of a) [b]))
  (^:static ^EnumSet of [^Enum a ^Enum b ^Enum c] (with-all (EnumSet/of a) [b c]))
  (^:static ^EnumSet of [^Enum a ^Enum b ^Enum c ^Enum d] (with-all (EnumSet/of a) [b c d]))
  (^:static ^EnumSet of [^Enum a ^Enum b ^Enum c ^Enum d ^Enum e] (with-all (EnumSet/of a) [b c d e]))
  (^:static ^EnumSet of [^Enum a ^Enum/1 others] (with-all (EnumSet/of a) (Arrays/asList others)))
  (^:static ^EnumSet range [^Enum from ^Enum to]
    (when (pos? (.compareTo from to)) (throw (IllegalArgumentException. (str from " > " to))))
    (let [made (EnumSet/of from)]
      (Arrays/fill (.-present made) (.ordinal from) (int (inc (.ordinal to))) true)
      made))

  (iterator [_] (Members. constants present 0 -1))
  (size [_] (areduce present i total 0 (if (aget present i) (inc total) total)))
  (contains [_ item] (and (instance? enum-class item) (aget present (.ordinal ^Enum item))))
  (add [this item]
    (let [ordinal (checked-ordinal enum-class item)]
      (and (not (aget present ordinal)) (aset present ordinal true))))
  (^boolean remove [this item] (and (.contains this item) (not (aset present (.ordinal ^Enum item) false))))
  (clear [_] (Arrays/fill present false))
  (^EnumSet clone [_] (EnumSet. enum-class constants (aclone present))))
