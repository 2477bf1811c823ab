(ns javax.xml.transform.other-classes
  (:require [kiln.class :refer [defclass]]))

(defclass ^:interface javax.xml.transform.Source []
  (^:abstract ^String getSystemId [_])
  (^:abstract ^void setSystemId [_ ^String _]))

(defclass ^:interface javax.xml.transform.Result []
  (^:abstract ^String getSystemId [_])
  (^:abstract ^void setSystemId [_ ^String _]))

(defclass javax.xml.transform.OutputKeys []
  (^:private new [_])
  (def ^String METHOD "method")
  (def ^String VERSION "version")
  (def ^String ENCODING "encoding")
  (def ^String OMIT_XML_DECLARATION "omit-xml-declaration")
  (def ^String STANDALONE "standalone")
  (def ^String DOCTYPE_PUBLIC "doctype-public")
  (def ^String DOCTYPE_SYSTEM "doctype-system")
  (def ^String CDATA_SECTION_ELEMENTS "cdata-section-elements")
  (def ^String INDENT "indent")
  (def ^String MEDIA_TYPE "media-type"))
