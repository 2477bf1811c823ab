(ns network.bad-clients-test
  "The HTTP server rejects slow, cut-off, oversized and malformed requests, and goes on serving the others."
  (:require [clojure.test :refer [are deftest is]])
  (:import (com.sun.net.httpserver HttpExchange HttpHandler HttpServer HttpsConfigurator HttpsServer)
           (java.net InetSocketAddress Socket)
           (java.util.concurrent ExecutorService Executors)
           (javax.net.ssl SSLContext)))

(defn- handle [^HttpExchange exchange]
  (let [size (alength (.readAllBytes (.getRequestBody exchange)))
        body (if (= "/large" (str (.getRequestURI exchange))) (byte-array 30000000) (.getBytes (str size)))]
    (.sendResponseHeaders exchange 200 (alength ^bytes body))
    (with-open [out (.getResponseBody exchange)] (.write out ^bytes body))))

(defn- with-server [^ExecutorService executor properties f]
  (run! (fn [[k v]] (System/setProperty k v)) properties)
  (let [server (doto (HttpServer/create (InetSocketAddress. "127.0.0.1" 0) 0)
                 (.createContext "/" (reify HttpHandler (handle [_ exchange] (handle exchange))))
                 (.setExecutor executor)
                 (.start))]
    (run! #(System/clearProperty %) (keys properties))
    (try (f server)
         (finally (.stop server 0) (some-> executor .shutdown)))))

(defn- begin ^Socket [^HttpServer server & texts]
  (let [client (doto (Socket. "127.0.0.1" (.getPort (.getAddress server))) (.setSoTimeout 15000))]
    (.write (.getOutputStream client) (.getBytes ^String (apply str texts)))
    client))

(defn- status [^Socket client]
  (with-open [client client]
    (parse-long (subs (String. (.readNBytes (.getInputStream client) 12)) 9))))

(defn- filler [size] (.repeat "x" size))
(defn- post [size] (str "POST / HTTP/1.1\r\nContent-Length: " size "\r\n\r\n"))
(def ^:private plain "GET / HTTP/1.1\r\n\r\n")
(def ^:private chunked "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n")

(deftest refusals
  (doseq [executor [nil (Executors/newFixedThreadPool 4)]]
    (with-server executor {}
      (fn [server]
        (are [code text] (= code (status (begin server text)))
          414 (str "GET /" (filler 500000))
          431 (str "GET / HTTP/1.1\r\nA: " (filler 500000))
          431 (apply str "GET / HTTP/1.1\r\n" (repeat 201 "A: b\r\n"))
          200 (apply str "GET / HTTP/1.1\r\n" (conj (vec (repeat 200 "A: b\r\n")) "\r\n"))
          400 "GET /\r\n\r\n"
          400 " / HTTP/1.1\r\n\r\n"
          400 "G\r\nET / HTTP/1.1\r\n\r\n"
          400 (str (filler 65) " / HTTP/1.1\r\n\r\n")
          400 "GET / HTTP/1.1\r\nContent-Length: 0\r\nContent-Length: 0\r\n\r\n"
          400 "GET / HTTP/1.1\nA: b\n\n"
          400 "GET / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n"
          400 (post "99999999999999999999999")
          400 (str chunked "zz\r\n")
          400 (str chunked "20000\r\n" (filler 0x20000) "\r\nzz\r\n")
          505 "GET / HTTP/2.0\r\n\r\n")
        (are [text] (= 400 (status (doto (begin server text) (.shutdownOutput))))
          "GET / HT"
          (str (post 10) "abc")
          (str (post 1000000) (filler 200000)))
        (is (= 200 (status (begin server plain))))))))

(deftest slow-clients-hold-up-no-other
  (with-server (Executors/newFixedThreadPool 4) {}
    (fn [server]
      (let [slow (mapv #(begin server %)
                       (take 40 (cycle ["GET / HT" (post 10) (post 1000000) (str chunked "1\r\na")])))]
        (Thread/sleep 200)
        (dotimes [_ 20] (is (= 200 (status (begin server (post 3) "abc")))))
        ;; It needs one of the threads that the slow bodies have.
        (is (= 200 (status (begin server (post 100000) (filler 100000)))))
        (run! #(.close ^Socket %) slow)))))

(deftest a-stalled-client-gives-up-the-only-thread
  (doseq [text [(post 1000000) "GET /large HTTP/1.1\r\n\r\n"]]
    (with-server nil {}
      (fn [server]
        (with-open [stalled (begin server text)]
          (Thread/sleep 200)
          (is (= 200 (status (begin server plain))))
          (is (= (if (= text (post 1000000)) 408 200) (status stalled))))))))

(deftest endless-tls-warnings-end-the-connection
  (let [server (doto (HttpsServer/create (InetSocketAddress. "127.0.0.1" 0) 0)
                 (.setHttpsConfigurator (HttpsConfigurator. (SSLContext/getDefault)))
                 (.start))
        warning (apply str (map char [21 3 3 0 2 1 90]))]
    (try (with-open [client (begin server (.repeat ^String warning 200))]
           (is (= -1 (.read (.getInputStream client)))))
         (finally (.stop server 0)))))

(deftest limits-can-be-set
  (with-server nil {"sun.net.httpserver.maxReqTime" "1", "sun.net.httpserver.idleInterval" "1"
                    "jdk.httpserver.maxConnections" "2"}
    (fn [server]
      (with-open [idle (begin server), slow (begin server "GET /")]
        (is (= 503 (status (begin server))))
        (is (= 408 (status slow)))
        (is (= -1 (.read (.getInputStream idle))))))))

(deftest an-executor-that-refuses
  (with-server (doto (Executors/newFixedThreadPool 1) (.shutdown)) {}
    #(is (= 503 (status (begin % plain))))))

(deftest many-pipelined-requests-keep-their-order
  (with-server (Executors/newFixedThreadPool 4) {}
    (fn [server]
      (let [sizes (map #(mod (* % 7919) 5000) (range 100))
            ask #(with-open [client (begin server (apply str (for [size sizes] (str (post size) (filler size)))))]
                   (.shutdownOutput client)
                   (mapv (comp parse-long second) (re-seq #"\r\n\r\n(\d+)" (slurp (.getInputStream client)))))]
        (is (= (repeat 4 sizes) (mapv deref (mapv (fn [_] (future (ask))) (range 4)))))))))
