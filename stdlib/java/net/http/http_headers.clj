(ns java.net.http.http-headers
  (:require [java.net.client.text :as text]
            [kiln.class :refer [defclass]])
  (:import (java.util ArrayList Collections List Map Objects Optional OptionalLong TreeMap)
           (java.util.function BiPredicate)))

(defn field-map
  "An unmodifiable map that ignores case, from each name among the pairs in `fields` to the list of its values."
  ^Map [fields]
  (let [grouped (TreeMap. String/CASE_INSENSITIVE_ORDER)]
    (doseq [[field value] fields]
      (.put grouped field (Collections/unmodifiableList
                           (if-let [^List earlier (.get grouped field)]
                             (doto (ArrayList. earlier) (.add value))
                             (doto (ArrayList. 1) (.add value))))))
    (Collections/unmodifiableMap grouped)))

(defn- trimmed [given] (.trim ^String (Objects/requireNonNull given)))

;; `fields` has a pair for each line. Most responses are never asked for their map, so it is made on first use.
(defclass ^:final java.net.http.HttpHeaders [fields ^:volatile-mutable ^Map grouped]
  (^:private new [_ fields])
  (^:static ^HttpHeaders of [^Map given ^BiPredicate keep?]
    (Objects/requireNonNull keep?)
    (reduce (fn [seen field]
              (let [lowered (text/lower (trimmed field))]
                (when (.isEmpty lowered) (throw (IllegalArgumentException. "empty key")))
                (when (seen lowered) (throw (IllegalArgumentException. (str "duplicate key: " (trimmed field)))))
                (conj seen lowered)))
            #{} (.keySet given))
    (HttpHeaders. (vec (for [[field values] given
                             value (Objects/requireNonNull values)
                             :let [field (trimmed field), value (trimmed value)]
                             :when (.test keep? field value)]
                         [field value]))))

  (^Map map [_] (or grouped (set! grouped (field-map fields))))
  (^List allValues [this ^String field] (or (.get (.map this) (Objects/requireNonNull field)) (Collections/emptyList)))
  (^Optional firstValue [_ ^String field]
    (Objects/requireNonNull field)
    (Optional/ofNullable (some (fn [[given value]] (when (.equalsIgnoreCase field given) value)) fields)))
  (^OptionalLong firstValueAsLong [this ^String field]
    (if-let [^String value (.orElse (.firstValue this field) nil)]
      (OptionalLong/of (Long/parseLong value))
      (OptionalLong/empty)))
  (equals [this other] (and (instance? HttpHeaders other) (.equals (.map this) (.map ^HttpHeaders other))))
  (hashCode [this]
    (unchecked-int (reduce (fn [sum [field ^List values]]
                             (+ sum (bit-xor (.hashCode (text/lower field)) (.hashCode values))))
                           0 (.map this))))
  (toString [this] (str "java.net.http.HttpHeaders@" (Integer/toHexString (.hashCode this)) " { " (.map this) " }")))

(defn headers-of ^HttpHeaders [fields] (HttpHeaders. fields))

(defn fields-of [^HttpHeaders headers] (.-fields headers))
