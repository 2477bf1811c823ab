(ns javax.xml.parsers.sax-parser
  (:require [javax.xml.parsers.sax-reader :as sax]
            [kiln.class :refer [defclass]])
  (:import (java.io File InputStream)
           (javax.xml.parsers.sax_reader SaxReader)
           (org.xml.sax InputSource XMLReader)
           (org.xml.sax.helpers DefaultHandler)))

(defclass javax.xml.parsers.SAXParser [features ^:unsynchronized-mutable ^XMLReader reader]
  (^:private new [this features] (.reset this))
  (^void reset [_] (set! reader (SaxReader. features)))
  (^XMLReader getXMLReader [_] reader)
  (^boolean isNamespaceAware [_] (.getFeature reader sax/namespaces-feature))
  (^boolean isValidating [_] false)
  (^boolean isXIncludeAware [_] false)
  (^Object getProperty [_ ^String property] (.getProperty reader property))
  (^void setProperty [_ ^String property value] (.setProperty reader property value))
  (^void parse [_ ^InputSource source ^DefaultHandler handler]
    (when handler
      (doto reader (.setContentHandler handler) (.setErrorHandler handler)))
    (.parse reader source))
  (^void parse [this ^InputStream in ^DefaultHandler handler] (.parse this in handler nil))
  (^void parse [this ^InputStream in ^DefaultHandler handler ^String system-id]
    (when-not in (throw (IllegalArgumentException. "InputStream cannot be null")))
    (.parse this (doto (InputSource. in) (.setSystemId system-id)) handler))
  (^void parse [this ^String uri ^DefaultHandler handler] (.parse this (InputSource. uri) handler))
  (^void parse [this ^File file ^DefaultHandler handler] (.parse this (str (.toURI file)) handler)))

(defn new-parser ^SAXParser [features] (SAXParser. features))
