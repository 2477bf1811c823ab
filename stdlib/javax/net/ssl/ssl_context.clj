(ns javax.net.ssl.ssl-context
  "SSLContext and the factories of its sockets."
  (:require [java.net.client.text :refer [pieces]]
            [java.security.provider :as provider]
            [javax.net.ssl.internal.anchors :refer [named-store]]
            [javax.net.ssl.internal.configurable :as configurable]
            [javax.net.ssl.internal.secure-engine]
            [javax.net.ssl.internal.secure-socket :refer [secure]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io IOException InputStream)
           (java.net InetAddress ServerSocket Socket SocketException)
           (java.security GeneralSecurityException KeyManagementException KeyStore NoSuchAlgorithmException Provider
                          SecureRandom)
           (java.util Objects)
           (javax.net ServerSocketFactory SocketFactory)
           (javax.net.ssl KeyManager KeyManagerFactory SSLEngine SSLParameters TrustManager TrustManagerFactory
                          X509KeyManager X509TrustManager)
           (javax.net.ssl.internal.secure_engine SecureEngine)
           (javax.net.ssl.internal.secure_socket SecureServerSocket SecureSocket)))

(defn- default-trust-managers []
  (.getTrustManagers (doto (TrustManagerFactory/getInstance "PKIX") (^[KeyStore] TrustManagerFactory/.init nil))))

(defn- default-key-managers []
  (when-let [[store password] (named-store "javax.net.ssl.keyStore")]
    (.getKeyManagers (doto (KeyManagerFactory/getInstance "SunX509") (.init store password)))))

