(ns javax.xml.transform.transformer-factory
  (:require [javax.xml.transform.transformer :refer [new-transformer]]
            [kiln.class :refer [defclass]])
  (:import (javax.xml XMLConstants)
           (javax.xml.transform Transformer TransformerConfigurationException)))

;; The identity transform reads nothing external and calls no extensions, whatever the limits on those say.
(defclass javax.xml.transform.TransformerFactory
  [^:unsynchronized-mutable attributes ^:unsynchronized-mutable ^boolean secure]
  (^:private new [_]
    (set! attributes
          {"indent-number" nil, XMLConstants/ACCESS_EXTERNAL_DTD "", XMLConstants/ACCESS_EXTERNAL_STYLESHEET ""}))
  (^:static ^TransformerFactory newInstance [] (TransformerFactory.))
  (^:static ^TransformerFactory newDefaultInstance [] (TransformerFactory.))
  (^Transformer newTransformer [_] (new-transformer (some-> (attributes "indent-number") str parse-long)))
  (^Object getAttribute [_ ^String attribute]
    (when-not (contains? attributes attribute) (throw (IllegalArgumentException. (str "No attribute " attribute))))
    (attributes attribute))
  (^void setAttribute [this ^String attribute value]
    (.getAttribute this attribute)
    (set! attributes (assoc attributes attribute value)))
  (^boolean getFeature [_ ^String feature] (and secure (= feature XMLConstants/FEATURE_SECURE_PROCESSING)))
  (^void setFeature [_ ^String feature ^boolean on?]
    (when-not (= feature XMLConstants/FEATURE_SECURE_PROCESSING)
      (throw (TransformerConfigurationException. (str "No feature " feature))))
    (set! secure on?)))
