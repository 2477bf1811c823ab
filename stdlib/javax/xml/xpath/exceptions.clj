(ns javax.xml.xpath.exceptions
  (:require [kiln.class :refer [defexception]]))

(defexception javax.xml.xpath.XPathException Exception [String] [Throwable])
(defexception javax.xml.xpath.XPathExpressionException XPathException [String] [Throwable])
(defexception javax.xml.xpath.XPathFactoryConfigurationException XPathException [String] [Throwable])
(defexception javax.xml.xpath.XPathFunctionException XPathExpressionException [String] [Throwable])
