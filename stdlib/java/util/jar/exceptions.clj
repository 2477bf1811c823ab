(ns java.util.jar.exceptions
  "The exception of java.util.jar."
  (:require [kiln.class :refer [defexception]]))

(defexception java.util.jar.JarException java.util.zip.ZipException [] [String])
