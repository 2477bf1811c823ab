(ns javax.xml.parsers.document-builder
  (:require [javax.xml.dom.nodes]
            [javax.xml.dom.reading :refer [read-document]]
            [javax.xml.parsers.sax-reader :as sax]
            [kiln.class :refer [defclass]])
  (:import (java.io File InputStream)
           (javax.xml.dom.nodes DocumentNode Implementation)
           (org.w3c.dom DOMImplementation Document)
           (org.xml.sax EntityResolver ErrorHandler InputSource)))

(defn- given [source what] (or source (throw (IllegalArgumentException. (str what " cannot be null")))))

(defclass javax.xml.parsers.DocumentBuilder [options ^:unsynchronized-mutable errors]
  (^:private new [_ options])
  (^void reset [_] (set! errors nil))
  (^void setErrorHandler [_ ^ErrorHandler handler] (set! errors handler))
  ;; A resolver is asked only for external entities and DTDs, which are never read.
  (^void setEntityResolver [_ ^EntityResolver _])
  (^boolean isNamespaceAware [_] (boolean (get-in options [:features sax/namespaces-feature])))
  (^boolean isValidating [_] false)
  (^boolean isXIncludeAware [_] false)
  (^DOMImplementation getDOMImplementation [_] (Implementation.))
  (^Document newDocument [_] (DocumentNode.))
  (^Document parse [_ ^InputSource source] (read-document (given source "InputSource") (assoc options :errors errors)))
  (^Document parse [this ^InputStream in] (.parse this in nil))
  (^Document parse [this ^InputStream in ^String system-id]
    (.parse this (doto (InputSource. ^InputStream (given in "InputStream")) (.setSystemId system-id))))
  (^Document parse [this ^String uri] (.parse this (InputSource. ^String (given uri "URI"))))
  (^Document parse [this ^File file] (.parse this (str (.toURI ^File (given file "File"))))))

(defn new-builder ^DocumentBuilder [options] (DocumentBuilder. options))
