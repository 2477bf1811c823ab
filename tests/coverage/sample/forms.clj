(ns sample.forms
  "Each shard of the test loads this, so a top-level form runs twice."
  (:require [sample.helpers :as helpers :refer [unless]]))

(def ^:const limit 10) ; 2

(defn never-called ; 0
  "Its documentation and its parameters are not code."
  []
  :nothing) ; 0

(defn sign [x] ; 3
  (cond ; 3
    (neg? x) ; 3
    :negative ; 0
    (zero? x) ; 3
    :zero ; 1
    :else ; 2
    :positive)) ; 2

(defn spell [n] ; 3
  (case n ; 3
    1 2 ; 2
    2 1 ; 0
    (3 4)
    "few" ; 1
    nil)) ; 0

(defn pick [x] ; 1
  (condp get x ; 1
    {:a 1} :>> inc ; 1
    :none)) ; 1

(defn weight ^double [heavy?] ; 1
  (if heavy? ; 1
    100 ; 0
    1)) ; 1

(defn sum-to ^long [^long n] ; 1
  (loop [i 0 ; 1
         total 0]
    (if (< i (min n limit)) ; 11
      (recur (inc i) ; 10
             (+ total i)) ; 10
      total))) ; 1

(defn greet ; 4
  ([]
   "Hello") ; 2
  ([whom]
   (str (greet) ; 2
        whom))) ; 2

(defn doubled [x skip?] ; 3
  (unless skip? ; 3
    (helpers/twice x))) ; 2

(defn parse [text] ; 2
  (try ; 2
    (-> text ; 2
        (Long/parseLong) ; 2
        inc ; 1
        (str "!")) ; 1
    (catch NumberFormatException _ ; 1
      :bad) ; 1
    (catch ArithmeticException _ ; 0
      :huge) ; 0
    (finally ; 2
      (flush)))) ; 2

(defn total [numbers] ; 2
  (let [sum (atom 0)] ; 2
    (doseq [number numbers] ; 2
      (swap! sum + number)) ; 5
    @sum)) ; 2

(defn first-square [numbers] ; 1
  (first (map (fn [number] ; 1
                (* number number)) ; 1
              numbers))) ; 1

(defn last-of [numbers] ; 1
  (let [result (last numbers)] ; 1
    (inc result))) ; 1

(defn tick [counter] ; 40000
  (swap! counter inc)) ; 40000

(defprotocol Shape
  (area [shape])
  (corners [shape]))

(defrecord Square
           [side]
  Shape
  (area [_] ; 1
    (* side side)) ; 1
  (corners [_] ; 0
    4)) ; 0

(defmulti sound :kind)

(defmethod sound :cat [_] ; 1
  "meow") ; 1

(defmethod sound :dog [_] ; 0
  "woof") ; 0

(comment
  (sign 1))
