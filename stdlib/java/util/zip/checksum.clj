(ns java.util.zip.checksum
  "The default methods of Checksum."
  (:require [java.util.zip.bytes :refer [consume-buffer]]
            [kiln.class :refer [extend-class]])
  (:import (java.nio ByteBuffer)
           (java.util.zip Checksum)))

(extend-class Checksum
  (^void update [this ^bytes array] (.update this array 0 (alength array)))
  (^void update [this ^ByteBuffer buffer]
    (consume-buffer buffer (fn [^bytes array offset length] (.update this array (int offset) (int length))))))
