(ns javax.xml.stream.xml-stream-constants
  (:require [kiln.class :refer [extend-class]]))

(extend-class javax.xml.stream.XMLStreamConstants
  (def ^int START_ELEMENT 1)
  (def ^int END_ELEMENT 2)
  (def ^int PROCESSING_INSTRUCTION 3)
  (def ^int CHARACTERS 4)
  (def ^int COMMENT 5)
  (def ^int SPACE 6)
  (def ^int START_DOCUMENT 7)
  (def ^int END_DOCUMENT 8)
  (def ^int ENTITY_REFERENCE 9)
  (def ^int ATTRIBUTE 10)
  (def ^int DTD 11)
  (def ^int CDATA 12)
  (def ^int NAMESPACE 13)
  (def ^int NOTATION_DECLARATION 14)
  (def ^int ENTITY_DECLARATION 15))
