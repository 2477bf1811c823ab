(ns java.nio.channels.file-channel
  "Opening a FileChannel. The class itself is defined beside FileLock."
  (:require [java.nio.channels.file-lock]
            [java.nio.file.file-system :refer [no-attributes option-set provider-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.nio.channels FileChannel)
           (java.nio.file OpenOption Path)
           (java.nio.file.attribute FileAttribute)
           (java.util Set)))

(extend-class FileChannel
  (^:static ^FileChannel open [^Path path ^Set options ^FileAttribute/1 attributes]
    (.newFileChannel (provider-of path) path options attributes))
  (^:static ^FileChannel open [^Path path ^OpenOption/1 options]
    (FileChannel/open path (option-set options) (no-attributes))))
