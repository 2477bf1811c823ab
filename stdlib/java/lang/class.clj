(ns java.lang.class
  "The members of Class that are not in C++."
  (:require [java.lang.package :refer [package-named]]
            [kiln.class :refer [extend-class]])
  (:import (java.math RoundingMode)
           (java.time DayOfWeek Month)
           (java.time.format TextStyle)
           (java.time.temporal ChronoField ChronoUnit)
           (java.util.concurrent TimeUnit)))

(defn- primitives
  "Each primitive class, with its descriptor."
  []
  {Boolean/TYPE "Z", Byte/TYPE "B", Character/TYPE "C", Short/TYPE "S", Integer/TYPE "I", Long/TYPE "J"
   Float/TYPE "F", Double/TYPE "D", Void/TYPE "V"})

(extend-class Class
  (^Package getPackage [this]
    (when-not (or (.isArray this) (.isPrimitive this)) (package-named (.getPackageName this))))
  (^Class asSubclass [this ^Class parent]
    (if (.isAssignableFrom parent this) this (throw (ClassCastException. (str this)))))
  (^String descriptorString [this]
    (let [path (.replace (.getName this) \. \/)]
      (or ((primitives) this) (if (.isArray this) path (str "L" path ";")))))
  (^:static ^Class forPrimitiveName [^String name]
    (some #(when (.equals name (.getName ^Class %)) %) (keys (primitives))))

  ;; As on a JVM without -ea.
  (^boolean desiredAssertionStatus [_] false)
  (^boolean isAnonymousClass [this] (.isEmpty (.getSimpleName this)))
  (^boolean isEnum [this] (identical? Enum (.getSuperclass this)))
  (^objects getEnumConstants [this]
    (or (kiln.lang.Enums/definedConstants this)
        ;; The enums that are written in C++.
        (condp identical? this
          TimeUnit (TimeUnit/values)
          RoundingMode (RoundingMode/values)
          DayOfWeek (DayOfWeek/values)
          Month (Month/values)
          TextStyle (TextStyle/values)
          ChronoField (ChronoField/values)
          ChronoUnit (ChronoUnit/values)
          nil))))
