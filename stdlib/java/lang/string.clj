(ns java.lang.string
  "The members of String that are not in C++."
  (:require [java.util.regex.pattern]
            [java.util.stream.streams :refer [stream-of-calls]]
            [kiln.class :refer [extend-class]])
  (:import (java.nio.charset StandardCharsets)
           (java.util.regex Pattern)
           (java.util.stream Stream)))

(defn- line-end ^long [^String text ^long from]
  (if (and (< from (.length text)) (case (.charAt text from) (\newline \return) false true))
    (recur text (inc from))
    from))

(extend-class String
  (new [^bytes low-bytes ^int high-byte] (String. low-bytes high-byte 0 (alength low-bytes)))
  (new [^bytes low-bytes ^int high-byte ^int offset ^int size]
    (let [units (.toCharArray (String. low-bytes offset size StandardCharsets/ISO_8859_1))]
      (dotimes [i size] (aset units i (unchecked-char (bit-or (bit-shift-left high-byte 8) (int (aget units i))))))
      (String. units)))
  (^void getBytes [this ^int from ^int to ^bytes low-bytes ^int offset]
    (let [part (.substring this from to)]
      (when-not (<= 0 offset (- (alength low-bytes) (.length part))) (throw (StringIndexOutOfBoundsException.)))
      (dotimes [i (.length part)] (aset low-bytes (+ offset i) (unchecked-byte (int (.charAt part i)))))))
  (^String/1 splitWithDelimiters [this ^String regex ^int limit]
    (.splitWithDelimiters (Pattern/compile regex) this limit))
  (^Stream lines [this]
    (let [position (volatile! 0)]
      (stream-of-calls #(let [start (long @position)]
                          (when (< start (.length this))
                            (let [end (line-end this start)]
                              (vreset! position (+ end (if (.startsWith this "\r\n" end) 2 1)))
                              (.substring this start end))))))))
