(ns java.nio.file.spi.file-type-detector
  "What a program extends to guess content types in its own way."
  (:require [kiln.class :refer [defclass]]))

(defclass ^:abstract java.nio.file.spi.FileTypeDetector []
  (^:abstract ^String probeContentType [this ^java.nio.file.Path path]))
