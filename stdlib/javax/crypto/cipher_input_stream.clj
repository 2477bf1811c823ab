(ns javax.crypto.cipher-input-stream
  (:require [kiln.class :refer [defclass]])
  (:import (java.io FilterInputStream IOException InputStream)
           (java.security GeneralSecurityException)
           (java.util Objects)
           (javax.crypto Cipher)))

(def ^:private ^:const chunk-size 8192)

;; `ready` has the cipher's output, of which `taken` bytes have been read.
(defclass javax.crypto.CipherInputStream
  [^InputStream source ^Cipher cipher ^bytes chunk ^:unsynchronized-mutable ^bytes ready
   ^:unsynchronized-mutable ^long taken ^:unsynchronized-mutable ^boolean done]
  :extends FilterInputStream
  (new [_ ^InputStream source ^Cipher cipher]
    (super/new source)
    (set! chunk (byte-array chunk-size)))
  ;; False at the end.
  (^:private ^boolean fill [this]
    (while (and (zero? (.available this)) (not done))
      (let [n (.read source chunk)]
        (set! done (neg? n))
        (set! ready nil)
        (set! taken 0)
        (set! ready (try (if done (.doFinal cipher) (.update cipher chunk 0 n))
                         (catch GeneralSecurityException cause (throw (IOException. cause)))))))
    (pos? (.available this)))
  (^int read [this] (if (.fill this) (bit-and (aget ready (dec (set! taken (inc taken)))) 255) -1))
  (^int read [this ^bytes target ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength target))
    (if (.fill this)
      (let [n (min length (.available this))]
        (System/arraycopy ready taken target offset n)
        (.skip this n))
      -1))
  (^long skip [this ^long wanted]
    (let [n (max 0 (min wanted (.available this)))]
      (set! taken (+ taken n))
      n))
  (^int available [_] (if ready (- (alength ready) taken) 0))
  (^boolean markSupported [_] false)
  (^void close [_]
    (.close source)
    (set! ready nil)
    (when-not done
      (set! done true)
      (try (.doFinal cipher) (catch GeneralSecurityException _)))))
