(ns java.util.map
  (:require [java.util.comparator]
            [java.util.list :refer [with-every-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Collections Comparator HashMap Map Map$Entry Objects)
           (java.util.function BiFunction)))

(defn- fixed-map [keys-and-values]
  (let [copied (HashMap.)]
    (doseq [[k v] (partition 2 keys-and-values)]
      (when (some? (.put copied (Objects/requireNonNull k) (Objects/requireNonNull v)))
        (throw (IllegalArgumentException. (str "duplicate key: " k)))))
    (Collections/unmodifiableMap copied)))

(defn- of-entries [entries] (fixed-map (mapcat (juxt key val) entries)))

(with-every-of fixed-map 2
  (extend-class Map
    (^:static ^Map ofEntries [^Map$Entry/1 entries] (of-entries (Objects/requireNonNull entries)))
    (^:static ^Map copyOf [^Map other] (of-entries (.entrySet other)))
    (^void replaceAll [this ^BiFunction f]
      (Objects/requireNonNull f)
      (run! (fn [^Map$Entry entry] (.setValue entry (.apply f (key entry) (val entry))))
            (.entrySet this)))))

(extend-class Map$Entry
  (^:static ^Comparator comparingByKey [] (Comparator/comparing key))
  (^:static ^Comparator comparingByKey [^Comparator order] (Comparator/comparing key order))
  (^:static ^Comparator comparingByValue [] (Comparator/comparing val))
  (^:static ^Comparator comparingByValue [^Comparator order] (Comparator/comparing val order))
  (^:static ^Map$Entry copyOf [^Map$Entry entry] (Map/entry (.getKey entry) (.getValue entry))))
