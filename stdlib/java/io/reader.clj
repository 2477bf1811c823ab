(ns java.io.reader
  "The members of Reader that are not in C++."
  (:require [java.io.stream-parts :refer [check-open]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io BufferedReader Reader StringReader)
           (java.util List)))

(defclass ^:final Empty [^:volatile-mutable ^boolean closed] :extends Reader
  (^int read [_ ^chars _array ^int _offset ^int length]
    (check-open closed)
    (if (zero? length) 0 -1))
  (^boolean ready [_] (check-open closed) false)
  (^void close [_] (set! closed true)))

(extend-class Reader
  (^:static ^Reader nullReader [] (Empty. false))
  (^:static ^Reader of [^CharSequence text] (StringReader. (.toString text)))
  (^List readAllLines [this] (into [] (line-seq (BufferedReader. this)))))
