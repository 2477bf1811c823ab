(ns java.util.resource-bundle
  "Bundles come from the .properties files among the program's resources."
  (:require [clojure.java.io :as io]
            [clojure.string :as string]
            [java.util.collections]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io InputStream Reader StringReader)
           (java.nio.charset StandardCharsets)
           (java.util Collections Enumeration HashMap HashSet Locale Map MissingResourceException Objects Properties
                      Set)
           (java.util.concurrent ConcurrentHashMap)
           (kiln.lang Locales)))

(defn- candidates
  "The locales whose bundles a locale's bundle is made of, from the most particular on."
  [^Locale locale]
  (let [language (.getLanguage locale), country (.getCountry locale), variant (.getVariant locale)
        script (or (not-empty (.getScript locale))
                   (when (= "zh" language) (case country ("TW" "HK" "MO") "Hant", ("CN" "SG") "Hans", nil)))
        of-script (fn [script]
                    (for [[country variant] [[country variant] [country ""] ["" ""]]]
                      (Locales/make language script country variant "")))]
    (distinct (concat (some-> script of-script) (of-script "") [Locale/ROOT]))))

(defn- resource-name [^String base-name ^Locale locale]
  (let [parts (concat [(.getLanguage locale)] (remove empty? [(.getScript locale)])
                      [(.getCountry locale) (.getVariant locale)])]
    (str (string/join "_" (cons (.replace base-name \. \/) (reverse (drop-while empty? (reverse parts)))))
         ".properties")))

(defn- decoded
  "A file is in UTF-8 if it can be, and otherwise in Latin-1."
  ^Reader [^InputStream in]
  (let [bytes (.readAllBytes in), text (String. bytes StandardCharsets/UTF_8)]
    (StringReader. (if (java.util.Arrays/equals bytes (.getBytes text StandardCharsets/UTF_8))
                     text
                     (String. bytes StandardCharsets/ISO_8859_1)))))

(defclasses
  (defclass ^:abstract java.util.ResourceBundle [^:unsynchronized-mutable ^ResourceBundle inherited
                                                 ^:unsynchronized-mutable ^String base-name
                                                 ^:unsynchronized-mutable ^Locale own-locale]
    (def ^:private ^ConcurrentHashMap LOADED (ConcurrentHashMap.))
    (new [_])
    (^:private ^:static ^ResourceBundle chain [^String base-name ^Locale wanted]
      (reduce (fn [parent locale]
                (let [path (resource-name base-name locale)]
                  (or (.get ResourceBundle/LOADED path)
                      (when-let [url (io/resource path)]
                        (let [^ResourceBundle bundle (with-open [in (io/input-stream url)]
                                                       (PropertyResourceBundle. in))]
                          (.setParent bundle parent)
                          (set! (.-base-name bundle) base-name)
                          (set! (.-own-locale bundle) locale)
                          (or (.putIfAbsent ResourceBundle/LOADED path bundle) bundle)))
                      parent)))
              nil (reverse (candidates wanted))))
    (^:static ^ResourceBundle getBundle [^String base-name ^Locale locale]
      (let [found (ResourceBundle/chain base-name locale)]
        (or (when (and found (or (= Locale/ROOT locale) (not= Locale/ROOT (.getLocale found)))) found)
            (ResourceBundle/chain base-name (Locale/getDefault))
            (throw (MissingResourceException. (str "Can't find bundle for base name " base-name ", locale " locale)
                                              (str base-name "_" locale) "")))))
    (^:static ^ResourceBundle getBundle [^String base-name] (ResourceBundle/getBundle base-name (Locale/getDefault)))
    ;; A program has one class loader.
    (^:static ^ResourceBundle getBundle [^String base-name ^Locale locale ^ClassLoader loader]
      (Objects/requireNonNull loader)
      (ResourceBundle/getBundle base-name locale))
    (^:static ^void clearCache [] (.clear ResourceBundle/LOADED))
    (^:static ^void clearCache [^ClassLoader loader] (Objects/requireNonNull loader) (ResourceBundle/clearCache))

    (^:abstract handleGetObject [_ ^String k])
    (^:abstract ^Enumeration getKeys [_])
    (^Set handleKeySet [this]
      (HashSet. ^java.util.Collection (filterv #(some? (.handleGetObject this %)) (enumeration-seq (.getKeys this)))))
    (^void setParent [_ ^ResourceBundle parent] (set! inherited parent))
    (^String getBaseBundleName [_] base-name)
    (^Locale getLocale [_] own-locale)

    (^:private find [this ^String k]
      (if-some [value (.handleGetObject this k)] value (some-> inherited (.find k))))
    (getObject [this ^String k]
      (if-some [value (.find this (Objects/requireNonNull k))]
        value
        (let [class-name (.getName (.getClass this))]
          (throw (MissingResourceException. (str "Can't find resource for bundle " class-name ", key " k) class-name
                                            k)))))
    (^String getString [this ^String k] (.getObject this k))
    (^String/1 getStringArray [this ^String k] (.getObject this k))
    (^boolean containsKey [this ^String k] (some? (.find this (Objects/requireNonNull k))))
    (^Set keySet [this]
      (doto (HashSet.) (.addAll (.handleKeySet this)) (.addAll (if inherited (.keySet inherited) #{}))))
    (^:private ^Enumeration allKeys [this]
      (Collections/enumeration (distinct (concat (.handleKeySet this) (some-> inherited .getKeys enumeration-seq))))))

  (defclass java.util.PropertyResourceBundle [^Map entries] :extends ResourceBundle
    (new [_ ^Reader in] (set! entries (HashMap. ^Map (doto (Properties.) (.load in)))))
    (new [_ ^InputStream in] (this/new (decoded in)))
    (handleGetObject [_ ^String k] (.get entries (Objects/requireNonNull k)))
    (^Set handleKeySet [_] (.keySet entries))
    (^Enumeration getKeys [this] (.allKeys this)))

  (defclass ^:abstract java.util.ListResourceBundle [^:unsynchronized-mutable ^Map entries] :extends ResourceBundle
    (new [_])
    (^:abstract ^Object/2 getContents [_])
    (^:private ^Map table [this]
      (or entries (set! entries (HashMap. ^Map (into {} (map vec) (.getContents this))))))
    (handleGetObject [this ^String k] (.get (.table this) (Objects/requireNonNull k)))
    (^Set handleKeySet [this] (.keySet (.table this)))
    (^Enumeration getKeys [this] (.allKeys this))))
