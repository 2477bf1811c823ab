(ns jdk.http-clients.secure
  (:require [jdk.http-clients.connections :refer [open text]]
            [jdk.http-clients.requests :refer [body builder fetch to]]
            [jdk.http-clients.server :as server :refer [class-of-failure show]]
            [jdk.http-clients.web-sockets :as web-sockets])
  (:import (java.io ByteArrayInputStream)
           (java.net InetAddress InetSocketAddress Proxy Proxy$Type ProxySelector URI URL)
           (java.net.http HttpClient)
           (java.security KeyFactory KeyStore)
           (java.security.cert Certificate CertificateFactory)
           (java.security.spec PKCS8EncodedKeySpec)
           (java.util Base64)
           (java.util.concurrent LinkedBlockingQueue)
           (javax.net.ssl HostnameVerifier HttpsURLConnection KeyManagerFactory SSLContext SSLSession
                          TrustManagerFactory)))

;; Each is a self-signed certificate and its key, made for this test alone and valid until 2119.
(def for-loopback
  ["MIIBSzCB8aADAgECAgkAwh8N5F25uk0wCgYIKoZIzj0EAwMwEDEOMAwGA1UEAxMF
    cmlnaHQwIBcNMjAwMTAxMDg1NjMwWhgPMjExOTEyMDgwODU2MzBaMBAxDjAMBgNV
    BAMTBXJpZ2h0MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEbONiIwnNZ+mCsm51
    VYxAGDVqR/DrQUTZd+lPbMYp8neECnE1PeDRb+2J2apttOD9spGZP6Zy+vProPQO
    eISxhaMyMDAwHQYDVR0OBBYEFOpl66tFtTSQooxZgA2jl6RsyU38MA8GA1UdEQQI
    MAaHBH8AAAEwCgYIKoZIzj0EAwMDSQAwRgIhAKCoAJYrzCWnDkJXHdaApxLcN9w9
    lbiLp3v53j+sHmJXAiEAgsrt8o6ypcX0K1pQenAt2xXu2qShC1Yl5mJlyKkAb1Q="
   "MEECAQAwEwYHKoZIzj0CAQYIKoZIzj0DAQcEJzAlAgEBBCD897hGUnB2aygUp3Pp
    EtzNQr1cLHWsBoJmJaVN10QVmQ=="])

(def for-another-host
  ["MIIBVDCB+qADAgECAgkA68A3mHlUNQ4wCgYIKoZIzj0EAwMwEDEOMAwGA1UEAxMF
    b3RoZXIwIBcNMjAwMTAxMDg1NjMxWhgPMjExOTEyMDgwODU2MzFaMBAxDjAMBgNV
    BAMTBW90aGVyMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEeSypPszfnpRu5pDn
    IvJMN56+joDj3J6wx70GSWOCtrYfoBlg69KIMN23BUzBQAqA1T/Nr2tq8O1ZNJi3
    jaCV9KM7MDkwHQYDVR0OBBYEFKvn0/ePln6x4qsWgNZ2H9XZ0/BvMBgGA1UdEQQR
    MA+CDW90aGVyLmV4YW1wbGUwCgYIKoZIzj0EAwMDSQAwRgIhAOtc0j2zhwUn5z09
    zCGEI7Ydsm1bsWthwyRGgvkrzggmAiEAmb39dFNMloWiv7Tfgs1B1Z7I6Ywe/m9r
    BY/PNA5Ext0="
   "MEECAQAwEwYHKoZIzj0CAQYIKoZIzj0DAQcEJzAlAgEBBCCSV0zh6lpRMViticfu
    BXhqBlxkecCJ41fVbz4wdfzYog=="])

(defn decoded ^bytes [^String encoded] (.decode (Base64/getMimeDecoder) encoded))

(defn certificate [[encoded]]
  (.generateCertificate (CertificateFactory/getInstance "X.509") (ByteArrayInputStream. (decoded encoded))))

(defn empty-store ^KeyStore [] (doto (KeyStore/getInstance "PKCS12") (.load nil nil)))

(defn start [[_ private-key :as credentials]]
  (let [secret (char-array "secret")
        store (doto (empty-store)
                (.setKeyEntry "own" (.generatePrivate (KeyFactory/getInstance "EC")
                                                      (PKCS8EncodedKeySpec. (decoded private-key)))
                              secret (into-array Certificate [(certificate credentials)])))
        managers (doto (KeyManagerFactory/getInstance (KeyManagerFactory/getDefaultAlgorithm)) (.init store secret))
        context (doto (SSLContext/getInstance "TLS") (.init (.getKeyManagers managers) nil nil))]
    (str "https://127.0.0.1:"
         (server/serve (.createServerSocket (.getServerSocketFactory context) 0 50
                                            (InetAddress/getByName "127.0.0.1"))))))

(defn trusting ^SSLContext [& trusted]
  (let [store (empty-store), managers (TrustManagerFactory/getInstance (TrustManagerFactory/getDefaultAlgorithm))]
    (doseq [[index credentials] (map-indexed vector trusted)]
      (.setCertificateEntry store (str index) (certificate credentials)))
    (.init managers store)
    (doto (SSLContext/getInstance "TLS") (.init nil (.getTrustManagers managers) nil))))

(defn run []
  (let [right (start for-loopback), misnamed (start for-another-host)
        context (trusting for-loopback for-another-host), factory (.getSocketFactory context)
        ^HttpClient client (.build (.sslContext (builder) context))
        secure (fn ^HttpsURLConnection [base]
                 (doto ^HttpsURLConnection (open base "/served") (.setSSLSocketFactory factory)))
        verified (fn [base answer]
                   (text (doto ^HttpsURLConnection (secure base)
                           (.setHostnameVerifier (reify HostnameVerifier (verify [_ _host _session] answer))))))
        gateway (InetSocketAddress. "127.0.0.1" (.getPort (URL. (server/start))))]
    (show "https" (mapv (fn [_] (body client (to right "/served"))) (range 2)))
    (show "session" (str (.getPeerPrincipal ^SSLSession (.get (.sslSession (fetch client (to right "/large")))))))
    (show "connection" (let [^HttpsURLConnection c (secure right)]
                         (.connect c)
                         [(str (.getPeerPrincipal c)) (count (.getServerCertificates c)) (text c)
                          (text (secure right))]))
    (show "not trusted" [(class-of-failure (body (.build (builder)) (to right "/served")))
                         (class-of-failure
                           (body (.build (.sslContext (builder) (trusting for-another-host))) (to right)))
                         (class-of-failure (slurp (str right "/served")))])
    (show "wrong host"
      [(class-of-failure (body client (to misnamed "/served"))) (class-of-failure (text (secure misnamed)))])
    ;; Each has a new server, since the JVM would reuse a connection that another verifier has accepted.
    (show "own verifier" [(verified (start for-loopback) false) (verified (start for-another-host) true)
                          (class-of-failure (verified (start for-another-host) false))])
    (show "no downgrade" (.statusCode (fetch (-> (builder) (.sslContext context)
                                                 (.followRedirects java.net.http.HttpClient$Redirect/NORMAL) (.build))
                                             (to right "/redirect/302/" (server/dead-end)))))
    (show "tunnel" (body (-> (builder) (.sslContext context) (.proxy (ProxySelector/of gateway)) (.build))
                         (.header (to right "/echo") "Proxy-Authorization" "Bearer t")))
    (show "connection's tunnel"
      (text (doto ^HttpsURLConnection (.openConnection (URL. (str right "/echo")) (Proxy. Proxy$Type/HTTP gateway))
              (.setSSLSocketFactory factory))))
    (show "secure socket" (let [events (LinkedBlockingQueue.)]
                            (.buildAsync (.newWebSocketBuilder client) (URI. (str "wss" (subs right 5) "/socket"))
                                         (web-sockets/listener events))
                            (.take events)))))
