(ns java.lang.reflect.annotations
  "Makes annotations of what class files say. As on the JVM, each is a proxy, and those of a missing class are
  left out."
  (:require [java.lang.reflect.nesting :as nesting]
            [java.lang.reflect.proxy :refer [boxed-as new-proxy]]
            [java.util.objects])
  (:import (java.lang.annotation Annotation IncompleteAnnotationException)
           (java.lang.reflect Array InvocationHandler Method Modifier)
           (java.util Arrays Objects)
           (kiln.lang ClassFiles)))

(declare annotation)

(defn element-value [^Class type written]
  (cond (.isArray type) (let [component (.getComponentType type), array (Array/newInstance component (count written))]
                          (dorun (map-indexed #(Array/set array %1 (element-value component %2)) written))
                          array)
        (= String type) written
        (= Class type) (nesting/class-named written)
        (= Boolean/TYPE type) (not (zero? written))
        (= Character/TYPE type) (char written)
        (#{Float/TYPE Double/TYPE} type) (boxed-as type (Double/longBitsToDouble written))
        (.isPrimitive type) (boxed-as type written)
        (.isInterface type) (annotation written)
        :else (or (some #(when (= written (.name ^Enum %)) %) (kiln.lang.Enums/definedConstants type))
                  (throw (EnumConstantNotPresentException. type written)))))

(defn- elements [^Class type] (filter #(Modifier/isAbstract (.getModifiers ^Method %)) (.getDeclaredMethods type)))

(defn- value-of [^Method element values]
  (if-some [written (get values (.getName element) (:default (nesting/details element)))]
    (element-value (.getReturnType element) written)
    (throw (IncompleteAnnotationException. (.getDeclaringClass element) (.getName element)))))

(defn- value-text [value]
  (cond (.isArray (class value)) (str "{" (apply str (interpose ", " (map value-text value))) "}")
        (string? value) (pr-str value)
        (char? value) (str \' value \')
        (class? value) (str (.getCanonicalName ^Class value) ".class")
        (instance? Long value) (str value \L)
        (instance? Float value) (str value \f)
        (instance? Enum value) (.name ^Enum value)
        :else (str value)))

(defn- text [^Class type values]
  (let [all (elements type), lone? (= ["value"] (map #(.getName ^Method %) all))
        parts (for [^Method each all]
                (str (when-not lone? (str (.getName each) "=")) (value-text (value-of each values))))]
    (str "@" (.getCanonicalName type) "(" (apply str (interpose ", " parts)) ")")))

(defn- hash-code [type values]
  ;; That of an array of one item is 31 more than the item's, which may be any array.
  (let [of-value #(- (Arrays/deepHashCode (object-array [%])) 31)]
    (unchecked-int (reduce + (for [^Method each (elements type)]
                               (bit-xor (* 127 (.hashCode (.getName each))) (of-value (value-of each values))))))))

(defn- same? [type values other]
  (and (instance? type other)
       (every? #(Objects/deepEquals (value-of % values) (.invoke ^Method % other (object-array 0))) (elements type))))

(defn annotation [[class-name values]]
  (let [type (nesting/class-named class-name)]
    (when-not (ClassFiles/isStandIn type)
      (new-proxy [type] (reify InvocationHandler
                          (invoke [_ _ method arguments]
                            (if (= type (.getDeclaringClass method))
                              (value-of method values)
                              (case (.getName method)
                                "annotationType" type
                                "toString" (text type values)
                                "hashCode" (hash-code type values)
                                "equals" (same? type values (first arguments))))))))))

(defn annotations [written] (into-array Annotation (keep annotation written)))

(defn mark
  "The values of the element's annotation whose class has this name, which need not be in the program. Or nil."
  [element class-name]
  (some (fn [[type values]] (when (= class-name type) values)) (:annotations (nesting/details element))))
