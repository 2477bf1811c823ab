(ns java.nio.channels.asynchronous-file-channel
  "Opening an AsynchronousFileChannel. The class itself is defined beside FileLock."
  (:require [java.nio.channels.file-lock]
            [java.nio.file.file-system :refer [no-attributes option-set provider-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.nio.channels AsynchronousFileChannel)
           (java.nio.file OpenOption Path)
           (java.nio.file.attribute FileAttribute)
           (java.util Set)
           (java.util.concurrent ExecutorService)))

(extend-class AsynchronousFileChannel
  (^:static ^AsynchronousFileChannel open
    [^Path path ^Set options ^ExecutorService executor ^FileAttribute/1 attributes]
    (.newAsynchronousFileChannel (provider-of path) path options executor attributes))
  (^:static ^AsynchronousFileChannel open [^Path path ^OpenOption/1 options]
    (AsynchronousFileChannel/open path (option-set options) nil (no-attributes))))