(defn- client-protocols
  "Nil stands for all."
  [protocol]
  (case (provider/standard-name provider/tls-contexts protocol)
    "TLSv1.2" ["TLSv1.2"]
    "TLSv1.3" nil
    (when-let [^String listed (not-empty (System/getProperty "jdk.tls.client.protocols"))]
      (mapv #(.trim ^String %) (remove empty? (pieces (.replace listed "\"" "") ","))))))

(defn- new-settings [protocol key-managers trust-managers random]
  (let [first-of (fn [kind managers] (first (filter #(instance? kind %) managers)))]
    {:key-manager (first-of X509KeyManager key-managers)
     :trust-manager (first-of X509TrustManager (or trust-managers (default-trust-managers)))
     :random random
     :own-order? true
     :client-protocols (client-protocols protocol)}))

(defn- default-settings []
  (let [fail #(throw (NoSuchAlgorithmException. (str "Error constructing the default SSLContext: " %) ^Throwable %))]
    (try (new-settings "Default" (default-key-managers) nil nil)
         (catch IOException cause (fail cause))
         (catch GeneralSecurityException cause (fail cause)))))

(defn- connected [^Socket transport]
  (if (.isConnected transport) transport (throw (SocketException. "Underlying socket is not connected"))))

(defclasses
  (defclass ^:abstract javax.net.ssl.SSLSocketFactory [] :extends SocketFactory
    (new [_])
    (^:static ^SocketFactory getDefault [] (.getSocketFactory (SSLContext/getDefault)))
    (^:abstract ^String/1 getDefaultCipherSuites [_])
    (^:abstract ^String/1 getSupportedCipherSuites [_])
    (^:abstract ^Socket createSocket [_ ^Socket transport ^String host ^int port ^boolean closes?])
    (^Socket createSocket [_ ^Socket _transport ^InputStream _consumed ^boolean _closes?]
      (throw (UnsupportedOperationException.))))

  (defclass ^:abstract javax.net.ssl.SSLServerSocketFactory [] :extends ServerSocketFactory
    (new [_])
    (^:static ^ServerSocketFactory getDefault [] (.getServerSocketFactory (SSLContext/getDefault)))
    (^:abstract ^String/1 getDefaultCipherSuites [_])
    (^:abstract ^String/1 getSupportedCipherSuites [_]))

  (defclass ^:final ClientFactory [settings] :extends SSLSocketFactory
    (^String/1 getDefaultCipherSuites [_] (configurable/supported configurable/suites))
    (^String/1 getSupportedCipherSuites [_] (configurable/supported configurable/suites))
    (^Socket createSocket [_] (secure (Socket.) settings))
    (^Socket createSocket [_ ^String host ^int port] (SecureSocket. (Socket. host port) settings host true nil))
    (^Socket createSocket [_ ^InetAddress address ^int port] (secure (Socket. address port) settings))
    (^Socket createSocket [_ ^String host ^int port ^InetAddress from ^int from-port]
      (SecureSocket. (Socket. host port from from-port) settings host true nil))
    (^Socket createSocket [_ ^InetAddress address ^int port ^InetAddress from ^int from-port]
      (secure (Socket. address port from from-port) settings))
    ;; The port would only be the key of a session to resume.
    (^Socket createSocket [_ ^Socket transport ^String host ^int _port ^boolean closes?]
      (SecureSocket. (connected transport) settings host closes? nil))
    (^Socket createSocket [_ ^Socket transport ^InputStream consumed ^boolean closes?]
      (SecureSocket. (connected transport) (assoc settings :client? false) nil closes? consumed)))

  (defclass ^:final ServerFactory [settings] :extends SSLServerSocketFactory
    (^String/1 getDefaultCipherSuites [_] (configurable/supported configurable/suites))
    (^String/1 getSupportedCipherSuites [_] (configurable/supported configurable/suites))
    (^ServerSocket createServerSocket [_] (SecureServerSocket. (atom settings)))
    (^ServerSocket createServerSocket [this ^int port] (.createServerSocket this port 0 nil))
    (^ServerSocket createServerSocket [this ^int port ^int backlog] (.createServerSocket this port backlog nil))
    (^ServerSocket createServerSocket [_ ^int port ^int backlog ^InetAddress address]
      (SecureServerSocket. (atom settings) port backlog address)))

  (defclass javax.net.ssl.SSLContext [^String protocol ^:volatile-mutable settings]
    (def ^:private DEFAULT (atom nil))
    (^:private new [_ ^String protocol settings])
    (^:static ^SSLContext getDefault [] (swap! SSLContext/DEFAULT #(or % (SSLContext/getInstance "Default"))))
    (^:static ^void setDefault [^SSLContext context] (reset! SSLContext/DEFAULT (Objects/requireNonNull context)))
    (^:static ^SSLContext getInstance [^String protocol]
      (SSLContext. protocol (when (= "Default" (provider/require-algorithm provider/tls-contexts "SSLContext" protocol))
                              (default-settings))))
    (^:static ^SSLContext getInstance [^String protocol ^String provider]
      (SSLContext/getInstance (provider/check-provider provider/tls-contexts protocol provider)))
    (^:static ^SSLContext getInstance [^String protocol ^Provider provider]
      (SSLContext/getInstance (provider/check-provider provider/tls-contexts protocol provider)))
    (^String getProtocol [_] protocol)
    (^Provider getProvider [_] (provider/provider-of provider/tls-contexts protocol))

    (^void init [_ ^KeyManager/1 key-managers ^TrustManager/1 trust-managers ^SecureRandom random]
      (when (.equalsIgnoreCase "Default" protocol)
        (throw (KeyManagementException. "Default SSLContext is initialized automatically")))
      (set! settings (try (new-settings protocol key-managers trust-managers random)
                          (catch GeneralSecurityException cause (throw (KeyManagementException. cause))))))
    (^:private settingsFor [_ ^boolean client?]
      (assoc (or settings (throw (IllegalStateException. "SSLContext is not initialized"))) :client? client?))
    (^SSLSocketFactory getSocketFactory [this] (ClientFactory. (.settingsFor this true)))
    (^SSLServerSocketFactory getServerSocketFactory [this] (ServerFactory. (.settingsFor this false)))
    (^SSLEngine createSSLEngine [this] (.createSSLEngine this nil -1))
    (^SSLEngine createSSLEngine [this ^String host ^int port] (SecureEngine. (.settingsFor this false) host port))
    (^SSLParameters getDefaultSSLParameters [this] (configurable/parameters (.settingsFor this true)))
    (^SSLParameters getSupportedSSLParameters [this] (configurable/parameters (.settingsFor this false)))))
