(ns javax.net.ssl.https-url-connection
  (:require [kiln.class :refer [defclass]])
  (:import (java.net HttpURLConnection URL)
           (java.security Principal)
           (java.security.cert Certificate X509Certificate)
           (java.util Optional)
           (javax.net.ssl HostnameVerifier SSLSocketFactory)))

(defn- present [value what] (or value (throw (IllegalArgumentException. (str "no " what " specified")))))

(defn- subject-of [certificates] (some-> ^X509Certificate (first certificates) .getSubjectX500Principal))

;; A verifier is asked only about a certificate that does not name the host. This one, the default, admits none.
(defclass ^:final StrictVerifier []
  HostnameVerifier
  (verify [_ _host _session] false))

(defn strict? [verifier] (instance? StrictVerifier verifier))

(defclass ^:abstract javax.net.ssl.HttpsURLConnection
  [^:public ^:unsynchronized-mutable ^HostnameVerifier hostnameVerifier ^:unsynchronized-mutable factory]
  :extends HttpURLConnection
  (def ^:private DEFAULTS (atom {:verifier (StrictVerifier.)}))
  (new [_ ^URL location]
    (super/new location)
    (set! hostnameVerifier (HttpsURLConnection/getDefaultHostnameVerifier))
    (set! factory (HttpsURLConnection/getDefaultSSLSocketFactory)))

  (^:static ^HostnameVerifier getDefaultHostnameVerifier [] (:verifier @HttpsURLConnection/DEFAULTS))
  (^:static ^void setDefaultHostnameVerifier [^HostnameVerifier verifier]
    (swap! HttpsURLConnection/DEFAULTS assoc :verifier (present verifier "default HostnameVerifier")))
  (^:static ^SSLSocketFactory getDefaultSSLSocketFactory []
    (:factory (swap! HttpsURLConnection/DEFAULTS update :factory #(or % (SSLSocketFactory/getDefault)))))
  (^:static ^void setDefaultSSLSocketFactory [^SSLSocketFactory given]
    (swap! HttpsURLConnection/DEFAULTS assoc :factory (present given "default SSLSocketFactory")))
  (^HostnameVerifier getHostnameVerifier [_] hostnameVerifier)
  (^void setHostnameVerifier [_ ^HostnameVerifier verifier]
    (set! hostnameVerifier (present verifier "HostnameVerifier")))
  (^SSLSocketFactory getSSLSocketFactory [_] factory)
  (^void setSSLSocketFactory [_ ^SSLSocketFactory given] (set! factory (present given "SSLSocketFactory")))

  (^:abstract ^String getCipherSuite [_])
  (^:abstract ^Certificate/1 getLocalCertificates [_])
  (^:abstract ^Certificate/1 getServerCertificates [_])
  (^Principal getPeerPrincipal [this] (subject-of (.getServerCertificates this)))
  (^Principal getLocalPrincipal [this] (subject-of (.getLocalCertificates this)))
  (^Optional getSSLSession [_] (Optional/empty)))
