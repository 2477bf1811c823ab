(ns java.lang.class-loader
  "The members of ClassLoader that are not in C++, and what its subclasses inherit. The program's own loader has all
  its classes, and one resource of each name. Any other can add resources, but no classes."
  (:require [java.util.collection]
            [java.util.collections]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io IOException InputStream)
           (java.net URL)
           (java.util Collections Enumeration List)
           (java.util.stream Stream)))

(defn- found ^List [^ClassLoader loader ^String name] (if-let [url (.getResource loader name)] [url] []))

(extend-class ClassLoader
  (^String getName [_] "app")
  (^Enumeration getResources [this ^String name] (Collections/enumeration (found this name)))
  (^Stream resources [this ^String name] (.stream (Collections/list (.getResources this name))))
  (^:static ^boolean registerAsParallelCapable [] true)
  (^:static ^Enumeration getSystemResources [^String name] (.getResources (ClassLoader/getSystemClassLoader) name))
  (^:static ^InputStream getSystemResourceAsStream [^String name]
    (.getResourceAsStream (ClassLoader/getSystemClassLoader) name)))

(defn- inherited-class
  "What the parent has, or nil. A loader without one has the JDK's classes."
  [^ClassLoader parent ^String name]
  (try (cond parent (.loadClass parent name)
             (re-find #"^javax?\." name) (.loadClass (ClassLoader/getSystemClassLoader) name))
       (catch ClassNotFoundException _ nil)))

(defclass ^:abstract java.lang.ClassLoader [^String label ^ClassLoader parent]
  (new [_] (this/new nil (ClassLoader/getSystemClassLoader)))
  (new [_ ^ClassLoader parent])
  (new [_ ^String label ^ClassLoader parent])
  (^String getName [_] label)
  (^ClassLoader getParent [_] parent)

  (^Class findClass [_ ^String name] (throw (ClassNotFoundException. name)))
  (^Class loadClass [this ^String name] (or (inherited-class parent name) (.findClass this name)))

  (^URL findResource [_ ^String _name] nil)
  (^Enumeration findResources [_ ^String _name] (Collections/emptyEnumeration))
  (^URL getResource [this ^String name] (or (some-> parent (.getResource name)) (.findResource this name)))
  (^Enumeration getResources [this ^String name]
    (Collections/enumeration
     (into (vec (some-> parent (.getResources name) enumeration-seq)) (enumeration-seq (.findResources this name)))))
  (^InputStream getResourceAsStream [this ^String name]
    (try (some-> (.getResource this name) .openStream)
         (catch IOException _ nil))))

(defclass ^:final Platform [] :extends ClassLoader
  (new [_] (super/new "platform" nil))
  (def ^ClassLoader LOADER (Platform.)))

(extend-class ClassLoader
  (^ClassLoader getParent [_] Platform/LOADER)
  (^:static ^ClassLoader getPlatformClassLoader [] Platform/LOADER))
