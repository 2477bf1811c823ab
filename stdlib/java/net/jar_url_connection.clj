(ns java.net.jar-url-connection
  (:require [kiln.class :refer [defclass]])
  (:import (java.net MalformedURLException URL URLConnection URLDecoder)
           (java.nio.charset StandardCharsets)
           (java.util.jar Attributes JarEntry JarFile Manifest)))

(defn archive-and-entry
  "The URL of a jar: URL's archive, and the name of its entry or nil."
  [^URL url]
  (let [spec (.getFile url), mark (.indexOf spec "!/")]
    (when (neg? mark) (throw (MalformedURLException. (str "no !/ found in url spec:" spec))))
    [(URL. (subs spec 0 mark))
     (not-empty (URLDecoder/decode (.replace (subs spec (+ mark 2)) "+" "%2B") StandardCharsets/UTF_8))]))

(defclass ^:abstract java.net.JarURLConnection [^URL archive ^String entry]
  :extends URLConnection
  (new [_ ^URL given]
    (super/new given)
    (let [[location label] (archive-and-entry given)]
      (set! archive location)
      (set! entry label)))
  (^URL getJarFileURL [_] archive)
  (^String getEntryName [_] entry)
  (^:abstract ^JarFile getJarFile [_])
  (^JarEntry getJarEntry [this] (when entry (.getJarEntry (.getJarFile this) entry)))
  (^Manifest getManifest [this] (.getManifest (.getJarFile this)))
  (^Attributes getAttributes [this] (some-> (.getJarEntry this) .getAttributes))
  (^Attributes getMainAttributes [this] (some-> (.getManifest this) .getMainAttributes)))
