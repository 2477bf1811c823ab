(ns javax.xml.parsers.document-builder-factory
  (:require [javax.xml.parsers.document-builder :refer [new-builder]]
            [javax.xml.parsers.sax-reader :as sax :refer [refuse-if]]
            [kiln.class :refer [defclass]])
  (:import (javax.xml.parsers DocumentBuilder ParserConfigurationException)
           (org.xml.sax SAXException)))

(defn- configuring [change]
  (try (change) (catch SAXException e (throw (ParserConfigurationException. (.getMessage e))))))

(defclass javax.xml.parsers.DocumentBuilderFactory [^:unsynchronized-mutable options]
  (^:private new [_] (set! options {:features sax/default-features, :sorts? true, :expands? true}))
  (^:private ^void put [_ option value] (set! options (assoc options option value)))
  (^:private ^boolean isOn [_ option] (boolean (options option)))
  (^:static ^DocumentBuilderFactory newInstance [] (DocumentBuilderFactory.))
  (^:static ^DocumentBuilderFactory newDefaultInstance [] (DocumentBuilderFactory.))
  (^:static ^DocumentBuilderFactory newNSInstance [] (doto (DocumentBuilderFactory.) (.setNamespaceAware true)))
  (^:static ^DocumentBuilderFactory newDefaultNSInstance [] (DocumentBuilderFactory/newNSInstance))
  ;; The DOM has no nodes for references, so a program that wants no entities expanded gets no declarations of them.
  (^DocumentBuilder newDocumentBuilder [_]
    (new-builder (cond-> options (not (:expands? options)) (assoc-in [:features :refuses-declarations] true))))

  (^boolean getFeature [_ ^String feature] (boolean (configuring #(sax/feature (:features options) feature))))
  (^void setFeature [this ^String feature ^boolean on?]
    (.put this :features (configuring #(sax/with-feature (:features options) feature on?))))
  (^Object getAttribute [_ ^String attribute]
    (when-not (sax/access-properties attribute) (throw (IllegalArgumentException. (str "No attribute " attribute))))
    (get options attribute ""))
  (^void setAttribute [this ^String attribute value] (.getAttribute this attribute) (.put this attribute value))
  (^boolean isNamespaceAware [this] (.getFeature this sax/namespaces-feature))
  (^void setNamespaceAware [this ^boolean on?] (.setFeature this sax/namespaces-feature on?))
  (^boolean isCoalescing [this] (.isOn this :coalesces?))
  (^void setCoalescing [this ^boolean on?] (.put this :coalesces? on?))
  (^boolean isIgnoringComments [this] (.isOn this :drops-comments?))
  (^void setIgnoringComments [this ^boolean on?] (.put this :drops-comments? on?))
  (^boolean isExpandEntityReferences [this] (.isOn this :expands?))
  (^void setExpandEntityReferences [this ^boolean on?] (.put this :expands? on?))
  ;; Only a validating parser knows which white space is no content.
  (^boolean isIgnoringElementContentWhitespace [this] (.isOn this :drops-white-space?))
  (^void setIgnoringElementContentWhitespace [this ^boolean on?] (.put this :drops-white-space? on?))
  (^boolean isValidating [_] false)
  (^void setValidating [_ ^boolean on?] (refuse-if on? "validation"))
  (^boolean isXIncludeAware [_] false)
  (^void setXIncludeAware [_ ^boolean on?] (refuse-if on? "XInclude")))
