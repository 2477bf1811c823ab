(ns java.io.file-writer
  "A FileWriter on a descriptor."
  (:require [java.io.file-descriptor :refer [stream-on]]
            [kiln.class :refer [extend-class]])
  (:import (java.io FileDescriptor FileWriter)
           (kiln.lang OpenFiles)))

(extend-class FileWriter
  (new [^FileDescriptor descriptor] (OpenFiles/writer (stream-on descriptor true))))
