(ns java.lang.enum
  (:require [java.lang.enum-constants]
            [kiln.class :refer [defclass extend-class]]))

;; What the enums of `defenum` and of class files inherit.
(defclass ^:abstract java.lang.Enum [^String label ^int position]
  (new [_ ^String label ^int position])
  (^String name [_] label)
  (^int ordinal [_] position)
  (toString [_] label)
  (^int compareTo [this ^Enum other]
    (- position (.ordinal ^Enum (cast (.getDeclaringClass this) other)))))

(extend-class Enum
  (^:static ^Enum valueOf [^Class enum-class ^String label]
    (let [constants (or (.getEnumConstants enum-class)
                        (throw (IllegalArgumentException. (str (.getName enum-class) " is not an enum class"))))]
      (when (nil? label) (throw (NullPointerException. "Name is null")))
      (or (some #(when (= label (.name ^Enum %)) %) constants)
          (throw (IllegalArgumentException. (str "No enum constant " (.getCanonicalName enum-class) "." label)))))))
