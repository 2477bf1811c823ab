(ns java.lang.invoke.method-type
  (:require [java.util.collections]
            [kiln.class :refer [defclass]])
  (:import (java.util Collections List Objects)))

(defclass ^:final java.lang.invoke.MethodType [^Class result parameters]
  java.io.Serializable
  (^:private new [_ ^Class result parameters] (run! #(Objects/requireNonNull %) (conj parameters result)))
  (^:static ^MethodType methodType [^Class result] (MethodType. result []))
  (^:static ^MethodType methodType [^Class result ^Class parameter] (MethodType. result [parameter]))
  (^:static ^MethodType methodType [^Class result ^Class/1 parameters] (MethodType. result (into [] parameters)))
  (^:static ^MethodType methodType [^Class result ^List parameters] (MethodType. result (into [] parameters)))
  (^:static ^MethodType methodType [^Class result ^Class parameter ^Class/1 others]
    (MethodType. result (into [parameter] others)))
  (^:static ^MethodType genericMethodType [^int size] (MethodType. Object (vec (repeat size Object))))

  (^Class returnType [_] result)
  (^int parameterCount [_] (count parameters))
  (^Class parameterType [_ ^int index] (nth parameters index))
  (^Class/1 parameterArray [_] (into-array Class parameters))
  (^List parameterList [_] (Collections/unmodifiableList parameters))
  (^MethodType changeReturnType [_ ^Class other] (MethodType. other parameters))
  (^MethodType changeParameterType [_ ^int index ^Class other]
    (MethodType. result (assoc parameters (long index) other)))
  (^MethodType appendParameterTypes [_ ^Class/1 others] (MethodType. result (into parameters others)))
  (^MethodType insertParameterTypes [_ ^int index ^Class/1 others]
    (MethodType. result (-> [] (into (subvec parameters 0 index)) (into others) (into (subvec parameters index)))))
  (^MethodType dropParameterTypes [_ ^int start ^int end]
    (MethodType. result (-> [] (into (subvec parameters 0 start)) (into (subvec parameters end)))))
  (^MethodType generic [_] (MethodType/genericMethodType (count parameters)))

  (equals [_ other]
    (and (instance? MethodType other)
         (= result (.-result ^MethodType other))
         (= parameters (.-parameters ^MethodType other))))
  (hashCode [_] (.hashCode ^Object (into [result] parameters)))
  (toString [_]
    (str "(" (apply str (interpose "," (map #(.getSimpleName ^Class %) parameters))) ")" (.getSimpleName result))))
