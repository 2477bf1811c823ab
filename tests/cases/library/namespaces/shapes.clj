(ns library.namespaces.shapes
  "Shapes."
  {:added 2})

(println "loading shapes")

(defprotocol Shape (area [shape]))
(defrecord Square [^long side] Shape (area [_] (* side side)))

(def ^:const corners (+ 2 2))
(defn double-it {:inline (fn [x] `(vector :inlined ~x)) :inline-arities #{1}} ([x] [:called x]) ([x y] [x y]))
(defn- secret [] :secret)
(defn left-out [] :left-out)

(load "shapes_part")
