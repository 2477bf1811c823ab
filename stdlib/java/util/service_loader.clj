(ns java.util.service-loader
  (:require [java.lang.class-loader]
            [java.util.optional]
            [kiln.class :refer [defclass]])
  (:import (java.lang.reflect InvocationTargetException)
           (java.util Iterator Objects Optional ServiceConfigurationError)))

(defn- provider-names [^Class service]
  (distinct (for [url (enumeration-seq (ClassLoader/getSystemResources (str "META-INF/services/" (.getName service))))
                  line (re-seq #"[^\r\n]+" (slurp url))
                  :let [provider (.trim ^String (re-find #"[^#]*" line))]
                  :when (seq provider)]
              provider)))

(defn- instantiate [^Class service ^String provider]
  (let [fail (fn [problem ^Throwable cause]
               (throw (ServiceConfigurationError. (str (.getName service) ": " problem) cause)))
        ^Class found (try
                       (Class/forName provider false nil)
                       (catch ClassNotFoundException _
                         (fail (str "Provider " provider " not found. List it in the `classes` of its clj_import.") nil)))]
    (when-not (.isAssignableFrom service found)
      (fail (str provider " not a subtype") nil))
    (try
      (.newInstance (.getConstructor found (make-array Class 0)) (object-array 0))
      (catch InvocationTargetException thrown
        (fail (str "Provider " provider " could not be instantiated") (.getCause thrown)))
      (catch java.lang.ReflectiveOperationException thrown
        (fail (str provider " Unable to get public no-arg constructor") thrown)))))

(defn- providers
  "A delay for each, since one that fails must not hide the next."
  [service]
  (mapv #(delay (instantiate service %)) (provider-names service)))

(defclass ^:final java.util.ServiceLoader$Cursor [^Iterator delays]
  Iterator
  (hasNext [_] (.hasNext delays))
  (next [_] @(.next delays)))

;; A program has one class loader, so it does not matter which is given. Only the constructor names `providers`, which
;; needs reflection: a program that finds classes by name links their methods.
(defclass ^:final java.util.ServiceLoader [^Class service search ^:volatile-mutable found]
  Iterable
  (^:private new [this ^Class service]
    (let [wanted (Objects/requireNonNull service)]
      (set! search #(delay (providers wanted))))
    (.reload this))
  (^:static ^ServiceLoader load [^Class service] (ServiceLoader. service))
  (^:static ^ServiceLoader load [^Class service ^ClassLoader _] (ServiceLoader. service))
  (^void reload [_] (set! found (search)))
  (iterator [_] (ServiceLoader$Cursor. (.iterator ^Iterable @found)))
  (^Optional findFirst [_] (Optional/ofNullable (some-> (first @found) deref)))
  (toString [_] (str "java.util.ServiceLoader[" (.getName service) "]")))
