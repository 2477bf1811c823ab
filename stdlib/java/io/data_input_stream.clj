(ns java.io.data-input-stream
  "The member of DataInputStream that is not in C++."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.io ByteArrayInputStream DataInput DataInputStream)))

(extend-class DataInputStream
  (^:static ^String readUTF [^DataInput in]
    (let [size (.readUnsignedShort in), coded (byte-array (+ 2 size))]
      (aset coded 0 (unchecked-byte (bit-shift-right size 8)))
      (aset coded 1 (unchecked-byte size))
      (.readFully in coded 2 size)
      (.readUTF (DataInputStream. (ByteArrayInputStream. coded))))))
