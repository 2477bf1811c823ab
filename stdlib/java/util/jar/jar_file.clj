(ns java.util.jar.jar-file
  "Reading the entries of a jar in any order, also by the rules of a multi-release jar."
  (:require [java.lang.runtime]
            [java.util.collection]
            [java.util.jar.jar-entry :refer [attach manifest-name refuse-if-signature]]
            [java.util.zip.zip-file :refer [entry-names]]
            [kiln.class :refer [defclass]])
  (:import (java.io File InputStream)
           (java.lang Runtime$Version)
           (java.util Enumeration List)
           (java.util.jar Attributes$Name JarEntry Manifest)
           (java.util.stream Stream)
           (java.util.zip ZipEntry ZipFile)))

(def ^:private ^:const base-release "The last without multi-release jars." 8)
(def ^:private ^:const versions-folder "META-INF/versions/")

(defn- split-version
  "The release and the rest of a name below the folder of versions. The release is nil if it is no number."
  [^String name]
  (when (.startsWith name versions-folder)
    (let [[release rest-of-name] (.split (subs name (count versions-folder)) "/" 2)]
      [(when (seq rest-of-name) (parse-long release)) rest-of-name])))

;; The last three fields are delays.
(defclass java.util.jar.JarFile [^long release manifest signature-check releases] :extends ZipFile
  (def ^String MANIFEST_NAME "META-INF/MANIFEST.MF")
  (^:static ^Runtime$Version baseVersion [] (Runtime$Version/parse (str base-release)))
  (^:static ^Runtime$Version runtimeVersion [] (Runtime$Version/parse (str (.feature (Runtime/version)))))

  (new [_ ^String name] (this/new (File. name) true))
  (new [_ ^String name ^boolean verifies] (this/new (File. name) verifies))
  (new [_ ^File file] (this/new file true))
  (new [_ ^File file ^boolean verifies] (this/new file verifies ZipFile/OPEN_READ))
  (new [_ ^File file ^boolean verifies ^int mode] (this/new file verifies mode (JarFile/baseVersion)))
  (new [this ^File file ^boolean verifies ^int mode ^Runtime$Version version]
    (super/new file mode)
    (set! release (max base-release (.feature version)))
    (set! manifest (delay (.readManifest this)))
    (set! signature-check (delay (when verifies (run! refuse-if-signature (entry-names this)))))
    (set! releases (delay (->> (entry-names this)
                               (keep (comp first split-version))
                               (filter #(<= base-release % release))
                               (into (sorted-set-by >))))))

  (^:private readManifest [this]
    (when-let [name (last (filter #(.equalsIgnoreCase manifest-name %) (entry-names this)))]
      (with-open [in (super/.getInputStream this (ZipEntry. ^String name))] (Manifest. ^InputStream in))))
  (^Manifest getManifest [_] @manifest)
  (^:final ^boolean isMultiRelease [_]
    (Boolean/parseBoolean (some-> ^Manifest @manifest .getMainAttributes (.getValue Attributes$Name/MULTI_RELEASE))))
  (^:final ^Runtime$Version getVersion [this]
    (Runtime$Version/parse (str (if (.isMultiRelease this) release base-release))))

  (^:private ^JarEntry adopt [_ ^ZipEntry entry public-name]
    (when entry
      (attach (JarEntry. entry) #(some-> ^Manifest @manifest (.getAttributes (.getRealName ^JarEntry %))) public-name)))
  (^ZipEntry getEntry [this ^String name]
    (or (when (and (> release base-release) (not (.startsWith name "META-INF/")) (.isMultiRelease this))
          (some #(.adopt this (super/.getEntry this (str versions-folder % "/" name)) name) @releases))
        (.adopt this (super/.getEntry this name) nil)))
  (^JarEntry getJarEntry [this ^String name] (.getEntry this name))
  (^Enumeration entries [this]
    (let [entries (super/.entries this)]
      (reify Enumeration
        (hasMoreElements [_] (.hasMoreElements entries))
        (nextElement [_] (.adopt this (.nextElement entries) nil)))))
  (^Stream stream [this] (.map (super/.stream this) #(.adopt this % nil)))
  (^Stream versionedStream [this]
    (if (.isMultiRelease this)
      (let [public-name #(if-let [[number name] (split-version %)] (when (and number (<= number release)) name) %)]
        (.stream ^List (into [] (comp (keep public-name) (distinct) (keep #(.getJarEntry this %))) (entry-names this))))
      (.stream this)))
  (^InputStream getInputStream [this ^ZipEntry entry]
    @signature-check
    (super/.getInputStream this entry)))
