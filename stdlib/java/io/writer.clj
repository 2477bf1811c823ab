(ns java.io.writer
  "The Writer that discards everything."
  (:require [java.io.stream-parts :refer [check-open]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io Writer)
           (java.util Objects)))

(defclass ^:final Discarding [^:volatile-mutable ^boolean closed] :extends Writer
  (^void write [_ ^chars array ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength array))
    (check-open closed))
  (^void flush [_] (check-open closed))
  (^void close [_] (set! closed true)))

(extend-class Writer
  (^:static ^Writer nullWriter [] (Discarding. false)))
