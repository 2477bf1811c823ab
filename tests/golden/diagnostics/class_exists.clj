(ns diagnostics.class-exists
  (:require [kiln.class :refer [defclass]]))

(defclass java.util.Optional [content])
