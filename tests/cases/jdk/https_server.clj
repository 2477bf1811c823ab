(ns jdk.https-server
  "HttpsServer, and SimpleFileServer's handler behind it. Loopback only."
  (:require [clojure.java.io :as io]
            [clojure.string :as string])
  (:import (com.sun.net.httpserver Filter HttpHandler HttpsConfigurator HttpsExchange HttpsServer SimpleFileServer
                                   SimpleFileServer$OutputLevel)
           (java.io ByteArrayInputStream ByteArrayOutputStream File IOException)
           (java.net InetSocketAddress Socket)
           (java.nio.file Files)
           (java.nio.file.attribute FileAttribute)
           (java.security KeyFactory KeyStore)
           (java.security.cert Certificate CertificateFactory)
           (java.security.spec PKCS8EncodedKeySpec)
           (java.util Base64)
           (java.util.concurrent Executors)
           (javax.net.ssl KeyManagerFactory SSLContext TrustManagerFactory)))

;; Made for this test: self-signed, for 127.0.0.1, for a hundred years.
(def certificate
  "MIIBUTCB+aADAgECAgkA1qEEvBff3GUwCgYIKoZIzj0EAwMwFDESMBAGA1UEAxMJ
   bG9jYWxob3N0MCAXDTIwMDEwMTA5MDQ0NloYDzIxMTkxMjA4MDkwNDQ2WjAUMRIw
   EAYDVQQDEwlsb2NhbGhvc3QwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAARheUmo
   ImCvgAgk7SsWVcOqBIeRhNYBAIyrZ9zLWJVZ7b7puQwloSSmcr7mhJvX6qmYKw3E
   asyAG1NDH+zYSi0pozIwMDAdBgNVHQ4EFgQUCjGundGRpcpyTK0tsYolJbTOhK0w
   DwYDVR0RBAgwBocEfwAAATAKBggqhkjOPQQDAwNHADBEAiBOcvXhQcMwYw+6Djuf
   sEXHwVV04K4JKhTsEbmElV1klwIgYdOIAGhvpRrM5GGzNaiRmjyVdu+q5bYdsQ0b
   tTR10es=")
(def private-key
  "MEECAQAwEwYHKoZIzj0CAQYIKoZIzj0DAQcEJzAlAgEBBCBLaz9rmt78WL31c/Us
   bpJ5qw6Sy6TlrUSxLsNsz9yfCg==")

(defn decode ^bytes [^String text] (.decode (Base64/getMimeDecoder) text))

(defn new-context ^SSLContext []
  (let [own (.generateCertificate (CertificateFactory/getInstance "X.509") (ByteArrayInputStream. (decode certificate)))
        secret (.generatePrivate (KeyFactory/getInstance "EC") (PKCS8EncodedKeySpec. (decode private-key)))
        store (doto (KeyStore/getInstance "JKS")
                (.load nil nil)
                (.setKeyEntry "own" secret (char-array "pw") (into-array Certificate [own]))
                (.setCertificateEntry "anchor" own))]
    (doto (SSLContext/getInstance "TLS")
      (.init (.getKeyManagers (doto (KeyManagerFactory/getInstance "PKIX") (.init store (char-array "pw"))))
             (.getTrustManagers (doto (TrustManagerFactory/getInstance "PKIX") (.init store)))
             nil))))

(defn ask [^Socket client & texts]
  (with-open [client client]
    (.setSoTimeout client 30000)
    (.write (.getOutputStream client) (.getBytes ^String (apply str texts)))
    (string/replace (try (slurp (.getInputStream client)) (catch IOException _ "")) #"Date: .*GMT" "Date: -")))

(defn request [line] (str line " HTTP/1.1\r\nConnection: close\r\n\r\n"))

(def echo
  (reify HttpHandler
    (handle [_ exchange]
      (with-open [^HttpsExchange exchange exchange]
        (let [body (.readAllBytes (.getRequestBody exchange))]
          (.set (.getResponseHeaders exchange) "Tls" (.getProtocol (.getSSLSession exchange)))
          (.sendResponseHeaders exchange 200 (if (zero? (alength body)) -1 (alength body)))
          (when (pos? (alength body)) (.write (.getResponseBody exchange) body)))))))

(defn new-tree ^File []
  (let [root (.toFile (Files/createTempDirectory "served" (make-array FileAttribute 0)))]
    (doseq [path ["a b/<x>.txt" "a b/.hidden" "site/index.html" "secret"]]
      (doto (io/file root (if (= path "secret") "." "public") path) io/make-parents (spit path)))
    (Files/createSymbolicLink (.toPath (io/file root "public/link")) (.toPath (io/file root "secret"))
                              (make-array FileAttribute 0))
    (doseq [path ["a b" "a b/<x>.txt" "site/index.html"]] (.setLastModified (io/file root "public" path) 1700000000000))
    root))

(defn -main []
  (let [context (new-context), pool (Executors/newFixedThreadPool 2), root (new-tree), log (ByteArrayOutputStream.)
        server (doto (HttpsServer/create (InetSocketAddress. "127.0.0.1" 0) 0 "/echo" echo (make-array Filter 0))
                 (.setHttpsConfigurator (HttpsConfigurator. context))
                 (.setExecutor pool)
                 (.start))
        port (.getPort (.getAddress server))
        dial #(.createSocket (.getSocketFactory context) "127.0.0.1" port)
        files (.createContext server "/files" (SimpleFileServer/createFileHandler (.toPath (io/file root "public"))))]
    (.add (.getFilters files) (SimpleFileServer/createOutputFilter log SimpleFileServer$OutputLevel/INFO))
    (prn (identical? server (.getServer files)))
    (prn (ask (dial) "POST /echo HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi" (request "GET /echo")))
    (prn (hash (ask (dial) "POST /echo HTTP/1.1\r\nConnection: close\r\nContent-Length: 300000\r\n\r\n"
                    (.repeat "abc" 100000))))
    (prn (string/includes? (ask (Socket. "127.0.0.1" port) (request "GET /echo")) "HTTP"))
    (doseq [line ["GET /files/a%20b/%3Cx%3E.txt" "HEAD /files/site/" "GET /files/a%20b/" "GET /files/site?q"
                  "GET /files/link"
                  "GET /files/../secret" "GET /files/a%20b/.hidden" "GET /filesx" "PUT /files/a" "PURGE /files/a"]]
      (prn (ask (dial) (request line))))
    (.stop server 0)
    (.close pool)
    (run! println (sort (re-seq #"\".*" (str log))))
    (run! #(.delete ^File %) (reverse (file-seq root)))))
