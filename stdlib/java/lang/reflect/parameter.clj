(ns java.lang.reflect.parameter
  (:require [java.lang.reflect.annotated-element]
            [java.lang.reflect.annotations :refer [annotations]]
            [java.lang.reflect.generics :as generics]
            [java.lang.reflect.nesting :as nesting]
            [kiln.class :refer [defclass]])
  (:import (java.lang.reflect AnnotatedElement Executable Type)))

(defn- at-parameter
  "The item for a parameter, or nil. A class file has none for those that the compiler puts first."
  [^Executable executable items index]
  (nth items (- index (- (.getParameterCount executable) (count items))) nil))

(defn parameter-annotations [executable index]
  (annotations (at-parameter executable (:parameter-annotations (nesting/details executable)) index)))

;; What needs reflection comes in delays, so that a program which only finds this class by name does not link it.
(defclass ^:final java.lang.reflect.Parameter
  [^Executable executable ^long index ^String given-name ^int modifiers generic-type own-annotations]
  AnnotatedElement
  (^:private new [_ ^Executable executable ^long index ^String given-name ^int modifiers
                  generic-type own-annotations])
  (^Executable getDeclaringExecutable [_] executable)
  (^String getName [_] (or given-name (str "arg" index)))
  (^boolean isNamePresent [_] (some? given-name))
  (^int getModifiers [_] modifiers)
  (^boolean isSynthetic [_] (bit-test modifiers 12))
  (^boolean isImplicit [_] (bit-test modifiers 15))
  (^boolean isVarArgs [_] (and (.isVarArgs executable) (== (inc index) (.getParameterCount executable))))
  (^Class getType [_] (nth (.getParameterTypes executable) index))
  (^Type getParameterizedType [this] (or @generic-type (.getType this)))
  (getDeclaredAnnotations [_] (aclone ^objects @own-annotations))
  (equals [_ other]
    (and (instance? Parameter other)
         (= executable (.-executable ^Parameter other))
         (== index (.-index ^Parameter other))))
  (hashCode [_] (bit-xor (.hashCode executable) index))
  (toString [this] (str (.getTypeName (.getParameterizedType this)) " " (.getName this))))

(defn- parameter [^Executable executable index]
  (let [[given-name modifiers] (get (:parameters (nesting/details executable)) index)]
    (Parameter. executable (long index) ^String given-name (int (or modifiers 0))
                (delay (at-parameter executable (generics/declared-types executable :parameters nil) index))
                (delay (parameter-annotations executable index)))))

(defn parameters-of [^Executable executable]
  (into-array Parameter (map #(parameter executable %) (range (.getParameterCount executable)))))
