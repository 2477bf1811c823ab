(ns jdk.http-clients.web-sockets
  (:require [clojure.string :as str]
            [jdk.http-clients.server :as server :refer [show]])
  (:import (java.net URI)
           (java.net.http HttpClient WebSocket WebSocket$Listener WebSocketHandshakeException)
           (java.nio ByteBuffer)
           (java.util.concurrent ExecutionException LinkedBlockingQueue TimeUnit)))

(defn listener
  "Puts whole messages and other events in the queue."
  [^LinkedBlockingQueue events]
  (let [text (StringBuilder.), size (atom 0)]
    (reify WebSocket$Listener
      (onText [_ socket part last?]
        (.append text (str part))
        (when last? (.add events (mapv int (str text))) (.setLength text 0))
        (.request socket 1))
      (onBinary [_ socket part last?]
        (swap! size + (.remaining part))
        (when last? (.add events [:binary (first (reset-vals! size 0))]))
        (.request socket 1))
      (onPong [_ socket message] (.add events [:pong (.remaining message)]) (.request socket 1))
      (onClose [_ _socket status reason] (.add events [:close status reason]) nil)
      (onError [_ _socket failure] (.add events [:error (class failure)])))))

(defn cause [pending] (try @pending (catch ExecutionException e (.getCause e))))

(defn run []
  (let [base (str/replace (server/start) "http" "ws"), client (HttpClient/newHttpClient), events (LinkedBlockingQueue.)
        begin #(-> (.newWebSocketBuilder client) (.subprotocols "a" (into-array ["b"]))
                   (.buildAsync (URI. (str base %)) (listener events)))
        taken (fn [amount] (vec (repeatedly amount #(.poll events 30 TimeUnit/SECONDS))))
        ^WebSocket socket @(begin "/socket")]
    (show "opened" [(.getSubprotocol socket) (taken 1)])
    (show "text" @(.sendText socket "\u00e9" false) @(.sendText socket "\ud83d\ude00" true) (taken 1))
    (show "binary" (mapv (fn [size] @(.sendBinary socket (ByteBuffer/allocate size) true) (taken 1)) [0 126 70000]))
    (show "ping" @(.sendPing socket (ByteBuffer/allocate 3)) (taken 1))
    (show "pinged" @(.sendText socket "ping me" true) (second (taken 2)))
    (show "mistakes"
      (mapv (comp class cause) [(.sendPing socket (ByteBuffer/allocate 126)) (.sendClose socket 1006 "")]))
    (show "close" @(.sendClose socket WebSocket/NORMAL_CLOSURE "bye") [(taken 1) (.isOutputClosed socket)])
    (show "after close" (class (cause (.sendText socket "x" true))))
    (doseq [text ["break" "hang up"]]
      (show text (.sendText ^WebSocket @(begin "/socket") text true) (second (taken 2))))
    (show "no handshake" (.statusCode (.getResponse ^WebSocketHandshakeException (cause (begin "/status/403")))))
    (show "fragment" (class (cause (begin "/socket#f"))))))
