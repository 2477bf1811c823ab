(ns java.util.jar.attributes
  "A section of a manifest."
  (:require [kiln.class :refer [defclass]])
  (:import (java.util LinkedHashMap Locale Map)))

(defn- name-character? [character]
  (or (= \- character) (= \_ character) (and (< (int character) 128) (Character/isLetterOrDigit (char character)))))

(defclass java.util.jar.Attributes$Name [^String text ^String folded]
  (new [_ ^String text]
    (when-not (and (<= 1 (.length text) 70) (every? name-character? text)) (throw (IllegalArgumentException. text)))
    (set! folded (.toLowerCase text Locale/ROOT)))
  (def ^Attributes$Name MANIFEST_VERSION (Attributes$Name. "Manifest-Version"))
  (def ^Attributes$Name SIGNATURE_VERSION (Attributes$Name. "Signature-Version"))
  (def ^Attributes$Name CONTENT_TYPE (Attributes$Name. "Content-Type"))
  (def ^Attributes$Name CLASS_PATH (Attributes$Name. "Class-Path"))
  (def ^Attributes$Name MAIN_CLASS (Attributes$Name. "Main-Class"))
  (def ^Attributes$Name SEALED (Attributes$Name. "Sealed"))
  (def ^Attributes$Name EXTENSION_LIST (Attributes$Name. "Extension-List"))
  (def ^Attributes$Name EXTENSION_NAME (Attributes$Name. "Extension-Name"))
  (def ^Attributes$Name EXTENSION_INSTALLATION (Attributes$Name. "Extension-Installation"))
  (def ^Attributes$Name IMPLEMENTATION_TITLE (Attributes$Name. "Implementation-Title"))
  (def ^Attributes$Name IMPLEMENTATION_VERSION (Attributes$Name. "Implementation-Version"))
  (def ^Attributes$Name IMPLEMENTATION_VENDOR (Attributes$Name. "Implementation-Vendor"))
  (def ^Attributes$Name IMPLEMENTATION_VENDOR_ID (Attributes$Name. "Implementation-Vendor-Id"))
  (def ^Attributes$Name IMPLEMENTATION_URL (Attributes$Name. "Implementation-URL"))
  (def ^Attributes$Name SPECIFICATION_TITLE (Attributes$Name. "Specification-Title"))
  (def ^Attributes$Name SPECIFICATION_VERSION (Attributes$Name. "Specification-Version"))
  (def ^Attributes$Name SPECIFICATION_VENDOR (Attributes$Name. "Specification-Vendor"))
  (def ^Attributes$Name MULTI_RELEASE (Attributes$Name. "Multi-Release"))

  (equals [_ other] (and (instance? Attributes$Name other) (= folded (.-folded ^Attributes$Name other))))
  (hashCode [_] (.hashCode folded))
  (toString [_] text))

(defclass java.util.jar.Attributes [^LinkedHashMap table]
  Map Cloneable
  (new [_] (this/new 16))
  (new [_ ^int size] (set! table (LinkedHashMap. size)))
  (new [_ ^Attributes other] (set! table (LinkedHashMap. ^Map other)))

  (^String getValue [this ^String name] (.get this (Attributes$Name. name)))
  (^String getValue [this ^Attributes$Name name] (.get this name))
  (^String putValue [this ^String name ^String value] (.put this (Attributes$Name. name) value))

  (get [_ name] (.get table name))
  (put [_ name value] (.put table (cast Attributes$Name name) (cast String value)))
  (putAll [this other]
    (when-not (instance? Attributes other) (throw (ClassCastException.)))
    (doseq [[name value] other] (.put this name value)))
  (remove [_ name] (.remove table name))
  (clear [_] (.clear table))
  (containsKey [_ name] (.containsKey table name))
  (containsValue [_ value] (.containsValue table value))
  (size [_] (.size table))
  (isEmpty [_] (.isEmpty table))
  (keySet [_] (.keySet table))
  (values [_] (.values table))
  (entrySet [_] (.entrySet table))

  (clone [this] (Attributes. this))
  (equals [_ other] (.equals table other))
  (hashCode [_] (.hashCode table)))
