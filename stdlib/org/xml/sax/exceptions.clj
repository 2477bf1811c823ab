(ns org.xml.sax.exceptions
  (:require [kiln.class :refer [defclass defexception]])
  (:import (org.xml.sax Locator)))

(defclass org.xml.sax.SAXException [] :extends Exception
  (new [_])
  (new [_ ^String message] (super/new message))
  (new [_ ^Exception cause] (super/new ^Throwable cause))
  (new [_ ^String message ^Exception cause] (super/new (or message (ex-message cause)) cause))
  (^Exception getException [this] (when (instance? Exception (.getCause this)) (.getCause this))))

(defexception org.xml.sax.SAXNotRecognizedException SAXException [] [String])
(defexception org.xml.sax.SAXNotSupportedException SAXException [] [String])

(defclass org.xml.sax.SAXParseException [^String public-id ^String system-id ^int line ^int column] :extends SAXException
  (new [_ ^String message ^Locator at] (this/new message at nil))
  (new [_ ^String message ^Locator at ^Exception cause]
    (this/new message (some-> at .getPublicId) (some-> at .getSystemId)
              (int (if at (.getLineNumber at) -1)) (int (if at (.getColumnNumber at) -1)) cause))
  (new [_ ^String message ^String public-id ^String system-id ^int line ^int column]
    (this/new message public-id system-id line column nil))
  (new [_ ^String message ^String public-id ^String system-id ^int line ^int column ^Exception cause]
    (super/new message cause))
  (^String getPublicId [_] public-id)
  (^String getSystemId [_] system-id)
  (^int getLineNumber [_] line)
  (^int getColumnNumber [_] column)
  (toString [this]
    (apply str (.getName (class this))
           (concat (for [[label value] [["publicId" public-id] ["systemId" system-id] ["lineNumber" line] ["columnNumber" column]]
                         :when (and value (not= value -1))]
                     (str "; " label ": " value))
                   (some->> (.getMessage this) (vector "; "))))))
