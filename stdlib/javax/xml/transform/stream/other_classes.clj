(ns javax.xml.transform.stream.other-classes
  (:require [kiln.class :refer [defclass]])
  (:import (java.io File InputStream OutputStream Reader Writer)
           (javax.xml.transform Result Source)))

(defclass javax.xml.transform.stream.StreamSource
  [^:unsynchronized-mutable ^String public-id ^:unsynchronized-mutable ^String system-id
   ^:unsynchronized-mutable ^InputStream stream ^:unsynchronized-mutable ^Reader reader]
  Source
  (new [_])
  (new [_ ^String system-id])
  (new [_ ^InputStream stream])
  (new [_ ^InputStream stream ^String system-id])
  (new [_ ^Reader reader])
  (new [_ ^Reader reader ^String system-id])
  (new [this ^File file] (.setSystemId this file))
  (^String getPublicId [_] public-id)
  (^void setPublicId [_ ^String given] (set! public-id given))
  (getSystemId [_] system-id)
  (^void setSystemId [_ ^String given] (set! system-id given))
  (^void setSystemId [_ ^File file] (set! system-id (.toASCIIString (.toURI file))))
  (^InputStream getInputStream [_] stream)
  (^void setInputStream [_ ^InputStream given] (set! stream given))
  (^Reader getReader [_] reader)
  (^void setReader [_ ^Reader given] (set! reader given)))

(defclass javax.xml.transform.stream.StreamResult
  [^:unsynchronized-mutable ^String system-id ^:unsynchronized-mutable ^OutputStream stream
   ^:unsynchronized-mutable ^Writer writer]
  Result
  (new [_])
  (new [_ ^String system-id])
  (new [_ ^OutputStream stream])
  (new [_ ^Writer writer])
  (new [this ^File file] (.setSystemId this file))
  (getSystemId [_] system-id)
  (^void setSystemId [_ ^String given] (set! system-id given))
  (^void setSystemId [_ ^File file] (set! system-id (.toASCIIString (.toURI file))))
  (^OutputStream getOutputStream [_] stream)
  (^void setOutputStream [_ ^OutputStream given] (set! stream given))
  (^Writer getWriter [_] writer)
  (^void setWriter [_ ^Writer given] (set! writer given)))
