(ns java.text.attributed-character-iterator
  (:require [kiln.class :refer [defclass]]))

(defclass java.text.AttributedCharacterIterator$Attribute [^String label]
  java.io.Serializable
  (new [_ ^String label])
  (def ^AttributedCharacterIterator$Attribute LANGUAGE (AttributedCharacterIterator$Attribute. "language"))
  (def ^AttributedCharacterIterator$Attribute READING (AttributedCharacterIterator$Attribute. "reading"))
  (def ^AttributedCharacterIterator$Attribute INPUT_METHOD_SEGMENT
    (AttributedCharacterIterator$Attribute. "input_method_segment"))
  (^String getName [_] label)
  (toString [this] (str (.getName (.getClass this)) "(" label ")")))
