(ns javax.xml.transform.dom.other-classes
  (:require [kiln.class :refer [defclass]])
  (:import (javax.xml.transform Result Source)
           (org.w3c.dom Node)))

(defclass javax.xml.transform.dom.DOMSource
  [^:unsynchronized-mutable ^Node node ^:unsynchronized-mutable ^String system-id]
  Source
  (new [_])
  (new [_ ^Node node])
  (new [_ ^Node node ^String system-id])
  (^Node getNode [_] node)
  (^void setNode [_ ^Node given] (set! node given))
  (getSystemId [_] system-id)
  (setSystemId [_ given] (set! system-id given)))

(defclass javax.xml.transform.dom.DOMResult
  [^:unsynchronized-mutable ^Node node ^:unsynchronized-mutable ^Node sibling
   ^:unsynchronized-mutable ^String system-id]
  Result
  (new [_])
  (new [_ ^Node node])
  (new [_ ^Node node ^String system-id])
  (new [_ ^Node node ^Node sibling])
  (new [_ ^Node node ^Node sibling ^String system-id])
  (^Node getNode [_] node)
  (^void setNode [_ ^Node given] (set! node given))
  (^Node getNextSibling [_] sibling)
  (^void setNextSibling [_ ^Node given] (set! sibling given))
  (getSystemId [_] system-id)
  (setSystemId [_ given] (set! system-id given)))
