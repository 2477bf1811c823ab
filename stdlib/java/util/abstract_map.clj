(ns java.util.abstract-map
  (:require [java.util.abstract-collection :refer [advance-to do-items listing unsupported]]
            [java.util.abstract-set :refer [sum-of-hashes]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util AbstractCollection AbstractSet Iterator Map Map$Entry Objects)))

(defn- same-entry? [^Map$Entry entry other]
  (and (instance? Map$Entry other)
       (Objects/equals (.getKey entry) (.getKey ^Map$Entry other))
       (Objects/equals (.getValue entry) (.getValue ^Map$Entry other))))

(defclass java.util.AbstractMap$SimpleEntry [key ^:unsynchronized-mutable value]
  Map$Entry Serializable
  (new [_ key value])
  (new [_ ^Map$Entry entry] (this/new (.getKey entry) (.getValue entry)))
  (getKey [_] key)
  (getValue [_] value)
  (setValue [_ replacement] (let [old value] (set! value replacement) old))
  (equals [this other] (same-entry? this other))
  (hashCode [_] (bit-xor (Objects/hashCode key) (Objects/hashCode value)))
  (toString [_] (str (Objects/toString key) "=" (Objects/toString value))))

(defclass java.util.AbstractMap$SimpleImmutableEntry [key value]
  Map$Entry Serializable
  (new [_ key value])
  (new [_ ^Map$Entry entry] (this/new (.getKey entry) (.getValue entry)))
  (getKey [_] key)
  (getValue [_] value)
  (setValue [_ _replacement] (unsupported))
  (equals [this other] (same-entry? this other))
  (hashCode [_] (bit-xor (Objects/hashCode key) (Objects/hashCode value)))
  (toString [_] (str (Objects/toString key) "=" (Objects/toString value))))

(defn- entries ^Iterator [^Map m] (.iterator (.entrySet m)))

(defn- parts [m part-of]
  (let [iterator (entries m)]
    (reify Iterator
      (hasNext [_] (.hasNext iterator))
      (next [_] (part-of (.next iterator)))
      (remove [_] (.remove iterator)))))

(defclass ^:final java.util.AbstractMap$Keys [^Map owner]
  :extends AbstractSet
  (iterator [_] (parts owner key))
  (size [_] (.size owner))
  (contains [_ k] (.containsKey owner k))
  (clear [_] (.clear owner)))

(defclass ^:final java.util.AbstractMap$Values [^Map owner]
  :extends AbstractCollection
  (iterator [_] (parts owner val))
  (size [_] (.size owner))
  (contains [_ v] (.containsValue owner v))
  (clear [_] (.clear owner)))

(defn- seek
  "Moves the iterator just past the entry with this key, and gives that entry or nil."
  [^Iterator iterator k]
  (when (.hasNext iterator)
    (let [^Map$Entry entry (.next iterator)]
      (if (Objects/equals k (.getKey entry)) entry (recur iterator k)))))

(defn- has-entry? [^Map m ^Map$Entry entry]
  (and (Objects/equals (.getValue entry) (.get m (.getKey entry)))
       (or (some? (.getValue entry)) (.containsKey m (.getKey entry)))))

(defclass ^:abstract java.util.AbstractMap [^:unsynchronized-mutable key-view ^:unsynchronized-mutable value-view]
  (new [_])
  (size [this] (.size (.entrySet this)))
  (isEmpty [this] (zero? (.size this)))
  (containsKey [this k] (some? (seek (entries this) k)))
  (containsValue [this v] (advance-to [entry (entries this)] (Objects/equals v (val entry))))
  (get [this k] (some-> (seek (entries this) k) val))
  (keySet [this] (or key-view (set! key-view (AbstractMap$Keys. this))))
  (values [this] (or value-view (set! value-view (AbstractMap$Values. this))))

  (put [_ _k _v] (unsupported))
  (putAll [this ^Map other] (do-items [entry (.entrySet other)] (.put this (key entry) (val entry))))
  (remove [this k]
    (let [iterator (entries this)]
      (when-let [entry (seek iterator k)]
        (let [old (val entry)]
          (.remove iterator)
          old))))
  (clear [this] (.clear (.entrySet this)))

  (equals [this other]
    (or (identical? this other)
        (and (instance? Map other)
             (== (.size this) (.size ^Map other))
             (try (not (advance-to [entry (entries this)] (not (has-entry? other entry))))
                  (catch ClassCastException _ false)
                  (catch NullPointerException _ false)))))
  (hashCode [this] (sum-of-hashes (.entrySet this)))
  (toString [this]
    (let [text #(if (identical? % this) "(this Map)" (Objects/toString %))]
      (str "{" (listing (.entrySet this) #(str (text (key %)) "=" (text (val %)))) "}"))))
