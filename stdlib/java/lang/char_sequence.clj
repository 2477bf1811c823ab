(ns java.lang.char-sequence
  "The streams of a text's characters."
  (:require [java.util.stream.cursor :as cursor]
            [java.util.stream.streams :as streams]
            [kiln.class :refer [extend-class]])
  (:import (java.util.stream IntStream)
           (java.util.stream.cursor Deferred Positions)))

(extend-class CharSequence
  (^IntStream chars [this]
    (streams/int-stream-of
      (Deferred. (bit-or cursor/ordered cursor/sized)
                 (fn [] (Positions. cursor/ordered 0 (.length this) #(long (.charAt this (int %))))))))
  (^IntStream codePoints [this]
    (let [position (volatile! 0)]
      (streams/int-stream-of
        (cursor/of-calls #(when (< @position (.length this))
                            (let [code-point (Character/codePointAt this (int @position))]
                              (vswap! position + (Character/charCount code-point))
                              (long code-point))))))))
