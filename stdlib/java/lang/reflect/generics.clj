(ns java.lang.reflect.generics
  "Generic types, from the signatures of class files and of the JDK's classes. The JDK's members show erased types."
  (:require [java.lang.reflect.jdk-signatures :as jdk]
            [java.lang.reflect.nesting :as nesting]
            [java.lang.reflect.signatures :as signatures]
            [java.lang.reflect.type]
            [kiln.class :refer [defclass]])
  (:import (java.lang.annotation Annotation)
           (java.lang.reflect GenericArrayType ParameterizedType Type TypeVariable WildcardType)
           (java.util Arrays Objects)))

(defn- names [separator types] (apply str (interpose separator (map #(.getTypeName ^Type %) types))))

;; A library's own implementations of these interfaces are equal to these, and so must hash alike.

(defclass ^:final Parameterized [^Class raw owner ^objects arguments]
  ParameterizedType
  (getActualTypeArguments [_] (aclone arguments))
  (getRawType [_] raw)
  (getOwnerType [_] owner)
  (equals [_ other]
    (and (instance? ParameterizedType other)
         (let [^ParameterizedType other other]
           (and (= raw (.getRawType other)) (Objects/equals owner (.getOwnerType other))
                (Arrays/equals arguments ^objects (.getActualTypeArguments other))))))
  (hashCode [_] (bit-xor (Arrays/hashCode arguments) (Objects/hashCode owner) (.hashCode raw)))
  (toString [_]
    (str (if owner (str (.getTypeName ^Type owner) "$" (.getSimpleName raw)) (.getName raw))
         (when (seq arguments) (str "<" (names ", " arguments) ">")))))

(defclass ^:final GenericArray [^Type component]
  GenericArrayType
  (getGenericComponentType [_] component)
  (equals [_ other]
    (and (instance? GenericArrayType other) (.equals component (.getGenericComponentType ^GenericArrayType other))))
  (hashCode [_] (.hashCode component))
  (toString [_] (str (.getTypeName component) "[]")))

(defclass ^:final Wildcard [^objects upper ^objects lower]
  WildcardType
  (getUpperBounds [_] (aclone upper))
  (getLowerBounds [_] (aclone lower))
  (equals [_ other]
    (and (instance? WildcardType other)
         (Arrays/equals upper ^objects (.getUpperBounds ^WildcardType other))
         (Arrays/equals lower ^objects (.getLowerBounds ^WildcardType other))))
  (hashCode [_] (bit-xor (Arrays/hashCode upper) (Arrays/hashCode lower)))
  (toString [_]
    (cond (seq lower) (str "? super " (names " & " lower))
          (= Object (first upper)) "?"
          :else (str "? extends " (names " & " upper)))))

;; The bounds are delayed, as they may name the variable itself.
(defclass ^:final Variable [declaration ^String variable bounds]
  TypeVariable
  (getBounds [_] (into-array Type @bounds))
  (getGenericDeclaration [_] declaration)
  (getName [_] variable)
  (getDeclaredAnnotations [_] (make-array Annotation 0))
  (equals [_ other]
    (and (instance? Variable other)
         (= declaration (.getGenericDeclaration ^Variable other))
         (= variable (.getName ^Variable other))))
  (hashCode [_] (bit-xor (.hashCode ^Object declaration) (.hashCode variable)))
  (toString [_] variable))

(defn- jdk-signature [^Class type]
  (let [table (jdk/table), head (str "\n" (.getName type) " "), start (.indexOf table head)]
    (when-not (neg? start)
      (subs table (+ start (count head)) (.indexOf table "\n" (inc start))))))

(defn- signature [element]
  (some-> (if-let [known (nesting/details element)]
            (:signature known)
            (when (class? element) (jdk-signature element)))
          signatures/parse))

(declare type-parameters)

(defn- variable-named [scope variable]
  (when scope
    (or (some #(when (= variable (.getName ^Variable %)) %) (type-parameters scope))
        (recur (nesting/surrounding scope) variable))))

(defn- resolved [scope [kind a b c]]
  (let [inner #(resolved scope %)]
    (case kind
      :class (let [raw (nesting/class-named a)]
               (if (or b c)
                 (Parameterized. raw (if b (inner b) (nesting/declaring-class raw)) (into-array Type (map inner c)))
                 raw))
      :variable (or (variable-named scope a) (throw (TypeNotPresentException. a nil)))
      :array (let [component (inner a)]
               (if (class? component) (.arrayType ^Class component) (GenericArray. component)))
      :wildcard (Wildcard. (into-array Type [(if a (inner a) Object)]) (into-array Type (when b [(inner b)]))))))

(defn type-parameters [declaration]
  (into-array TypeVariable (for [[variable bounds] (:variables (signature declaration))]
                             (Variable. declaration variable (delay (mapv #(resolved declaration %) bounds))))))

(defn supertype
  "A direct supertype of the class, with the arguments that the class gives it."
  [type ^Class erased]
  (if-let [found (some #(when (= (.getName erased) (second %)) %) (:types (signature type)))]
    (resolved type found)
    erased))

(defn declared-type
  "The type of a field or the result of a method, or nil if it is not generic."
  [member scope]
  (some->> (signature member) :types first (resolved scope)))

(defn declared-types
  "The :parameters of a method or a constructor, or what it :throws."
  [executable part erased]
  (into-array Type (or (seq (map #(resolved executable %) (part (signature executable)))) erased)))
