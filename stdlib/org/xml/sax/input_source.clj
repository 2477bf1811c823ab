(ns org.xml.sax.input-source
  (:require [kiln.class :refer [defclass]])
  (:import (java.io InputStream Reader)))

(defclass org.xml.sax.InputSource
  [^:unsynchronized-mutable ^String public-id ^:unsynchronized-mutable ^String system-id
   ^:unsynchronized-mutable ^InputStream stream ^:unsynchronized-mutable ^Reader reader
   ^:unsynchronized-mutable ^String encoding]
  (new [_])
  (new [_ ^String system-id])
  (new [_ ^InputStream stream])
  (new [_ ^Reader reader])
  (^String getPublicId [_] public-id)
  (^void setPublicId [_ ^String given] (set! public-id given))
  (^String getSystemId [_] system-id)
  (^void setSystemId [_ ^String given] (set! system-id given))
  (^InputStream getByteStream [_] stream)
  (^void setByteStream [_ ^InputStream given] (set! stream given))
  (^Reader getCharacterStream [_] reader)
  (^void setCharacterStream [_ ^Reader given] (set! reader given))
  (^String getEncoding [_] encoding)
  (^void setEncoding [_ ^String given] (set! encoding given)))
