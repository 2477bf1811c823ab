(ns java.io.output-stream
  "The OutputStream that discards everything."
  (:require [java.io.stream-parts :refer [check-open]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io OutputStream)
           (java.util Objects)))

(defclass ^:final Discarding [^:volatile-mutable ^boolean closed] :extends OutputStream
  (^void write [_ ^int _number] (check-open closed))
  (^void write [_ ^bytes array ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength array))
    (check-open closed))
  (^void close [_] (set! closed true)))

(extend-class OutputStream
  (^:static ^OutputStream nullOutputStream [] (Discarding. false)))
