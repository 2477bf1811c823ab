(ns jdk.http-clients
  "HttpURLConnection, HttpClient and WebSocket, against a server on loopback."
  (:require [jdk.http-clients.connections :as connections]
            [jdk.http-clients.requests :as requests]
            [jdk.http-clients.secure :as secure]
            [jdk.http-clients.web-sockets :as web-sockets]))

(defn -main []
  (connections/run)
  (requests/run)
  (web-sockets/run)
  (secure/run))
