(ns java.util.objects
  "The members of Objects that are not in C++."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Arrays Objects)
           (java.util.function Supplier)))

(extend-class Objects
  (^:static ^boolean deepEquals [a b] (Arrays/deepEquals (object-array [a]) (object-array [b])))
  (^:static requireNonNull [value ^Supplier message]
    (if (nil? value) (throw (NullPointerException. ^String (some-> message (.get)))) value))
  (^:static ^String toIdentityString [value]
    (str (.getName (.getClass ^Object value)) "@" (Integer/toHexString (System/identityHashCode value)))))
