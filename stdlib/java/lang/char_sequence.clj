(ns java.lang.char-sequence
  "The default methods of CharSequence."
  (:require [java.util.stream.cursor :as cursor]
            [java.util.stream.streams :as streams]
            [kiln.class :refer [extend-class]])
  (:import (java.util.stream IntStream)
           (java.util.stream.cursor Deferred Positions)))

(extend-class CharSequence
  (^void getChars [this ^int from ^int to ^chars array ^int offset]
    (.getChars (.toString (.subSequence this from to)) 0 (int (- to from)) array offset))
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
