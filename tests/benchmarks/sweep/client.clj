(ns sweep.client
  "URIs, cookies, and HTTP requests to a server on loopback."
  (:require [sweep.harness :refer [operations]])
  (:import (com.sun.net.httpserver HttpHandler HttpServer)
           (java.net CookieManager HttpCookie InetSocketAddress URI URL)
           (java.net.http HttpClient HttpClient$Version HttpRequest HttpRequest$BodyPublishers HttpResponse
                          HttpResponse$BodyHandlers)))

(def ^:private links
  (mapv #(str "https://www.example.org:8443/items/" % "/parts?sort=name&page=" % "#top") (range 1000)))
(def ^:private uris (mapv #(URI. %) links))
(def ^:private set-cookies (mapv #(str "id" % "=a3fWa; Max-Age=2592000; Path=/items; Secure; HttpOnly") (range 300)))
(def ^:private large (byte-array 1000000))

;; The server's threads are daemons because the one that starts it is, so they do not keep the sweep from ending.
(def ^:private base
  (delay (System/setProperty "sun.net.httpserver.nodelay" "true")
         (let [server (HttpServer/create (InetSocketAddress. "127.0.0.1" 0) 0)]
           (.createContext server "/"
                           (reify HttpHandler
                             (handle [_ exchange]
                               (let [size (parse-long (subs (.getPath (.getRequestURI exchange)) 1))]
                                 (.readAllBytes (.getRequestBody exchange))
                                 (.sendResponseHeaders exchange 200 size)
                                 (doto (.getResponseBody exchange) (.write ^bytes large 0 (int size)) (.close))))))
           (doto (Thread. #(.start server)) (.setDaemon true) (.start) (.join))
           (str "http://127.0.0.1:" (.getPort (.getAddress server)) "/"))))

(def ^:private client (delay (.build (.version (HttpClient/newBuilder) HttpClient$Version/HTTP_1_1))))

(defn- to ^java.net.http.HttpRequest$Builder [size] (HttpRequest/newBuilder (URI. (str @base size))))

(defn- size-of [^HttpResponse response] (alength ^bytes (.body response)))

(defn- fetch [request] (size-of (.send ^HttpClient @client request (HttpResponse$BodyHandlers/ofByteArray))))

(def all
  (operations
    uri-parse (mapv #(.getPath (URI. ^String %)) links)
    uri-resolve (mapv #(str (.resolve ^URI % "../other?a=b")) uris)
    url-parse (mapv #(.getHost (URL. ^String %)) links)
    cookie-parse (mapv #(.getMaxAge ^HttpCookie (first (HttpCookie/parse %))) set-cookies)
    cookie-jar (let [manager (CookieManager.)]
                 (.put manager (first uris) {"Set-Cookie" (subvec set-cookies 0 10)})
                 (mapv #(count (get (.get manager % {}) "Cookie")) (subvec uris 0 50)))
    http-get (mapv (fn [_] (fetch (.build (.header (to 100) "Accept" "text/plain")))) (range 5))
    http-get-large (fetch (.build (to 1000000)))
    http-post-large (fetch (.build (.POST (to 1) (HttpRequest$BodyPublishers/ofByteArray large))))
    http-async (->> (range 8)
                    (mapv (fn [_] (.sendAsync ^HttpClient @client (.build (to 100))
                                              (HttpResponse$BodyHandlers/ofByteArray))))
                    (mapv (comp size-of deref)))
    slurp-url (mapv (fn [_] (count (slurp (str @base 100)))) (range 5))))
