(ns java.util.set
  (:require [java.util.list :refer [with-every-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Collection Collections HashSet Objects Set)))

(defn- fixed-set [items]
  (let [copied (HashSet.)]
    (run! #(when-not (.add copied (Objects/requireNonNull %))
             (throw (IllegalArgumentException. (str "duplicate element: " %))))
          items)
    (Collections/unmodifiableSet copied)))

(with-every-of fixed-set 1
  (extend-class Set
    (^:static ^Set of [^objects items] (fixed-set (Objects/requireNonNull items)))
    (^:static ^Set copyOf [^Collection items] (fixed-set (HashSet. items)))))
