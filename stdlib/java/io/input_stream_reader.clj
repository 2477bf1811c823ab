(ns java.io.input-stream-reader
  (:require [java.nio.charset.coders :refer [decoding-errors]]
            [kiln.class :refer [extend-class]])
  (:import (java.io InputStream InputStreamReader)
           (java.nio.charset CharsetDecoder)
           (kiln.lang CheckingReaders)))

(extend-class InputStreamReader
  (new [^InputStream in ^CharsetDecoder decoder]
    (CheckingReaders/open in (.charset decoder) (decoding-errors decoder))))
