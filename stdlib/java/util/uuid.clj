(ns java.util.uuid
  (:require [kiln.class :refer [extend-class]])
  (:import (java.nio ByteBuffer)
           (java.util UUID)
           (kiln.lang Digest)))

(extend-class UUID
  ;; Version 3, variant 2.
  (^:static ^UUID nameUUIDFromBytes [^bytes name]
    (let [hash (ByteBuffer/wrap (.squeeze (doto (Digest. "MD5") (.absorb name 0 (alength name)))))]
      (UUID. (bit-or (bit-and-not (.getLong hash 0) 0xF000) 0x3000)
             (bit-or (bit-clear (.getLong hash 8) 62) Long/MIN_VALUE)))))
