(ns javax.xml.namespace.q-name
  (:require [kiln.class :refer [defclass]]))

(defn- reject [^String reason] (throw (IllegalArgumentException. reason)))

(defclass javax.xml.namespace.QName [^String uri ^String local ^String prefix]
  java.io.Serializable
  (new [_ ^String local] (this/new "" local ""))
  (new [_ ^String uri ^String local] (this/new uri local ""))
  (new [_ ^String given ^String local ^String prefix]
    (when-not local (reject "The local part of a QName cannot be null"))
    (when-not prefix (reject "The prefix of a QName cannot be null"))
    (set! uri (or given "")))
  (^:static ^QName valueOf [^String text]
    (if-let [[_ uri local] (some->> text (re-matches #"(?s)(?:\{([^}]+)\}|(?!\{))(.*)"))]
      (QName. uri local)
      (reject (str "Cannot make a QName of " (pr-str text)))))
  (^String getNamespaceURI [_] uri)
  (^String getLocalPart [_] local)
  (^String getPrefix [_] prefix)
  (equals [_ other]
    (and (instance? QName other) (= local (.getLocalPart ^QName other)) (= uri (.getNamespaceURI ^QName other))))
  (hashCode [_] (bit-xor (.hashCode uri) (.hashCode local)))
  (toString [_] (if (.isEmpty uri) local (str "{" uri "}" local))))
