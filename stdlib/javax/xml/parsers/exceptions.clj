(ns javax.xml.parsers.exceptions
  (:require [kiln.class :refer [defexception]]))

(defexception javax.xml.parsers.ParserConfigurationException Exception [] [String])
