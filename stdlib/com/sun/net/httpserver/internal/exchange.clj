(ns com.sun.net.httpserver.internal.exchange
  "One request and its response, as a handler sees them.

  An exchange has its connection until it ends. Each stream checks that under its own lock, so that one which a
  handler has kept cannot reach the next request."
  (:require [com.sun.net.httpserver.headers :as headers]
            [com.sun.net.httpserver.http-exchange]
            [com.sun.net.httpserver.internal.connection :as connection]
            [com.sun.net.httpserver.internal.status :as status]
            [java.net.inet-socket-address :as socket-address]
            [java.net.internal.http-messages :as messages]
            [java.net.internal.system :as system]
            [kiln.class :refer [defclass defclasses]])
  (:import (com.sun.net.httpserver Authenticator$Failure Authenticator$Retry Authenticator$Success Filter$Chain Headers
                                   HttpContext HttpExchange HttpHandler HttpPrincipal)
           (com.sun.net.httpserver.internal.connection Connection)
           (java.io IOException InputStream OutputStream)
           (java.net URI)
           (java.net.internal.http_messages Head)
           (java.util Arrays List Map$Entry Objects)
           (kiln.lang Sockets)))

;; As on the JVM, output goes out unasked from this size on, and a chunk has at most that one.
(def ^:private ^:const flush-size 8192)
(def ^:private ^:const chunk-size 4096)

(defclass ^:final RequestBody
  [^Connection link ^long declared ^:volatile-mutable ^boolean closed? ^:volatile-mutable refusal] :extends InputStream
  (new [_ ^Connection link ^long declared])
  (^int read [this]
    (let [one (byte-array 1)]
      (if (pos? (.read this one 0 1)) (system/unsigned-at one 0) -1)))
  (^int read [this ^bytes target ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength target))
    (locking this
      (loop []
        (let [inbox (.-inbox link)]
          (cond closed? (throw (IOException. "Stream is closed"))
                (or (zero? length) (pos? (.contentSize inbox))) (.take inbox target offset length)
                (== messages/end (.-state inbox)) -1
                refusal (throw (IOException. ^String (peek refusal)))
                :else (do (set! refusal (.readBody link)) (recur)))))))
  ;; What InputStream does, but with fewer copies.
  (^long transferTo [this ^OutputStream out] (system/transfer this out))
  (^bytes readAllBytes [this]
    (loop [all (byte-array (.available this)), size 0]
      (if (< size (alength all))
        (let [part (.read this all (int size) (int (- (alength all) size)))]
          (if (neg? part) (Arrays/copyOf all (int size)) (recur all (+ size part))))
        (let [next-byte (.read this)]
          (if (neg? next-byte)
            all
            ;; The declared length is only a claim, so the array grows with what has come.
            (let [wanted (+ (* 2 size) 1 (.available this))]
              (recur (doto (Arrays/copyOf all (int (if (< size declared) (min wanted declared) wanted)))
                       (aset size (unchecked-byte next-byte)))
                     (inc size))))))))
  (available [_] (if closed? 0 (.contentSize (.-inbox link))))
  ;; The dispatcher drains what is left.
  (close [this] (locking this (set! closed? true))))

(defn- put-chunk [^Connection link ^bytes source ^long offset ^long length]
  (doto link (.putText (Long/toHexString length)) (.putText "\r\n") (.put source offset length) (.putText "\r\n")))

(defn- put-head [^Connection link ^long code ^Headers fields]
  (set! (.-output-size link) 0)
  (.putText link (status/line code))
  (let [entries (.iterator (.entrySet fields))]
    (while (.hasNext entries)
      (let [^Map$Entry entry (.next entries), values (.iterator ^List (.getValue entry))]
        (while (.hasNext values)
          ;; A handler can have changed a list since the Headers checked it.
          (doto link
            (.putText (.getKey entry)) (.putText ": ")
            (.putText (headers/checked-text (.next values) true)) (.putText "\r\n"))))))
  (.putText link "\r\n"))

