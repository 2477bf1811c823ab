(ns java.beans.other-classes
  "Finding the properties of a bean from its getters and setters. Events and BeanInfo classes are not looked for."
  (:require [java.lang.reflect.annotations :refer [mark]]
            [kiln.class :refer [defclass defexception]])
  (:import (java.lang.reflect Method Modifier)
           (java.util HashMap)))

(defexception java.beans.IntrospectionException Exception [String])

(defclass java.beans.FeatureDescriptor [^:unsynchronized-mutable ^String label ^HashMap attributes]
  (new [_] (set! attributes (HashMap.)))
  (^String getName [_] label)
  (^String getDisplayName [_] label)
  (^void setName [_ ^String name] (set! label name))
  (getValue [_ ^String attribute] (.get attributes attribute))
  (^void setValue [_ ^String attribute value] (.put attributes attribute value)))

(defn- decapitalized [^String text]
  (if (or (empty? text) (re-find #"^\p{Lu}\p{Lu}" text))
    text
    (str (Character/toLowerCase (.charAt text 0)) (subs text 1))))

(defn- value-type [^Method method] (or (first (.getParameterTypes method)) (.getReturnType method)))

(defn- accessor
  "The property that a method reads or writes, and its prefix. Or nil."
  [^Method method]
  (when-let [[_ prefix property] (re-matches #"(get|is|set)(.+)" (.getName method))]
    (when (and (not (Modifier/isStatic (.getModifiers method)))
               (== (.getParameterCount method) (if (= "set" prefix) 1 0))
               (= (= "set" prefix) (= Void/TYPE (.getReturnType method)))
               (or (not= "is" prefix) (= Boolean/TYPE (.getReturnType method))))
      {:property (decapitalized property), :prefix prefix, :method method})))

(defn- reader-and-writer [accessors]
  (let [with-prefix (fn [prefix]
                      (sort-by #(.isBridge ^Method %) (map :method (filter #(= prefix (:prefix %)) accessors))))
        reader (first (mapcat with-prefix ["is" "get"]))]
    [reader (first (filter #(or (nil? reader) (.isAssignableFrom ^Class (value-type %) (value-type reader)))
                           (with-prefix "set")))]))

(defclass java.beans.PropertyDescriptor [^Method reader ^Method writer] :extends FeatureDescriptor
  (new [this ^String name ^Method reader ^Method writer]
    (when (empty? name) (throw (IntrospectionException. "bad property name")))
    (.setName this name)
    (when-let [values (some #(mark % "java.beans.Transient") [reader writer])]
      (.setValue this "transient" (== 1 (get values "value" 1)))))
  (new [this ^String name ^Class bean]
    (let [[found-reader found-writer] (reader-and-writer (filter #(= (decapitalized name) (:property %))
                                                                 (keep accessor (.getMethods bean))))]
      (when-not (and found-reader found-writer) (throw (IntrospectionException. (str "Method not found for " name))))
      (.setName this name)
      (set! reader found-reader)
      (set! writer found-writer)))
  (^Method getReadMethod [_] reader)
  (^Method getWriteMethod [_] writer)
  (^Class getPropertyType [_] (some-> (or reader writer) value-type)))

(defclass ^:interface java.beans.BeanInfo []
  (^:abstract ^PropertyDescriptor/1 getPropertyDescriptors [_]))

(defclass java.beans.Introspector []
  (^:private new [_])
  (^:static ^String decapitalize [^String name] (decapitalized name))
  (^:static ^BeanInfo getBeanInfo [^Class bean ^Class stop]
    (when (and stop (not (.isAssignableFrom stop bean)))
      (throw (IntrospectionException. (str (.getName stop) " not superclass of " (.getName bean)))))
    (let [methods (remove #(and stop (.isAssignableFrom (.getDeclaringClass ^Method %) stop)) (.getMethods bean))
          properties (for [[^String property accessors] (sort-by key (group-by :property (keep accessor methods)))
                           :let [[^Method reader ^Method writer] (reader-and-writer accessors)]]
                       (PropertyDescriptor. property reader writer))]
      (reify BeanInfo (getPropertyDescriptors [_] (into-array PropertyDescriptor properties)))))
  (^:static ^BeanInfo getBeanInfo [^Class bean] (Introspector/getBeanInfo bean nil)))
