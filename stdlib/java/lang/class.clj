(ns java.lang.class
  "The members of Class that are not in C++."
  (:require [java.lang.enum-constants]
            [java.lang.package :refer [package-named]]
            [java.lang.reflect.generics :as generics]
            [java.lang.reflect.nesting :as nesting]
            [java.lang.reflect.record-component :refer [components-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.lang.reflect Constructor Method RecordComponent Type TypeVariable)))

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

  (^TypeVariable/1 getTypeParameters [this] (generics/type-parameters this))
  (^Type getGenericSuperclass [this] (some->> (.getSuperclass this) (generics/supertype this)))
  (^Type/1 getGenericInterfaces [this] (into-array Type (map #(generics/supertype this %) (.getInterfaces this))))

  (^Class getDeclaringClass [this] (nesting/declaring-class this))
  (^Class getEnclosingClass [this] (nesting/enclosing-class this))
  (^Method getEnclosingMethod [this] (let [code (nesting/enclosing-code this)] (when (instance? Method code) code)))
  (^Constructor getEnclosingConstructor [this]
    (let [code (nesting/enclosing-code this)] (when (instance? Constructor code) code)))
  (^boolean isMemberClass [this] (some? (nesting/declaring-class this)))
  (^boolean isLocalClass [this] (and (some? (:enclosing (nesting/details this))) (not (.isAnonymousClass this))))
  (^Class/1 getDeclaredClasses [this] (into-array Class (nesting/member-classes this)))
  (^Class/1 getClasses [this]
    (into-array Class (for [^Class owner (take-while some? (iterate #(.getSuperclass ^Class %) this))
                            ^Class member (nesting/member-classes owner)
                            :when (java.lang.reflect.Modifier/isPublic (.getModifiers member))]
                        member)))
  (^boolean isSealed [this] (some? (:permitted (nesting/details this))))
  (^Class/1 getPermittedSubclasses [this]
    (some->> (:permitted (nesting/details this)) nesting/compiled-classes (into-array Class)))

  (^boolean isAnnotation [this] (bit-test (.getModifiers this) 13))
  (^boolean isSynthetic [this] (or (bit-test (.getModifiers this) 12) (.contains (.getName this) "$$Lambda")))
  (^boolean isHidden [this] (.contains (.getName this) "$$Lambda"))
  (^boolean isRecord [this] (= "java.lang.Record" (some-> (.getSuperclass this) .getName)))
  (^RecordComponent/1 getRecordComponents [this] (when (.isRecord this) (components-of this)))

  ;; As on a JVM without -ea.
  (^boolean desiredAssertionStatus [_] false)
  (^boolean isAnonymousClass [this] (.isEmpty (.getSimpleName this))))
