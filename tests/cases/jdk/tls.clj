(ns jdk.tls
  (:require [clojure.java.io :as io]
            [jdk.tls.certificates :as test])
  (:import (java.io ByteArrayInputStream IOException)
           (java.net InetAddress ServerSocket Socket)
           (java.nio ByteBuffer)
           (java.security KeyFactory KeyStore)
           (java.security.cert Certificate CertificateException CertificateFactory X509Certificate)
           (java.security.spec PKCS8EncodedKeySpec)
           (java.util Arrays Base64)
           (javax.net SocketFactory)
           (javax.net.ssl ExtendedSSLSession HandshakeCompletedListener KeyManagerFactory SNIHostName SSLContext
                          SSLEngine SSLEngineResult SSLParameters SSLServerSocket SSLSession SSLSocket TrustManager
                          TrustManagerFactory X509ExtendedTrustManager X509TrustManager)))

(defmacro attempt [& body] `(try ~@body (catch Exception e# (class e#))))
(defmacro show [& forms] `(do ~@(for [form forms] `(prn '~form (attempt ~form)))))

(defn decode ^bytes [^String text] (.decode (Base64/getMimeDecoder) text))
(defn certificate [text]
  (.generateCertificate (CertificateFactory/getInstance "X.509") (ByteArrayInputStream. (decode text))))
(defn empty-store ^KeyStore [] (doto (KeyStore/getInstance "JKS") (.load nil nil)))
(defn strings ^String/1 [& items] (into-array String items))

(defn key-managers [& chain]
  (let [[kind encoded] (if (= test/rsa (first chain)) ["RSA" test/rsa-key] ["EC" test/ec-key])
        key (.generatePrivate (KeyFactory/getInstance kind) (PKCS8EncodedKeySpec. (decode encoded)))
        store (doto (empty-store)
                (.setKeyEntry "own" key (char-array "pw") (into-array Certificate (map certificate chain))))]
    (.getKeyManagers (doto (KeyManagerFactory/getInstance (KeyManagerFactory/getDefaultAlgorithm))
                       (.init store (char-array "pw"))))))

(defn trusting [anchor]
  (.getTrustManagers (doto (TrustManagerFactory/getInstance (TrustManagerFactory/getDefaultAlgorithm))
                       (.init (doto (empty-store) (.setCertificateEntry "anchor" (certificate anchor)))))))

(defn context ^SSLContext [keys trust] (doto (SSLContext/getInstance "TLS") (.init keys trust nil)))
(defn good-server ^SSLContext [] (context (key-managers test/server test/middle) (trusting test/root)))
(defn good-client ^SSLContext [] (context nil (trusting test/root)))

(defn listen ^SSLServerSocket [^SSLContext server]
  (.createServerSocket (.getServerSocketFactory server) 0 5 (InetAddress/getLoopbackAddress)))

(defn dial ^SSLSocket [^SSLContext client ^ServerSocket listener ^String host]
  (let [port (.getLocalPort listener)]
    (.createSocket (.getSocketFactory client) (Socket. (InetAddress/getLoopbackAddress) port) host port true)))

(defn describe [^SSLSession session]
  [(.getProtocol session) (.getCipherSuite session) (attempt (str (.getPeerPrincipal session)))
   (attempt (count (.getPeerCertificates session))) (some-> (.getLocalPrincipal session) str)])

(defn exchange
  "A client sends a byte and the server the next. Prints what the client saw, and what the server did if all went well."
  [label {:keys [server client host protocol on-server on-client observe]
          :or {host "localhost", protocol "TLSv1.3", on-server identity, on-client identity, observe (constantly nil)}}]
  (with-open [listener (listen (or server (good-server)))]
    (.setSSLParameters listener (doto (.getSSLParameters listener) on-server))
    (let [served (future (attempt (with-open [^SSLSocket socket (.accept listener)]
                                    (.write (.getOutputStream socket) (inc (.read (.getInputStream socket))))
                                    [(describe (.getSession socket)) (observe socket)])))
          seen (attempt (with-open [socket (dial (or client (good-client)) listener host)]
                          (.setSSLParameters socket (doto (.getSSLParameters socket)
                                                      (.setProtocols (strings protocol))
                                                      (.setEndpointIdentificationAlgorithm "HTTPS")
                                                      on-client))
                          (.startHandshake socket)
                          (.write (.getOutputStream socket) 41)
                          [(vec (.readAllBytes (.getInputStream socket))) (describe (.getSession socket))
                           (observe socket)]))]
      ;; When the server refuses, the client's exception depends on whether it hears of that before it writes.
      (prn label protocol (cond (vector? seen) [seen @served]
                                (= label :refused-by-server) [(isa? seen IOException) @served]
                                :else [seen (isa? @served IOException)])))))

(defn plain-manager [check]
  (into-array TrustManager [(reify X509TrustManager
                              (getAcceptedIssuers [_] (make-array X509Certificate 0))
                              (checkClientTrusted [_ chain kind] (check chain kind))
                              (checkServerTrusted [_ chain kind] (check chain kind)))]))

(defn extended-manager []
  (into-array TrustManager [(proxy [X509ExtendedTrustManager] []
                              (getAcceptedIssuers [] (make-array X509Certificate 0))
                              (checkServerTrusted [chain kind socket]
                                (prn :extended (count chain) kind
                                     (.getPeerHost (.getHandshakeSession ^SSLSocket socket)))))]))

(defn verification [protocol]
  (let [run #(exchange %1 (assoc %2 :protocol protocol))
        stranger (context (key-managers test/stranger) nil)
        need #(.setNeedClientAuth ^SSLParameters % true)]
    (run :good {})
    (run :rsa {:server (context (key-managers test/rsa) nil)})
    (doseq [host ["127.0.0.1" "a.kiln.test" "a.b.kiln.test" "kiln.test" "server" "127.0.0.2"]] (run host {:host host}))
    (run :expired {:server (context (key-managers test/expired test/middle) nil)})
    (run :no-intermediate {:server (context (key-managers test/server) nil)})
    (run :untrusted {:server stranger})
    (run :pinned {:server stranger, :client (context nil (trusting test/stranger))})
    (doseq [[own host] [[test/numeric-names "127.0.0.2"] [test/numeric-names "127.0.0.3"]
                        [test/common-name "localhost"] [test/common-name "elsewhere"]]]
      (run host {:server (context (key-managers own) nil), :client (context nil (trusting own)), :host host}))
    (run :own-manager {:server stranger, :client (context nil (plain-manager #(prn :plain (count %1) %2)))})
    (run :own-manager-wrong-name {:client (context nil (plain-manager (fn [_ _]))), :host "elsewhere"})
    (run :own-manager-refuses {:client (context nil (plain-manager (fn [_ _] (throw (CertificateException. "no")))))})
    (run :extended-manager {:server stranger, :client (context nil (extended-manager)), :host "elsewhere"})
    (run :mutual {:on-server need, :client (context (key-managers test/client) (trusting test/root))})
    (run :not-asked {:client (context (key-managers test/client) (trusting test/root))})
    (run :wanted {:on-server #(.setWantClientAuth ^SSLParameters % true)})
    (run :refused-by-server {:on-server need})
    (run :refused-by-server
         {:on-server need, :client (context (key-managers test/server test/middle) (trusting test/root))})))

(defn negotiation []
  (exchange :alpn {:on-server #(.setApplicationProtocols ^SSLParameters % (strings "b" "http/1.1"))
                   :on-client #(.setApplicationProtocols ^SSLParameters % (strings "h2" "http/1.1" "b"))
                   :observe #(.getApplicationProtocol ^SSLSocket %)})
  (exchange :sni {:on-client #(.setServerNames ^SSLParameters % [(SNIHostName. "www.kiln.test")])
                  :observe #(mapv str (.getRequestedServerNames ^ExtendedSSLSession (.getSession ^SSLSocket %)))})
  (exchange :sni-refused {:host "a.kiln.test"
                          :on-server #(.setSNIMatchers ^SSLParameters % [(SNIHostName/createSNIMatcher "b\\..*")])})
  (exchange :suite {:on-client #(doto ^SSLParameters %
                                  (.setCipherSuites (strings "TLS_CHACHA20_POLY1305_SHA256"))
                                  (.setNamedGroups (strings "secp384r1")))})
  (exchange :no-common-protocol {:on-server #(.setProtocols ^SSLParameters % (strings "TLSv1.2"))})
  (exchange :old-protocol {:protocol "TLSv1.1"}))

(defn streams []
  (with-open [listener (listen (good-server))]
    (let [data (byte-array (range 300000))
          echo (future (with-open [^SSLSocket socket (.accept listener)]
                         (io/copy (.getInputStream socket) (.getOutputStream socket))))
          socket (dial (good-client) listener "localhost")
          completed (promise)]
      (.addHandshakeCompletedListener socket (reify HandshakeCompletedListener
                                               (handshakeCompleted [_ event]
                                                                   (deliver completed (.getCipherSuite event)))))
      (show (.getApplicationProtocol socket) (.startHandshake socket) @completed (.getApplicationProtocol socket)
            (.setSoTimeout socket 20) (.read (.getInputStream socket)) (.setSoTimeout socket 0)
            (.setUseClientMode socket false) (.getPeerHost (.getSession socket)))
      (let [reader (future (.readAllBytes (.getInputStream socket)))]
        (.write (.getOutputStream socket) data)
        (.shutdownOutput socket)
        (show (Arrays/equals data ^bytes @reader) @echo (.isOutputShutdown socket) (.close socket) (.isClosed socket)
              (.getInputStream socket) (.isValid (.getSession socket))))))
  (with-open [listener (ServerSocket. 0 5 (InetAddress/getLoopbackAddress))]
    (doseq [reply ["HTTP/1.1 400 Bad Request\r\n\r\n" ""]]
      (let [socket (dial (good-client) listener "localhost"), other (.accept listener)]
        (.write (.getOutputStream other) (.getBytes ^String reply))
        (.shutdownOutput other)
        (show (isa? (attempt (.startHandshake socket)) javax.net.ssl.SSLException) (.isClosed socket)
              (describe (.getSession socket)))
        (.close other)))))

(defn engines [protocol]
  (let [client (doto (.createSSLEngine (good-client) "localhost" 443)
                 (.setUseClientMode true)
                 (.setEnabledProtocols (strings protocol)))
        server (doto (.createSSLEngine (good-server)) (.setUseClientMode false))
        buffer #(ByteBuffer/allocate 100000)
        [up down at-client at-server] (repeatedly 4 buffer)
        finished (atom 0)
        note (fn [^SSLEngine engine ^SSLEngineResult result]
               (when (= "FINISHED" (str (.getHandshakeStatus result))) (swap! finished inc))
               (run! #(.run ^Runnable %) (take-while some? (repeatedly #(.getDelegatedTask engine)))))
        pass (fn [^SSLEngine from ^ByteBuffer source ^ByteBuffer wire ^SSLEngine to ^ByteBuffer target]
               (note from (.wrap from source wire))
               (note to (.unwrap to (.flip wire) target))
               (.compact wire))
        request (ByteBuffer/wrap (byte-array (range 20000)))
        reply (ByteBuffer/wrap (.getBytes "pong"))
        rounds #(dotimes [_ 30] (pass client request up server at-server) (pass server reply down client at-client))]
    (rounds)
    (show (<= 2 @finished) (.position ^ByteBuffer at-server) (String. (.array ^ByteBuffer at-client) 0 4)
          (str (.getHandshakeStatus client)) (describe (.getSession client))
          (str (.getStatus (.unwrap server (ByteBuffer/wrap (byte-array [23 3])) ^ByteBuffer at-server)))
          (str (.getStatus (.wrap client (ByteBuffer/allocate 100) (ByteBuffer/allocate 10))))
          (.closeOutbound client) (rounds) (.isOutboundDone client) (.isInboundDone server))))

(defn settings []
  (let [^SSLSocket socket (.createSocket (.getSocketFactory (good-client)))]
    (show (SSLContext/getInstance "TLSv9") (.getSocketFactory (SSLContext/getInstance "TLS"))
          (.getProtocol (SSLContext/getDefault)) (.init (SSLContext/getDefault) nil nil nil)
          (.getTrustManagers (TrustManagerFactory/getInstance "PKIX"))
          (= [(certificate test/root)] (vec (.getAcceptedIssuers ^X509TrustManager (first (trusting test/root)))))
          (vec (.getEnabledProtocols socket)) (.getUseClientMode socket) (.isConnected socket) (.startHandshake socket)
          (.setEnabledProtocols socket (strings "TLSv9")) (.setEnabledCipherSuites socket (strings "ROT13"))
          (.getEndpointIdentificationAlgorithm (.getSSLParameters socket)) (.close socket)
          (vec (.getProtocols (.getDefaultSSLParameters (doto (SSLContext/getInstance "TLSv1.2")
                                                          (.init nil (trusting test/root) nil)))))
          (SNIHostName. "a..b") (SNIHostName. "a_b") (= (SNIHostName. "A.b") (SNIHostName. "a.B"))
          (hash (SNIHostName. "a.b"))
          (.isConnected (.createSocket (SocketFactory/getDefault))))))

(defn -main []
  (run! verification ["TLSv1.3" "TLSv1.2"])
  (negotiation)
  (streams)
  (run! engines ["TLSv1.3" "TLSv1.2"])
  (settings)
  (shutdown-agents))
