(ns java.lang.reflect.array
  "The members of Array that are not in C++."
  (:require [java.lang.reflect.primitives :refer [hinted kinds widened]]
            [kiln.class :refer [extend-class]])
  (:import (java.lang.reflect Array)))

(defn- element-type ^Class [array]
  (let [found (.getComponentType (.getClass ^Object array))]
    (when-not (some-> found .isPrimitive)
      (throw (IllegalArgumentException. "Argument is not an array of primitive type")))
    found))

(defn- nested [^Class component [size & inner]]
  (let [^Class element (reduce (fn [^Class each _] (.arrayType each)) component inner)
        array (Array/newInstance element (int size))]
    (when inner (dotimes [i size] (Array/set array i (nested component inner))))
    array))

(defmacro ^:private extend-array [& members]
  (let [static #(vary-meta (hinted %1 %2) assoc :static true), index (hinted "index" 'int)]
    `(extend-class Array
       ~@members
       ~@(for [[suffix tag make] kinds]
           `(~(static (str "get" suffix) tag) [array# ~index]
             (widened (Array/get array# ~index) (element-type array#) (~make 1))))
       ~@(for [[suffix tag] kinds :let [value (hinted "value" tag)]]
           `(~(static (str "set" suffix) 'void) [array# ~index ~value]
             (element-type array#)
             (Array/set array# ~index (~tag ~value)))))))

(extend-array
 (^:static newInstance [^Class component ^ints sizes]
   (when (empty? sizes) (throw (IllegalArgumentException. "Empty dimensions array.")))
   (when-let [size (first (filter neg? sizes))] (throw (NegativeArraySizeException. (str size))))
   (nested component (seq sizes))))
