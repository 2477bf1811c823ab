(ns java.io.file-output-stream
  "The channel and the descriptor of a FileOutputStream."
  (:require [java.io.file-descriptor :refer [descriptor-of stream-on]]
            [java.nio.channels.descriptor-channel :refer [channel-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.io FileDescriptor FileOutputStream)
           (java.nio.channels FileChannel)))

(extend-class FileOutputStream
  (new [^FileDescriptor descriptor] (stream-on descriptor true))
  (^FileDescriptor getFD [this] (descriptor-of this))
  (^FileChannel getChannel [this] (channel-of this false true)))
