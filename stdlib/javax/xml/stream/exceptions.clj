(ns javax.xml.stream.exceptions
  (:require [kiln.class :refer [defclass]])
  (:import (javax.xml.stream Location)))

(defclass javax.xml.stream.XMLStreamException [^Location place] :extends Exception
  (new [_])
  (new [_ ^String message] (super/new message))
  (new [_ ^Throwable cause] (super/new cause))
  (new [_ ^String message ^Throwable cause] (super/new message cause))
  (new [_ ^String message ^Location place] (this/new message place nil))
  (new [_ ^String message ^Location place ^Throwable cause]
    (super/new (str "ParseError at [row,col]:[" (.getLineNumber place) "," (.getColumnNumber place) "]\nMessage: " message)
               cause))
  (^Location getLocation [_] place)
  (^Throwable getNestedException [this] (.getCause this)))
