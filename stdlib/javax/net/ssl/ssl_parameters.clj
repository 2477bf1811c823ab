(ns javax.net.ssl.ssl-parameters
  (:require [kiln.class :refer [defclass]])
  (:import (java.util ArrayList Collection Collections List)
           (javax.net.ssl SNIMatcher SNIServerName)))

(defn- keep-strings [strings] (some->> strings (into [])))
(defn- give-strings ^String/1 [strings] (some->> strings (into-array String)))

(defn- keep-names [strings]
  (when (some empty? strings) (throw (IllegalArgumentException. "An element is null or empty")))
  (keep-strings strings))

(defn- one-of-each-type [^Collection items type-of]
  (when items
    (when-not (or (.isEmpty items) (apply distinct? (map type-of items)))
      (throw (IllegalArgumentException. "Duplicated server name of a type")))
    (Collections/unmodifiableList (ArrayList. items))))

;; `choices` is a map, whose keys the methods show.
(defclass javax.net.ssl.SSLParameters [^:unsynchronized-mutable choices]
  (new [_] (set! choices {}))
  (new [_ ^String/1 suites] (this/new suites nil))
  (new [_ ^String/1 suites ^String/1 protocols]
    (set! choices {:suites (keep-strings suites), :protocols (keep-strings protocols)}))
  (^:private ^void choose [_ key value] (set! choices (assoc choices key value)))

  (^String/1 getCipherSuites [_] (give-strings (:suites choices)))
  (^void setCipherSuites [this ^String/1 suites] (.choose this :suites (keep-strings suites)))
  (^String/1 getProtocols [_] (give-strings (:protocols choices)))
  (^void setProtocols [this ^String/1 protocols] (.choose this :protocols (keep-strings protocols)))
  (^String/1 getNamedGroups [_] (give-strings (:groups choices)))
  (^void setNamedGroups [this ^String/1 groups] (.choose this :groups (keep-names groups)))
  (^String/1 getSignatureSchemes [_] (give-strings (:schemes choices)))
  (^void setSignatureSchemes [this ^String/1 schemes] (.choose this :schemes (keep-names schemes)))
  (^String/1 getApplicationProtocols [_] (give-strings (:application-protocols choices [])))
  (^void setApplicationProtocols [this ^String/1 protocols]
    (when (nil? protocols) (throw (IllegalArgumentException. "protocols was null")))
    (.choose this :application-protocols (keep-names protocols)))
  (^boolean getNeedClientAuth [_] (= :need (:client-auth choices)))
  (^void setNeedClientAuth [this ^boolean need?] (.choose this :client-auth (when need? :need)))
  (^boolean getWantClientAuth [_] (= :want (:client-auth choices)))
  (^void setWantClientAuth [this ^boolean want?] (.choose this :client-auth (when want? :want)))
  (^String getEndpointIdentificationAlgorithm [_] (:identification choices))
  (^void setEndpointIdentificationAlgorithm [this ^String algorithm] (.choose this :identification algorithm))
  (^:final ^List getServerNames [_] (:server-names choices))
  (^:final ^void setServerNames [this ^List names]
    (.choose this :server-names (one-of-each-type names #(.getType ^SNIServerName %))))
  (^:final ^Collection getSNIMatchers [_] (:matchers choices))
  (^:final ^void setSNIMatchers [this ^Collection matchers]
    (.choose this :matchers (one-of-each-type matchers #(.getType ^SNIMatcher %))))
  (^:final ^boolean getUseCipherSuitesOrder [_] (:own-order? choices false))
  (^:final ^void setUseCipherSuitesOrder [this ^boolean own-order?] (.choose this :own-order? own-order?)))

(defn choices-of [^SSLParameters parameters] (.-choices parameters))

(defn parameters-of ^SSLParameters [choices]
  (let [parameters (SSLParameters.)]
    (set! (.-choices parameters) choices)
    parameters))
