(ns todo.http
  "Serves a Ring-style handler: a function from a request map to a response map."
  (:require [clojure.string :as string])
  (:import (com.sun.net.httpserver HttpExchange HttpHandler HttpServer)
           (java.net InetSocketAddress)
           (java.util.concurrent ExecutorService Executors TimeUnit)))

(defn- request-map [^HttpExchange exchange]
  (let [uri (.getRequestURI exchange)]
    {:request-method (keyword (string/lower-case (.getRequestMethod exchange)))
     :uri (.getRawPath uri)
     :query-string (.getRawQuery uri)
     :headers (into {} (for [[header values] (.getRequestHeaders exchange)]
                         [(string/lower-case header) (string/join "," values)]))
     :body (.getRequestBody exchange)}))

(defn- respond [^HttpExchange exchange {:keys [status headers ^String body]}]
  (doseq [[header value] headers]
    (.set (.getResponseHeaders exchange) header value))
  (let [content (.getBytes (or body "") "UTF-8"), no-body -1]
    (.sendResponseHeaders exchange status (if body (alength content) no-body))
    (when body (.write (.getResponseBody exchange) content))))

(defn start
  "Listens on the loopback address. Port 0 means any that is free."
  [handler port]
  (let [pool (Executors/newFixedThreadPool 8)
        server (HttpServer/create (InetSocketAddress. "127.0.0.1" (int port)) 0)]
    (.createContext server "/" (reify HttpHandler
                                 (handle [_ exchange]
                                   (with-open [^HttpExchange exchange exchange]
                                     (respond exchange (handler (request-map exchange)))))))
    (doto server (.setExecutor pool) .start)
    {:server server :pool pool :port (.getPort (.getAddress server))}))

(defn stop
  "Takes no more requests, and gives those that have begun some seconds to finish."
  [{:keys [^HttpServer server ^ExecutorService pool]}]
  (.stop server 5)
  (.shutdown pool)
  (.awaitTermination pool 5 TimeUnit/SECONDS))
