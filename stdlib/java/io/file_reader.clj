(ns java.io.file-reader
  "A FileReader on a descriptor."
  (:require [java.io.file-descriptor :refer [stream-on]]
            [kiln.class :refer [extend-class]])
  (:import (java.io FileDescriptor FileReader)
           (kiln.lang OpenFiles)))

(extend-class FileReader
  (new [^FileDescriptor descriptor] (OpenFiles/reader (stream-on descriptor false))))
