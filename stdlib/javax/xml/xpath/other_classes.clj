(ns javax.xml.xpath.other-classes
  (:require [kiln.class :refer [defclass]])
  (:import (java.util List)
           (javax.xml.namespace NamespaceContext QName)
           (org.xml.sax InputSource)))

(defclass javax.xml.xpath.XPathConstants []
  (^:private new [_])
  (def ^QName NUMBER (QName. "http://www.w3.org/1999/XSL/Transform" "NUMBER"))
  (def ^QName STRING (QName. "http://www.w3.org/1999/XSL/Transform" "STRING"))
  (def ^QName BOOLEAN (QName. "http://www.w3.org/1999/XSL/Transform" "BOOLEAN"))
  (def ^QName NODESET (QName. "http://www.w3.org/1999/XSL/Transform" "NODESET"))
  (def ^QName NODE (QName. "http://www.w3.org/1999/XSL/Transform" "NODE"))
  (def ^String DOM_OBJECT_MODEL "http://java.sun.com/jaxp/xpath/dom"))

(defclass ^:interface javax.xml.xpath.XPathFunction []
  (^:abstract ^Object evaluate [_ ^List _]))

(defclass ^:interface javax.xml.xpath.XPathFunctionResolver []
  (^:abstract ^XPathFunction resolveFunction [_ ^QName _ ^int _]))

(defclass ^:interface javax.xml.xpath.XPathVariableResolver []
  (^:abstract ^Object resolveVariable [_ ^QName _]))

(defclass ^:interface javax.xml.xpath.XPathExpression []
  (^:abstract ^String evaluate [_ ^Object _])
  (^:abstract ^String evaluate [_ ^InputSource _])
  (^:abstract ^Object evaluate [_ ^Object _ ^QName _])
  (^:abstract ^Object evaluate [_ ^InputSource _ ^QName _]))

(defclass ^:interface javax.xml.xpath.XPath []
  (^:abstract ^void reset [_])
  (^:abstract ^NamespaceContext getNamespaceContext [_])
  (^:abstract ^void setNamespaceContext [_ ^NamespaceContext _])
  (^:abstract ^XPathVariableResolver getXPathVariableResolver [_])
  (^:abstract ^void setXPathVariableResolver [_ ^XPathVariableResolver _])
  (^:abstract ^XPathFunctionResolver getXPathFunctionResolver [_])
  (^:abstract ^void setXPathFunctionResolver [_ ^XPathFunctionResolver _])
  (^:abstract ^XPathExpression compile [_ ^String _])
  (^:abstract ^String evaluate [_ ^String _ ^Object _])
  (^:abstract ^String evaluate [_ ^String _ ^InputSource _])
  (^:abstract ^Object evaluate [_ ^String _ ^Object _ ^QName _])
  (^:abstract ^Object evaluate [_ ^String _ ^InputSource _ ^QName _]))
