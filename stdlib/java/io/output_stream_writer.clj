(ns java.io.output-stream-writer
  (:require [java.nio.charset.coders :refer [encoding-errors]]
            [kiln.class :refer [extend-class]])
  (:import (java.io OutputStream OutputStreamWriter)
           (java.nio.charset CharsetEncoder)
           (kiln.lang CheckingWriters)))

(extend-class OutputStreamWriter
  (new [^OutputStream out ^CharsetEncoder encoder]
    (CheckingWriters/open out (.charset encoder) (encoding-errors encoder))))
