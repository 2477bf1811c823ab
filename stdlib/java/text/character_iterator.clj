(ns java.text.character-iterator
  (:require [kiln.class :refer [extend-class]]))

(extend-class java.text.CharacterIterator
  (def ^char DONE \uFFFF))
