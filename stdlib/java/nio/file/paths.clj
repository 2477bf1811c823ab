(ns java.nio.file.paths
  "The older name of Path/of."
  (:require [java.nio.file.path]
            [kiln.class :refer [defclass]])
  (:import (java.net URI)
           (java.nio.file Path)))

(defclass ^:final java.nio.file.Paths []
  (^:private new [_])
  (^:static ^Path get [^String start ^String/1 more] (Path/of start more))
  (^:static ^Path get [^URI uri] (Path/of uri)))
