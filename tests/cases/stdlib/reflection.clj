(ns stdlib.reflection
  "Classes, constructors and methods that are found at run time."
  (:require [clojure.string :as str])
  (:import (clojure.lang Reflector RT Util Var)))

(defrecord Point [x y])
(definterface Sized (getSize []) (^boolean isSmall []))
(deftype Crate [^long size] Sized (getSize [_] size) (isSmall [_] (< size 5)))

(defmacro outcome [form]
  `(try ~form (catch Exception e# (mapv class (take-while some? (iterate ex-cause e#))))))

(defn -main []
  (let [point (Class/forName "stdlib.reflection.Point" false (.getClassLoader Point))]
    (prn (Reflector/invokeConstructor point (object-array [1 2]))
         (Reflector/invokeStaticMethod point "create" (object-array [{:x 3 :z 4}]))
         (Reflector/getInstanceField (->Point 5 6) "y")
         (boolean (some #(= 2 (count (.getParameterTypes %))) (.getConstructors point)))))
  (prn (outcome (.loadClass (.getContextClassLoader (Thread/currentThread)) "no.Such"))
       (.getResource (RT/baseLoader) "no/such.txt"))
  (prn (Reflector/invokeStaticMethod Long "parseLong" (object-array ["ff" 16]))
       (Reflector/invokeInstanceMethod "abc" "substring" (object-array [1]))
       (Reflector/getStaticField Integer "MAX_VALUE")
       (outcome (Reflector/invokeInstanceMethod "abc" "nothing" (object-array 0))))
  (let [constructor (.getConstructor IllegalStateException (into-array Class [String]))
        method (.getMethod String "charAt" (into-array Class [Integer/TYPE]))]
    (prn (.getName constructor) (str (.newInstance constructor (object-array ["made"]))))
    (prn (.getName method) (.getReturnType method) (vec (.getParameterTypes method))
         (.invoke method "abc" (object-array [(int 1)]))
         (outcome (.invoke method "abc" (object-array [(int 7)])))
         (outcome (.getMethod String "charAt" (into-array Class [String])))))
  (prn (mapv #(vec (.getParameterTypes %)) (.getConstructors Crate))
       (into (sorted-set) (comp (map #(.getName %)) (filter #(str/includes? % "Size"))) (.getMethods Crate)))
  (prn (select-keys (bean (Crate. 3)) [:size :small :class])
       (select-keys (bean (StackTraceElement. "a.B" "c" "B.java" 4)) [:className :lineNumber]))
  (prn (str/Point. 7 8) (Var/find 'clojure.string/join) @(Var/intern (the-ns 'stdlib.reflection) (symbol "made") 9)
       (RT/third [1 2 3]) (RT/uncheckedByteCast (identity 200))
       (outcome (Util/sneakyThrow (java.io.IOException.)))))
