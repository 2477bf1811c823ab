(ns java.net.url-class-loader
  "A loader of the resources in folders and jars. Their classes cannot be loaded, as the program is already compiled."
  (:require [java.lang.class-loader]
            [java.net.url]
            [java.util.collections]
            [kiln.class :refer [defclass]])
  (:import (java.io Closeable File IOException)
           (java.net URI URL URLDecoder)
           (java.util Collections Enumeration Objects)))

(defn- exists? [^URL url]
  (if (= "file" (.getProtocol url))
    (.exists (File. (URLDecoder/decode (.replace (.getPath url) "+" "%2B") "UTF-8")))
    (try (.close (.openStream url)) true
         (catch IOException _ false))))

(defn- resource-in [^URL root ^String name]
  (when-not (or (.startsWith name "/") (.contains (str "/" name "/") "/../"))
    (let [path (subs (.toASCIIString (URI. nil nil (str "/" name) nil)) 1)
          url (URL. (if (.endsWith (.getPath root) "/") (str root path) (str "jar:" root "!/" path)))]
      (when (exists? url) url))))

(defn- found [roots name] (keep #(resource-in % name) roots))

(defclass java.net.URLClassLoader [^:volatile-mutable roots ^:volatile-mutable ^boolean closed] :extends ClassLoader
  Closeable
  (new [_ ^URL/1 urls] (this/new nil urls (ClassLoader/getSystemClassLoader)))
  (new [_ ^URL/1 urls ^ClassLoader parent] (this/new nil urls parent))
  (new [_ ^String name ^URL/1 urls ^ClassLoader parent]
    (super/new name parent)
    (set! roots (into [] (map #(Objects/requireNonNull %)) (Objects/requireNonNull urls))))
  (^:static ^URLClassLoader newInstance [^URL/1 urls] (URLClassLoader. urls))
  (^:static ^URLClassLoader newInstance [^URL/1 urls ^ClassLoader parent] (URLClassLoader. urls parent))

  (^URL/1 getURLs [_] (into-array URL roots))
  (^void addURL [this ^URL url] (locking this (when (and url (not-any? #{url} roots)) (set! roots (conj roots url)))))
  (close [_] (set! closed true))

  (^URL findResource [_ ^String name] (when-not closed (some #(resource-in % name) roots)))
  (^Enumeration findResources [_ ^String name] (Collections/enumeration (vec (when-not closed (found roots name)))))
  (^Class findClass [this ^String name]
    (throw (if-let [url (.findResource this (str (.replace name \. \/) ".class"))]
             (NoClassDefFoundError. (str "Kiln cannot load " url " as the program runs. List its jar in a clj_import."))
             (ClassNotFoundException. name)))))
