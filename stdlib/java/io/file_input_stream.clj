(ns java.io.file-input-stream
  "The channel and the descriptor of a FileInputStream."
  (:require [java.io.file-descriptor :refer [descriptor-of stream-on]]
            [java.nio.channels.descriptor-channel :refer [channel-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.io FileDescriptor FileInputStream)
           (java.nio.channels FileChannel)))

(extend-class FileInputStream
  (new [^FileDescriptor descriptor] (stream-on descriptor false))
  (^FileDescriptor getFD [this] (descriptor-of this))
  (^FileChannel getChannel [this] (channel-of this true false)))
