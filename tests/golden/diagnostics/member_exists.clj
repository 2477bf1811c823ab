(ns diagnostics.member-exists
  (:require [kiln.class :refer [extend-class]]))

(extend-class String
  (^int length [text] (count text)))
