(ns jdk.http-clients.server
  "A loopback server that shows what is on the wire and can misbehave. It also serves as a proxy."
  (:require [clojure.string :as str])
  (:import (java.io BufferedInputStream IOException InputStream OutputStream)
           (java.net InetAddress ServerSocket Socket)
           (java.security MessageDigest)
           (java.util Base64)))

(defmacro show [label & body]
  `(println ~label (-> (pr-str (try ~@body (catch Exception e# [(.getName (class e#)) (.getMessage e#)])))
                       (str/replace #"(127\.0\.0\.1|localhost):\d+" "$1:PORT"))))

(defmacro class-of-failure [& body] `(try ~@body (catch Exception e# (.getName (class e#)))))

(defn background [f] (doto (Thread. ^Runnable (fn [] (try (f) (catch IOException _)))) (.setDaemon true) (.start)))

(defn latin ^String [^bytes content] (String. content "ISO-8859-1"))

(defn emit [^OutputStream out & texts] (doto out (.write (.getBytes ^String (apply str texts) "ISO-8859-1")) (.flush)))

(defn- next-line [^InputStream in]
  (loop [line (StringBuilder.)]
    (let [code (.read in)]
      (cond (neg? code) (throw (IOException.))
            (== code 10) (str/trimr (str line))
            :else (recur (.append line (char code)))))))

(defn- read-head [in]
  (let [[method target] (str/split (next-line in) #" ")
        lines (doall (take-while seq (repeatedly #(next-line in))))]
    {:method method
     :target target
     :fields (reduce (fn [fields line]
                       (let [[field value] (str/split line #": ?" 2)]
                         (merge-with #(str %1 "|" %2) fields {(str/lower-case field) value})))
                     (sorted-map) lines)}))

(defn- read-body [^InputStream in fields]
  (if (fields "transfer-encoding")
    (loop [body ""]
      (let [size (Long/parseLong (next-line in) 16), piece (latin (.readNBytes in size))]
        (next-line in)
        (if (zero? size) body (recur (str body piece)))))
    (latin (.readNBytes in (parse-long (fields "content-length" "0"))))))

(defn- relay [in out target]
  (with-open [onward (Socket. "127.0.0.1" (int (parse-long (peek (str/split target #":")))))]
    (emit out "HTTP/1.1 200 OK\r\n\r\n")
    (background #(try (.transferTo ^InputStream in (.getOutputStream onward)) (finally (.close onward))))
    (.transferTo (.getInputStream onward) out)
    nil))

(defn- echo-frames
  "Echoes each frame, with a ping before a text that asks for it, and a bad frame for one that asks for that."
  [^InputStream in out fields]
  (let [digest (.digest (MessageDigest/getInstance "SHA-1")
                        (.getBytes (str (fields "sec-websocket-key") "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")))]
    (emit out "HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
          (.encodeToString (Base64/getEncoder) digest)
          (when (fields "sec-websocket-protocol") "\r\nSec-WebSocket-Protocol: b")
          "\r\n\r\n\u0081\u0002hi"))
  (loop []
    (let [flags (.read in), length (bit-and 127 (.read in))
          extended (latin (.readNBytes in (case length 126 2 127 8 0)))
          size (if (< length 126) length (reduce #(+ (* 256 %1) (int %2)) 0 extended))
          mask (.readNBytes in 4)
          payload (latin (byte-array (map bit-xor (.readNBytes in size) (cycle mask))))]
      (when-not (or (neg? flags) (= payload "hang up"))
        (case payload "ping me" (emit out "\u0089\u0001p") "break" (emit out "\u0081\u0001\u00ff") nil)
        (emit out (char (case flags 0x89 0x8a 0x8a 0x82 flags)) (char length) extended payload)
        (when-not (== flags 0x88) (recur))))))

(defn- answer
  "Whether the connection goes on."
  [in out served {:keys [method target fields]}]
  (let [[_ path argument] (re-find #"^(?:http://[^/]*)?/([^/?]*)[/?]?(.*)" target)
        reply (fn [status extra body]
                (emit out "HTTP/1.1 " status " Some Phrase\r\n" extra "Content-Length: " (count body) "\r\n\r\n"
                      (when (not= method "HEAD") body)))
        refused? (and (= path "refuse") (fields "expect"))
        _ (when (and (fields "expect") (not refused?)) (emit out "HTTP/1.1 100 Continue\r\n\r\n"))
        body (when-not refused? (read-body in fields))
        echo #(reply 200 "" (pr-str [method target (dissoc fields "user-agent") body]))]
    (case path
      nil (relay in out target)
      "echo" (echo)
      "size" (reply 200 "" (str (count body)))
      "served" (reply 200 "" (str served))
      "status" (reply argument "" "why")
      "refuse" (reply 417 "" "")
      "redirect" (let [[status location] (str/split argument #"/" 2)]
                   (reply status (str "Location: " location "\r\n") "moved"))
      "loop" (reply 302 "Location: /loop\r\n" "")
      "secret" (if (= "Basic dTpw" (fields "authorization")) (echo)
                 (reply 401 "WWW-Authenticate: Basic realm=\"r, s\"\r\n" "no"))
      "toll" (if (fields "proxy-authorization") (echo) (reply 407 "Proxy-Authenticate: Basic realm=toll\r\n" ""))
      "cookie" (reply 302 "Set-Cookie: a=1\r\nSet-Cookie: b=2; Path=/\r\nLocation: /echo\r\n" "")
      "fields" (reply 200 (str "X-A: 1\r\nx-b: 2\r\nX-A: 3\r\nContent-Type: text/plain; charset=\"ISO-8859-1\"\r\n"
                               "Last-Modified: Tue, 29 Feb 2000 00:00:01 GMT\r\n"
                               "Content-Disposition: attachment; filename=\"../saved.txt\"\r\n")
                      "caf\u00e9")
      "twice" (reply 200 "Content-Length: 4\r\n" "once")
      "large" (reply 200 "" (apply str (repeat 10000 "0123456789")))
      "chunks" (emit out "HTTP/1.1 103 Early\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
                     "4\r\na\r\nb\r\n3\r\n\n\n\u00c3\r\n1\r\n\u00a9\r\n0\r\n\r\n")
      "endless" (do (emit out "HTTP/1.1 200 OK\r\n\r\nfirst\n") (.read ^InputStream in) nil)
      "until-close" (do (emit out "HTTP/1.0 200 OK\r\n\r\nall") nil)
      "cut" (do (emit out "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf") nil)
      "garbage" (do (emit out "nonsense\r\n\r\n") nil)
      "hang-up" nil
      "silent" (do (.read ^InputStream in) nil)
      "socket" (echo-frames in out fields))))

(defn serve
  "Gives the port."
  [^ServerSocket listener]
  (background (fn []
                (while true
                  (let [socket (.accept listener)]
                    (background #(with-open [^Socket socket socket]
                                   (let [in (BufferedInputStream. (.getInputStream socket))]
                                     (loop [served 1]
                                       (when (answer in (.getOutputStream socket) served (read-head in))
                                         (recur (inc served)))))))))))
  (.getLocalPort listener))

(defn listener ^ServerSocket [] (ServerSocket. 0 50 (InetAddress/getByName "127.0.0.1")))

(defn start [] (str "http://127.0.0.1:" (serve (listener))))

(defn dead-end [] (with-open [closed (listener)] (str "http://127.0.0.1:" (.getLocalPort closed))))
