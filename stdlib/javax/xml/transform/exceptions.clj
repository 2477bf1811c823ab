(ns javax.xml.transform.exceptions
  (:require [kiln.class :refer [defclass defexception]]))

(defexception javax.xml.transform.TransformerException Exception [String] [Throwable] [String Throwable]
  (^Throwable getException [this] (.getCause this)))

(defclass javax.xml.transform.TransformerConfigurationException [] :extends TransformerException
  (new [_] (super/new "Configuration Error"))
  (new [_ ^String message] (super/new message))
  (new [_ ^Throwable cause] (super/new cause))
  (new [_ ^String message ^Throwable cause] (super/new message cause)))
