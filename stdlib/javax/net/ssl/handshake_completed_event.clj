(ns javax.net.ssl.handshake-completed-event
  (:require [kiln.class :refer [defclass]])
  (:import (java.security Principal)
           (java.security.cert Certificate)
           (java.util EventObject)
           (javax.net.ssl SSLSession SSLSocket)))

(defclass javax.net.ssl.HandshakeCompletedEvent [^SSLSession session] :extends EventObject
  (new [_ ^SSLSocket socket ^SSLSession session] (super/new socket))
  (^SSLSocket getSocket [this] (.getSource this))
  (^SSLSession getSession [_] session)
  (^String getCipherSuite [_] (.getCipherSuite session))
  (^Certificate/1 getLocalCertificates [_] (.getLocalCertificates session))
  (^Certificate/1 getPeerCertificates [_] (.getPeerCertificates session))
  (^Principal getLocalPrincipal [_] (.getLocalPrincipal session))
  (^Principal getPeerPrincipal [_] (.getPeerPrincipal session)))
