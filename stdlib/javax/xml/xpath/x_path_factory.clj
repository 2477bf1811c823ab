(ns javax.xml.xpath.x-path-factory
  (:require [javax.xml.dom.reading :refer [read-with-namespaces]]
            [javax.xml.xpath.evaluation :refer [evaluator to-java]]
            [javax.xml.xpath.syntax :as syntax]
            [javax.xml.xpath.values :as values]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.util Objects)
           (javax.xml XMLConstants)
           (javax.xml.namespace QName)
           (javax.xml.xpath XPath XPathConstants XPathExpression XPathExpressionException
                            XPathFactoryConfigurationException XPathFunctionResolver XPathVariableResolver)
           (org.w3c.dom Node)
           (org.xml.sax InputSource SAXException)))

(defn- converted [value result-type]
  (condp = (Objects/requireNonNull result-type)
    XPathConstants/STRING (values/as-string value)
    XPathConstants/NUMBER (values/as-number value)
    XPathConstants/BOOLEAN (values/as-boolean value)
    XPathConstants/NODE (first (values/as-nodes value))
    XPathConstants/NODESET (to-java (values/as-nodes value))
    (throw (IllegalArgumentException. (str "No result has the type " result-type)))))

(defn- document-of [source]
  (try (read-with-namespaces source true)
       (catch SAXException e (throw (XPathExpressionException. e)))
       (catch IOException e (throw (XPathExpressionException. e)))))

(defclass ^:final Compiled [run]
  XPathExpression
  (^Object evaluate [_ ^Object item ^QName result-type]
    (converted (run {:node (when (instance? Node item) item), :position 1, :size 1}) result-type))
  (^Object evaluate [this ^InputSource source ^QName result-type]
    (.evaluate this ^Object (document-of source) result-type))
  (^String evaluate [this ^Object item] (.evaluate this item XPathConstants/STRING))
  (^String evaluate [this ^InputSource source] (.evaluate this source XPathConstants/STRING)))

(defclass ^:final Compiling [initial ^:unsynchronized-mutable settings]
  XPath
  (^:private ^void put [_ setting value] (set! settings (assoc settings setting (Objects/requireNonNull value))))
  (reset [_] (set! settings initial))
  (getNamespaceContext [_] (:namespaces settings))
  (setNamespaceContext [this context] (.put this :namespaces context))
  (getXPathVariableResolver [_] (:variables settings))
  (setXPathVariableResolver [this resolver] (.put this :variables resolver))
  (getXPathFunctionResolver [_] (:functions settings))
  (setXPathFunctionResolver [this resolver] (.put this :functions resolver))
  (compile [_ text] (Compiled. (evaluator settings (syntax/parse text))))
  (^String evaluate [this ^String text ^Object item] (.evaluate (.compile this text) item))
  (^String evaluate [this ^String text ^InputSource source] (.evaluate (.compile this text) source))
  (^Object evaluate [this ^String text ^Object item ^QName result-type]
    (.evaluate (.compile this text) item result-type))
  (^Object evaluate [this ^String text ^InputSource source ^QName result-type]
    (.evaluate (.compile this text) source result-type)))

(defclass javax.xml.xpath.XPathFactory [^:unsynchronized-mutable settings]
  (^:private new [_])
  (^:private ^void put [_ setting value] (set! settings (assoc settings setting (Objects/requireNonNull value))))
  (def ^String DEFAULT_OBJECT_MODEL_URI "http://java.sun.com/jaxp/xpath/dom")
  (^:static ^XPathFactory newInstance [] (XPathFactory.))
  (^:static ^XPathFactory newDefaultInstance [] (XPathFactory.))
  (^:static ^XPathFactory newInstance [^String model]
    (when-not (= model XPathConstants/DOM_OBJECT_MODEL)
      (throw (XPathFactoryConfigurationException. (str "No XPathFactory has the object model " model))))
    (XPathFactory.))
  (^boolean isObjectModelSupported [_ ^String model] (= model XPathConstants/DOM_OBJECT_MODEL))
  (^boolean getFeature [_ ^String feature]
    (when-not (= feature XMLConstants/FEATURE_SECURE_PROCESSING)
      (throw (XPathFactoryConfigurationException. (str "No feature " feature))))
    (boolean (:secure? settings)))
  (^void setFeature [this ^String feature ^boolean on?] (.getFeature this feature) (.put this :secure? on?))
  (^void setXPathVariableResolver [this ^XPathVariableResolver resolver] (.put this :variables resolver))
  (^void setXPathFunctionResolver [this ^XPathFunctionResolver resolver] (.put this :functions resolver))
  (^XPath newXPath [_] (Compiling. settings settings)))
