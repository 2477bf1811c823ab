(ns javax.crypto.cipher-output-stream
  (:require [kiln.class :refer [defclass]])
  (:import (java.io FilterOutputStream OutputStream)
           (java.security GeneralSecurityException)
           (javax.crypto Cipher)))

(defclass javax.crypto.CipherOutputStream [^OutputStream sink ^Cipher cipher ^:unsynchronized-mutable ^boolean closed]
  :extends FilterOutputStream
  (new [_ ^OutputStream sink ^Cipher cipher] (super/new sink))
  (^:private ^void pass [_ ^bytes output] (when (and output (pos? (alength output))) (.write sink output)))
  (^void write [this ^int value] (.write this (byte-array [value]) 0 1))
  (^void write [this ^bytes source] (.write this source 0 (alength source)))
  (^void write [this ^bytes source ^int offset ^int length] (.pass this (.update cipher source offset length)))
  (^void flush [_] (.flush sink))
  ;; As on the JVM, a last block that is wrong gives no output, and no exception.
  (^void close [this]
    (when-not closed
      (set! closed true)
      (try (.pass this (try (.doFinal cipher) (catch GeneralSecurityException _ nil)))
           (.flush sink)
           (finally (.close sink))))))
