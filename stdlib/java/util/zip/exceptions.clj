(ns java.util.zip.exceptions
  "The exceptions of java.util.zip."
  (:require [kiln.class :refer [defexception]]))

(defexception java.util.zip.DataFormatException Exception [] [String])
(defexception java.util.zip.ZipException java.io.IOException [] [String])
