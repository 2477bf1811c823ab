(ns java.io.input-stream
  "The InputStream that is empty."
  (:require [java.io.stream-parts :refer [check-open]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io InputStream)))

(defclass ^:final Empty [^:volatile-mutable ^boolean closed] :extends InputStream
  (^int read [_] (check-open closed) -1)
  (^int available [_] (check-open closed) 0)
  (^void close [_] (set! closed true)))

(extend-class InputStream
  (^:static ^InputStream nullInputStream [] (Empty. false)))
