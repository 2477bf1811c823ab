(ns java.lang.string
  "The members of String that are not in C++."
  (:require [java.util.stream.streams :refer [stream-of-calls]]
            [kiln.class :refer [extend-class]])
  (:import (java.util.stream Stream)))

(defn- line-end ^long [^String text ^long from]
  (if (and (< from (.length text)) (case (.charAt text from) (\newline \return) false true))
    (recur text (inc from))
    from))

(extend-class String
  (^Stream lines [this]
    (let [position (volatile! 0)]
      (stream-of-calls #(let [start (long @position)]
                          (when (< start (.length this))
                            (let [end (line-end this start)]
                              (vreset! position (+ end (if (.startsWith this "\r\n" end) 2 1)))
                              (.substring this start end))))))))
