(ns java.lang.class-loader
  "The members of ClassLoader that are not in C++. A program has one loader, and one resource of each name."
  (:require [java.util.collection]
            [java.util.collections]
            [kiln.class :refer [extend-class]])
  (:import (java.io InputStream)
           (java.util Collections Enumeration List)
           (java.util.stream Stream)))

(defn- found ^List [^ClassLoader loader ^String name] (if-let [url (.getResource loader name)] [url] []))

(extend-class ClassLoader
  (^String getName [_] "app")
  (^ClassLoader getParent [_] nil)
  (^Enumeration getResources [this ^String name] (Collections/enumeration (found this name)))
  (^Stream resources [this ^String name] (.stream (found this name)))
  (^:static ^Enumeration getSystemResources [^String name] (.getResources (ClassLoader/getSystemClassLoader) name))
  (^:static ^InputStream getSystemResourceAsStream [^String name]
    (.getResourceAsStream (ClassLoader/getSystemClassLoader) name)))
