(ns java.util.collections
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util ArrayList Collection Collections Enumeration)))

(extend-class Collections
  (^:static ^Enumeration enumeration [^Collection items]
    (let [iterator (.iterator items)]
      (reify Enumeration
        (hasMoreElements [_] (.hasNext iterator))
        (nextElement [_] (.next iterator)))))
  (^:static ^Enumeration emptyEnumeration [] (Collections/enumeration []))
  (^:static ^ArrayList list [^Enumeration items]
    (let [copied (ArrayList.)]
      (while (.hasMoreElements items) (.add copied (.nextElement items)))
      copied)))
