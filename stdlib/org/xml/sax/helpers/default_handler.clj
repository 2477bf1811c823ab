(ns org.xml.sax.helpers.default-handler
  (:require [kiln.class :refer [defclass]])
  (:import (org.xml.sax ContentHandler DTDHandler EntityResolver ErrorHandler InputSource SAXParseException)))

(defclass org.xml.sax.helpers.DefaultHandler []
  EntityResolver DTDHandler ContentHandler ErrorHandler
  (^InputSource resolveEntity [_ _ _] nil)
  (notationDecl [_ _ _ _])
  (unparsedEntityDecl [_ _ _ _ _])
  (setDocumentLocator [_ _])
  (startDocument [_])
  (endDocument [_])
  (startPrefixMapping [_ _ _])
  (endPrefixMapping [_ _])
  (startElement [_ _ _ _ _])
  (endElement [_ _ _ _])
  (characters [_ _ _ _])
  (ignorableWhitespace [_ _ _ _])
  (processingInstruction [_ _ _])
  (skippedEntity [_ _])
  (^void warning [_ ^SAXParseException _])
  (^void error [_ ^SAXParseException _])
  (^void fatalError [_ ^SAXParseException failure] (throw failure)))