(defclasses
  ;; `framing` is nil before the head, and then :length, :chunks or :close.
  (defclass ^:final ResponseBody
    [^Exchange exchange ^Connection link ^:volatile-mutable framing ^:unsynchronized-mutable ^long remaining
     ^:unsynchronized-mutable ^bytes partial-chunk ^:unsynchronized-mutable ^long partial-size
     ^:unsynchronized-mutable ^boolean closed?]
    :extends OutputStream
    (new [_ ^Exchange exchange ^Connection link])
    (^:private ^void begin [this ^long code ^Headers fields kind ^long length]
      (locking this
        (when framing (throw (IOException. "headers already sent")))
        (when closed? (throw (IOException. "stream closed")))
        (put-head link code fields)
        (when (identical? kind :chunks) (set! partial-chunk (byte-array chunk-size)))
        (set! remaining length)
        (set! framing kind)))
    (^:private ^void checkBegun [_] (when-not framing (throw (IOException. "response headers not sent yet"))))

    (^:private ^void endChunk [_]
      (when (pos? partial-size)
        (put-chunk link partial-chunk 0 partial-size)
        (set! partial-size 0)))
    (^:private ^void putChunks [this ^bytes source ^long offset ^long length]
      (loop [done 0]
        (when (< done length)
          (let [size (min (- length done) (- chunk-size partial-size))]
            (if (== size chunk-size)
              (put-chunk link source (+ offset done) size)
              (do (System/arraycopy source (+ offset done) partial-chunk partial-size size)
                  (set! partial-size (+ partial-size size))
                  (when (== partial-size chunk-size) (.endChunk this))))
            (when (>= (.-output-size link) connection/large-buffer-size) (.flush link))
            (recur (+ done size))))))
    ;; The start of a long body is copied, so that the head does not take a packet of its own.
    (^:private ^void putPlain [_ ^bytes source ^long offset ^long length]
      (let [copied (if (and (>= length flush-size) (zero? (.-output-size link))) 0 (min length (* 3 chunk-size)))]
        (.put link source offset copied)
        (when (< copied length)
          (.flush link)
          (.send link source (+ offset copied) (- length copied)))))

    (^void write [this ^int value] (.write this (doto (byte-array 1) (aset 0 (unchecked-byte value))) 0 1))
    (^void write [this ^bytes source] (.write this source 0 (alength source)))
    (^void write [this ^bytes source ^int offset ^int length]
      (.checkBegun this)
      (Objects/checkFromIndexSize offset length (alength source))
      (when (pos? length)
        (locking this
          (when closed? (throw (IOException. "stream closed")))
          (when (identical? framing :length)
            (when (> length remaining) (throw (IOException. "too many bytes to write to stream")))
            (set! remaining (- remaining length)))
          (if partial-chunk (.putChunks this source offset length) (.putPlain this source offset length))
          (when (>= (.-output-size link) flush-size) (.flush link)))))
    (flush [this]
      (.checkBegun this)
      (locking this
        (when-not closed?
          (.endChunk this)
          (.flush link))))
    (close [this]
      (.checkBegun this)
      (locking this
        (when-not closed?
          (try (when (pos? remaining) (throw (IOException. "insufficient bytes written to stream")))
               (when partial-chunk
                 (.endChunk this)
                 (.putText link "0\r\n\r\n"))
               (.flush link)
               (catch Throwable e (.abort this) (throw e)))
          (set! closed? true)
          (.end exchange (if (.-closes? exchange) :lingering :draining)))))
    ;; Ends the exchange without a whole response, unless it has had one.
    (^:private ^void abort [this]
      (locking this
        (when-not closed?
          (set! closed? true)
          (if-let [[code why] (when-not framing (.-refusal ^RequestBody (.-request-body exchange)))]
            (do (.refuse link (long code) why) (.end exchange :lingering))
            (do (.close link) (.end exchange :closed)))))))

  (defclass ^:final Exchange
    [^Connection link ^Head head ^URI uri ^HttpContext context ^RequestBody request-body ^ResponseBody response-body
     ^Headers response-headers ^:unsynchronized-mutable ^Headers request-headers
     ^:unsynchronized-mutable ^InputStream in ^:unsynchronized-mutable ^OutputStream out
     ^:unsynchronized-mutable ^long code ^:unsynchronized-mutable ^boolean closes?
     ^:unsynchronized-mutable ^boolean closed? ^:unsynchronized-mutable ^HttpPrincipal principal
     ;; Whether it was handed to its handler before all the body had come.
     ^:public ^:unsynchronized-mutable ^boolean streams?]
    :extends HttpExchange
    (new [this ^Connection link ^Head head ^URI uri ^HttpContext context]
      (set! request-body (RequestBody. link (.-content-length head)))
      (set! response-body (ResponseBody. this link))
      (set! in request-body)
      (set! out response-body)
      (set! response-headers (Headers.))
      (set! code -1)
      (set! closes? (not (.-keeps-alive? head)))
      (when (== 10 (.-version head))
        (.set response-headers "Connection" (if closes? "close" "keep-alive"))
        (when-not closes?
          (.set response-headers "Keep-Alive" (str "timeout=" (quot (.-idle-time (.-limits link)) 1000))))))

    (getRequestMethod [_] (.-method head))
    (getRequestURI [_] uri)
    (getProtocol [_] (if (== 10 (.-version head)) "HTTP/1.0" "HTTP/1.1"))
    (getRequestHeaders [_] (or request-headers (set! request-headers (headers/received (.-parts head)))))
    (getRequestBody [_] in)
    (getResponseHeaders [_] response-headers)
    (getResponseBody [_] out)
    (getResponseCode [_] code)
    (setStreams [_ new-in new-out]
      (when new-in (set! in new-in))
      (when new-out (set! out new-out)))
    (getHttpContext [_] context)
    (getPrincipal [_] principal)
    (getRemoteAddress [_] (socket-address/from-sockaddr (.-peer link)))
    (getLocalAddress [_]
      (let [address (system/new-sockaddr)]
        (if (neg? (Sockets/localAddress (.-descriptor link) address))
          (.getAddress (.getServer context))
          (socket-address/from-sockaddr address))))
    ;; As on the JVM, all the exchanges of a context share these.
    (getAttribute [_ label] (.get (.getAttributes context) label))
    (setAttribute [_ label value]
      (if (nil? value) (.remove (.getAttributes context) label) (.put (.getAttributes context) label value)))

    (sendResponseHeaders [this status-code length]
      (when (.-framing response-body) (throw (IOException. "headers already sent")))
      (let [never-has-content? (or (<= 100 status-code 199) (== status-code 204))
            only-describes? (or (== status-code 304) (= "HEAD" (.-method head)))
            empty? (or never-has-content? only-describes? (== length -1))
            kind (cond (or empty? (pos? length)) :length
                       (neg? length) (throw (IllegalArgumentException. (str "Content-Length: " length)))
                       (== 10 (.-version head)) :close
                       :else :chunks)]
        (set! code status-code)
        (headers/set-normal! response-headers "Date" (status/date))
        (cond (identical? kind :close) (set! closes? true)
              (identical? kind :chunks) (headers/set-normal! response-headers "Transfer-encoding" "chunked")
              (not (or never-has-content? only-describes?))
              (headers/set-normal! response-headers "Content-length" (Long/toString (max length 0))))
        (when-let [wishes (headers/get-normal response-headers "Connection")]
          (when (some #(.equalsIgnoreCase "close" %) wishes) (set! closes? true)))
        (.begin response-body status-code response-headers kind (if empty? 0 length))
        (when empty? (.close this))))
    (close [_]
      (when-not closed?
        (set! closed? true)
        (try (if (.-framing response-body) (.close ^OutputStream out) (.abort response-body))
             (catch IOException _ (.abort response-body)))))
    (^:private ^void end [_ next-phase]
      (.close request-body)
      (set! (.-phase link) next-phase)
      (.takeBack (.-host link) link))))

(defn- authenticate-and-handle [^Exchange exchange ^HttpExchange seen]
  (let [^HttpContext context (.-context exchange)
        handler (.getHandler context)]
    (if-let [authenticator (.getAuthenticator context)]
      (let [result (.authenticate authenticator seen)]
        (condp instance? result
          Authenticator$Success (do (set! (.-principal exchange) (.getPrincipal ^Authenticator$Success result))
                                    (.handle handler seen))
          Authenticator$Retry (.sendResponseHeaders seen (.getResponseCode ^Authenticator$Retry result) -1)
          Authenticator$Failure (.sendResponseHeaders seen (.getResponseCode ^Authenticator$Failure result) -1)
          (.close seen)))
      (.handle handler seen))))

(defn handle
  "Runs the filters and the handler, which get `seen`. As on the JVM, an exception only closes the connection."
  [^Exchange exchange ^HttpExchange seen]
  (try (let [filters (.getFilters ^HttpContext (.-context exchange))]
         (if (.isEmpty filters)
           (authenticate-and-handle exchange seen)
           (.doFilter (Filter$Chain. filters (reify HttpHandler
                                               (handle [_ filtered] (authenticate-and-handle exchange filtered))))
                      seen)))
       (catch Throwable e
         (.abort ^ResponseBody (.-response-body exchange))
         (when-not (instance? Exception e) (throw e)))))

(defn refuse
  "Answers in place of a handler that cannot be started."
  [^Exchange exchange ^long code why]
  (set! (.-refusal ^RequestBody (.-request-body exchange)) [code why])
  (.abort ^ResponseBody (.-response-body exchange)))
