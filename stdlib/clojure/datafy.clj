(ns clojure.datafy
  "Showing objects as data, and following the values in that data."
  (:require [clojure.core.protocols :as protocols]))

(defn datafy
  "X as data. If that is another object and takes metadata, it has x as ::obj, and the name of x's
  class as ::class."
  [x]
  (let [data (protocols/datafy x)]
    (if (and (not (identical? data x)) (instance? clojure.lang.IObj data))
      (vary-meta data assoc ::obj x ::class (symbol (.getName (class x))))
      data)))

(defn nav
  "What v, found in coll under the key or index k, leads to. By default that is v."
  [coll k v]
  (protocols/nav coll k v))

(extend-protocol protocols/Datafiable
  Throwable
  (datafy [failure] (Throwable->map failure))
  clojure.lang.IRef
  (datafy [reference] (with-meta [@reference] (meta reference)))
  clojure.lang.Namespace
  (datafy [space]
    (let [sorted #(into (sorted-map) (% space))]
      (with-meta {:name (ns-name space) :publics (sorted ns-publics) :imports (sorted ns-imports)
                  :interns (sorted ns-interns)}
        (meta space))))
  Class
  (datafy [_]
    (throw (LinkageError. "Kiln cannot datafy a class. Use clojure.reflect."))))
