(ns javax.xml.parsers.sax-parser-factory
  (:require [javax.xml.parsers.sax-parser :refer [new-parser]]
            [javax.xml.parsers.sax-reader :as sax :refer [refuse-if]]
            [kiln.class :refer [defclass]])
  (:import (javax.xml.parsers SAXParser)))

(defclass javax.xml.parsers.SAXParserFactory [^:unsynchronized-mutable features]
  (^:private new [_ features])
  (^:static ^SAXParserFactory newInstance [] (SAXParserFactory. sax/default-features))
  (^:static ^SAXParserFactory newDefaultInstance [] (SAXParserFactory/newInstance))
  (^:static ^SAXParserFactory newNSInstance [] (doto (SAXParserFactory/newInstance) (.setNamespaceAware true)))
  (^:static ^SAXParserFactory newDefaultNSInstance [] (SAXParserFactory/newNSInstance))
  (^SAXParser newSAXParser [_] (new-parser features))
  (^boolean getFeature [_ ^String feature] (boolean (sax/feature features feature)))
  (^void setFeature [_ ^String feature ^boolean on?] (set! features (sax/with-feature features feature on?)))
  (^boolean isNamespaceAware [this] (.getFeature this sax/namespaces-feature))
  (^void setNamespaceAware [this ^boolean on?] (.setFeature this sax/namespaces-feature on?))
  (^boolean isValidating [_] false)
  (^void setValidating [_ ^boolean on?] (refuse-if on? "validation"))
  (^boolean isXIncludeAware [_] false)
  (^void setXIncludeAware [_ ^boolean on?] (refuse-if on? "XInclude")))
