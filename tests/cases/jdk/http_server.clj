(ns jdk.http-server
  "com.sun.net.httpserver, as a client sees it on the wire. Loopback only."
  (:require [clojure.string :as string])
  (:import (com.sun.net.httpserver BasicAuthenticator Filter Headers HttpExchange HttpHandler HttpHandlers HttpServer
                                   Request)
           (java.io IOException InputStream)
           (java.net InetSocketAddress Socket)
           (java.util.concurrent Executors)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(println '~form "=>" (try (pr-str ~form) (catch Exception e# (class e#)))))))

(defn headers []
  (let [h (doto (Headers.) (.add "content-TYPE" "a") (.add "Content-Type" "b") (.set "x" "1\r\n 2"))
        fixed (Headers/of ^String/1 (into-array ["a" "1" "A" "2"]))]
    (show (into (sorted-map) h) (.getFirst h "CONTENT-type") (get h "X") (contains? h "x") (count h) (.getFirst h "y")
          (.put h "y" ["1"]) (.remove h "Y") (.set h "a" "1\r\nB: 2") (.add h "a\n" "1") (.add h "a" nil)
          (.set h "a" "\u2603") (.getOrDefault h "z" :none) (= h (Headers. h)) (str fixed) (.add fixed "a" "3")
          (.clear fixed) (.add (.get fixed "a") "3") (Headers/of ^String/1 (into-array ["a"])))))

(defn connect ^Socket [^HttpServer server]
  (doto (Socket. "127.0.0.1" (.getPort (.getAddress server))) (.setSoTimeout 20000)))

(defn say [^Socket client ^String text] (.write (.getOutputStream client) (.getBytes text "ISO-8859-1")))

(defn read-until [^Socket client ending]
  (let [^InputStream in (.getInputStream client), text (StringBuilder.)]
    (loop []
      (let [code (if (and ending (string/ends-with? text ending)) -1 (try (.read in) (catch IOException _ -1)))]
        (if (neg? code)
          (string/replace (str text) #"Date: \w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT" "Date: -")
          (do (.append text (char code)) (recur)))))))

(defn ask [server & texts]
  (with-open [client (connect server)]
    (say client (apply str texts))
    (read-until client nil)))

(defn request [line & fields] (str line " HTTP/1.1\r\n" (string/join (map #(str % "\r\n") fields)) "\r\n"))
(defn last-request [line & fields] (apply request line "Connection: close" fields))

(defn reply [^HttpExchange exchange ^String text]
  (.sendResponseHeaders exchange 200 (count text))
  (with-open [out (.getResponseBody exchange)] (.write out (.getBytes text))))

(defn route [^HttpServer server ^String path f]
  (.createContext server path (reify HttpHandler (handle [_ exchange] (f exchange)))))

(defn new-server ^HttpServer [executor]
  (doto (HttpServer/create (InetSocketAddress. "127.0.0.1" 0) 0)
    (route "/echo" (fn [^HttpExchange e]
                     (reply e (pr-str (.getRequestMethod e) (str (.getRequestURI e)) (.getProtocol e)
                                      (.get (.getRequestHeaders e) "x") (slurp (.getRequestBody e))))))
    (route "/echo/size" (fn [^HttpExchange e] (reply e (str (alength (.readAllBytes (.getRequestBody e)))))))
    (route "/code" (fn [^HttpExchange e] (.sendResponseHeaders e (parse-long (.getQuery (.getRequestURI e))) -1)))
    (route "/chunks" (fn [^HttpExchange e]
                       (.sendResponseHeaders e 200 0)
                       (doto (.getResponseBody e) (.write (.getBytes "ab")) (.write 99) .flush (.write 100) .close)))
    (route "/long" (fn [^HttpExchange e]
                     (.sendResponseHeaders e 200 (parse-long (.getQuery (.getRequestURI e))))
                     (with-open [out (.getResponseBody e)] (dotimes [_ 3] (.write out (byte-array 30000 (byte 97)))))))
    (route "/later" (fn [e] (future (reply e "later"))))
    (route "/throw" (fn [_] (throw (IllegalStateException.))))
    (.setExecutor executor)
    (.start)))

(defn exchanges [server]
  (doseq [text [(str (request "GET /echo?a=%20" "x: 1" "X:  2 ") (request "PUT /echoes" "Content-Length: 2") "hi"
                     (last-request "POST /echo" "Transfer-Encoding: chunked") "1\r\na\r\n2;x=y\r\nbc\r\n0\r\n\r\n")
                (str (request "POST /code?204" "Content-Length: 3") "abc" (request "GET /code?304")
                     (request "HEAD /code?200") (request "GET /later") (last-request "GET /code?418"))
                (str (request "QUERY-2 /echo" "Content-Length: 2") "hi" "\r\n" (request "get /echo")
                     (request "CONNECT /echo" "Content-Length: 22") (request "GET /echo") (last-request "GE /echo"))
                (last-request "GET /chunks") "GET /chunks HTTP/1.0\r\n\r\n"
                (str "GET /echo HTTP/1.0\r\nConnection: keep-alive\r\n\r\n" "GET /echo HTTP/1.0\r\n\r\n")
                (request "GET /none") (request "GET /throw") (request "GET /%zz")
                (request "POST /echo" "Transfer-Encoding: gzip")]]
    (prn (ask server text)))
  (doseq [text ["nonsense\r\n\r\n" (request "POST /echo" "Content-Length: x") (request "GET /echo" "a b: c")
                (request "POST /echo" "Content-Length: 1" "Transfer-Encoding: chunked")]]
    (prn (first (string/split-lines (ask server text)))))
  (doseq [length [0 90000]]
    (prn (hash (ask server (last-request (str "GET /long?" length))))))
  (prn (ask server (last-request "POST /echo/size" "Content-Length: 300000") (apply str (repeat 300000 "x"))))
  (with-open [client (connect server)]
    (say client (last-request "POST /echo" "Expect: 100-continue" "Content-Length: 2"))
    (prn (read-until client "\r\n\r\n"))
    (say client "a")
    (Thread/sleep 60)
    (say client "b")
    (prn (read-until client nil))))

(defn contexts [^HttpServer server]
  (let [log (atom [])
        done (promise)
        context (route server "/secret" (fn [^HttpExchange e]
                                          (reply e (str (.getPrincipal e) (.getAttribute e "k")))))]
    (.setAuthenticator context (proxy [BasicAuthenticator] ["here"]
                                 (checkCredentials [user password] (= [user password] ["ann" "a:b"]))))
    (.add (.getFilters context) (Filter/beforeHandler "mark" (fn [^HttpExchange e] (.setAttribute e "k" "!"))))
    (doseq [field ["X: y" "Authorization: Basic YW5uOmE6Yg==" "Authorization: Basic YTpi" "Authorization: Other"]]
      (prn (ask server (last-request "GET /secret" field))))
    (-> (.createContext server "/fixed"
                        (HttpHandlers/handleOrElse (fn [^Request r] (= "1" (.getFirst (.getRequestHeaders r) "added")))
                                                   (HttpHandlers/of 201 (Headers/of {"a" ["b"]}) "yes")
                                                   (HttpHandlers/of 400 (Headers.) "no")))
        .getFilters
        (.add (Filter/adaptRequest "add" (fn [^Request r] (.with r "added" ["1"])))))
    (prn (ask server (request "GET /fixed") (request "HEAD /fixed") (last-request "GET /fixed" "Added: 2")))
    (route server "/misuse"
           (fn [^HttpExchange e]
             (let [out (.getResponseBody e)]
               (doseq [f [#(.getResponseCode e) #(.write out 1) #(.sendResponseHeaders e 200 2)
                          #(.sendResponseHeaders e 200 2) #(.write out (byte-array 3)) #(.write out 65) #(.close out)
                          #(.write out 65)]]
                 (swap! log conj (try (f) (catch IOException x (ex-message x)))))
               (deliver done @log))))
    (.createContext server "/empty")
    (show (ask server (request "GET /misuse")) @done (ask server (request "GET /empty")) (route server "/echo" nil)
          (route server "echo" nil) (.removeContext server "/nothing") (.removeContext server context)
          (subs (ask server (request "GET /secret")) 0 12) (.start server) (.setExecutor server nil)
          (.bind server (InetSocketAddress. 0) 0) (.stop server -1))))

(defn graceful-stop [executor]
  (let [server (new-server executor), begun (promise)]
    (route server "/slow" (fn [e] (deliver begun true) (Thread/sleep 200) (reply e "finished")))
    (let [answer (future (ask server (request "GET /slow"))), start (System/nanoTime)]
      @begun
      (.stop server 60)
      (show @answer (< (- (System/nanoTime) start) 50e9) (connect server)))))

(defn -main []
  (headers)
  (let [pool (Executors/newFixedThreadPool 4)]
    (doseq [executor [nil pool]]
      (let [server (new-server executor)]
        (exchanges server)
        (when executor (contexts server))
        (.stop server 0)))
    (graceful-stop pool)
    (.shutdown pool))
  (shutdown-agents))
