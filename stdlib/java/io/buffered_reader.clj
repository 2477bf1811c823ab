(ns java.io.buffered-reader
  "The stream of a reader's lines."
  (:require [java.util.stream.streams :refer [stream-of-calls]]
            [kiln.class :refer [extend-class]])
  (:import (java.io BufferedReader IOException UncheckedIOException)
           (java.util.stream Stream)))

(extend-class BufferedReader
  (^Stream lines [this]
    (stream-of-calls #(try (.readLine this) (catch IOException failure (throw (UncheckedIOException. failure)))))))
