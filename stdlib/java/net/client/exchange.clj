(ns java.net.client.exchange
  "One request and its response over HTTP/1.1, which is what HttpClient and HttpURLConnection share.

  A route says how to reach a server. It is a map of
    :uri             whose scheme, host and port count
    :proxy           the InetSocketAddress of an HTTP proxy, or nil
    :tunnel?         true for a WebSocket, which takes over the connection
    :fresh?          true if no connection from the pool will do
    :tunnel-fields   for the proxy, if the route needs a tunnel
    :new-socket      a function that gives an unconnected Socket
    :secure          a function from a connected Socket, a host and a port to an SSLSocket that has shaken hands
    :trust           what `secure` depends on, so that a connection serves only those who would have accepted it
    :pool, and in milliseconds :connect-timeout, :read-timeout and perhaps :handshake-timeout

  A request is a map of :method, :fields (pairs of a name and a value), :length (nil without a body, and -1 for one in
  chunks), :expect-continue?, and :write-body, a function of an OutputStream."
  (:require [java.net.client.connections]
            [java.net.client.text :as text]
            [java.net.internal.http-messages :as messages]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException OutputStream)
           (java.net InetSocketAddress ProtocolException Socket SocketException SocketTimeoutException URI)
           (java.net.client.connections Call Connection Pool)
           (java.net.internal.http_messages Head)
           (java.nio.charset StandardCharsets)
           (java.util Objects)))

;; A proxy's answer to CONNECT, if that is not success.
(defclass ^:final TunnelRefusal [^:public ^Head head] :extends IOException)

;; The connection ended before any of a response had come, as one that was kept alive may at any moment.
(defclass ^:final NoResponse [] :extends IOException)

(defn secure? [^URI uri] (.equalsIgnoreCase "https" (.getScheme uri)))

(defn port-of ^long [^URI uri] (cond (not (neg? (.getPort uri))) (.getPort uri) (secure? uri) 443 :else 80))

(defn host-field [^URI uri]
  (if (== (port-of uri) (if (secure? uri) 443 80)) (.getHost uri) (str (.getHost uri) ":" (.getPort uri))))

(defn same-origin? [^URI one ^URI other]
  (and (= (secure? one) (secure? other)) (.equalsIgnoreCase (host-field one) (host-field other))))

(defn proxy-field? [[^String field]] (.regionMatches field true 0 "proxy-" 0 6))

(defn forwarded?
  "Whether the proxy sees the requests themselves, and not just a tunnel."
  [route]
  (and (:proxy route) (not (secure? (:uri route))) (not (:tunnel? route))))

(defn- write-text [^OutputStream out ^String text] (.write out (.getBytes text StandardCharsets/ISO_8859_1)))

(defn- write-head
  "Every field is checked here too, so that none from a cookie handler or a subclass can begin a line of its own."
  [^Connection connection method target fields]
  (let [head (-> (StringBuilder. 256) (.append ^String method) (.append \space) (.append ^String target))]
    (.append head " HTTP/1.1\r\n")
    (doseq [[^String field ^String value] fields]
      (when-not (and (text/token? field) (neg? (.indexOf value "\r")) (neg? (.indexOf value "\n")))
        (throw (IllegalArgumentException. (str "Illegal character(s) in message header field: " field))))
      (-> head (.append field) (.append ": ") (.append value) (.append "\r\n")))
    (write-text (.-out connection) (.toString (.append head "\r\n")))))

(defn- read-head
  "The next head that is not an interim one, or else is 100 and `continue?` is true."
  ^Head [^Connection connection continue?]
  (.flush (.-out connection))
  (loop []
    (let [head (or (messages/read-head (.-responses connection)) (throw (NoResponse.))), status (.-status head)]
      (if (or (>= status 200) (== status 101) (and continue? (== status 100))) head (recur)))))

(defn- open-tunnel [^Socket plain {:keys [^URI uri tunnel-fields]}]
  (let [connection (Connection. plain plain), authority (str (.getHost uri) ":" (port-of uri))]
    (write-head connection "CONNECT" authority (cons ["Host" authority] tunnel-fields))
    (let [head (read-head connection false)]
      (when-not (<= 200 (.-status head) 299) (throw (TunnelRefusal. head))))))

(defn- bare-host [^URI uri]
  (let [host (.getHost uri)] (if (.startsWith host "[") (subs host 1 (dec (count host))) host)))

(defn- open ^Connection [^Call call {:keys [uri ^InetSocketAddress proxy connect-timeout read-timeout] :as route}]
  (let [^Socket plain ((:new-socket route))]
    (.hold call :connection #(.close plain))
    (try (.connect plain
                   (cond (nil? proxy) (InetSocketAddress. ^String (bare-host uri) (int (port-of uri)))
                         (.isUnresolved proxy) (InetSocketAddress. (.getHostString proxy) (.getPort proxy))
                         :else proxy)
                   (int connect-timeout))
         (.setTcpNoDelay plain true)
         (.setSoTimeout plain (int (:handshake-timeout route read-timeout)))
         (when (and proxy (not (forwarded? route))) (open-tunnel plain route))
         (Connection. plain (if (secure? uri) ((:secure route) plain (bare-host uri) (port-of uri)) plain))
         (catch Throwable failure (.close plain) (throw failure)))))

(defn- destination [{:keys [^URI uri proxy trust] :as route}]
  [(.getHost uri) (port-of uri) proxy (forwarded? route) (when (secure? uri) [trust])])

(defn connect
  "A connection from the pool, or else a new one."
  ^Connection [^Call call route]
  (let [connection (or (when-not (:fresh? route) (.take ^Pool (:pool route) (destination route))) (open call route))]
    (.hold call :connection #(.close connection))
    (.setSoTimeout (.-socket connection) (int (:read-timeout route)))
    connection))

;; Frames a body. `left` is what remains of its length, or negative for chunks. Closing it ends only the body.
(defclass ^:final BodyOutput
  [^OutputStream out ^:unsynchronized-mutable ^long left ^:unsynchronized-mutable ^boolean closed]
  :extends OutputStream
  (^void write [this ^int one] (.write this (byte-array [(unchecked-byte one)]) 0 1))
  (^void write [_ ^bytes content ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength content))
    (cond closed (throw (IOException. "Stream is closed"))
          (zero? length) nil
          (neg? left) (doto out
                        (write-text (str (Integer/toHexString length) "\r\n"))
                        (.write content offset length)
                        (write-text "\r\n"))
          (> length left) (throw (IOException. "too many bytes written"))
          :else (do (set! left (- left length)) (.write out content offset length))))
  (flush [_] (when-not closed (.flush out)))
  (close [_]
    (when (pos? left) (throw (IOException. "insufficient data written")))
    (when-not closed
      (set! closed true)
      (when (neg? left) (write-text out "0\r\n\r\n"))
      (.flush out))))

(defn- request-target [{:keys [^URI uri] :as route}]
  (let [^URI uri (if (= (str uri) (.toASCIIString uri)) uri (URI. (.toASCIIString uri)))]
    (str (when (forwarded? route) (str "http://" (host-field uri)))
         (or (not-empty (.getRawPath uri)) "/")
         (when-not (empty? (.getRawQuery uri)) (str "?" (.getRawQuery uri))))))

(defn begin-request
  "Writes the head, and gives the stream for the body. The caller's fields say how that is framed."
  ^OutputStream [^Connection connection route {:keys [method fields length]}]
  (write-head connection method (request-target route) fields)
  (BodyOutput. (.-out connection) (long (or length 0)) false))

(defn refusal-of-body
  "Waits for leave to send the body, and gives the head of the response if that comes instead. A server that does not
  know of `Expect` gets the body after five seconds."
  ^Head [^Connection connection route]
  (.setSoTimeout (.-socket connection) 5000)
  (try (let [head (read-head connection true)] (when-not (== 100 (.-status head)) head))
       (catch SocketTimeoutException _ nil)
       (finally (when-not (.isClosed (.-plain connection))
                  (.setSoTimeout (.-socket connection) (int (:read-timeout route)))))))

(defn- response
  "A map of :head, :fields, :connection and :body, an InputStream. After 101 there is no body, and the connection is the
  caller's. Otherwise the end of the body gives the connection back, and then calls :on-end of the request."
  [^Call call ^Connection connection route request ^Head head in-step?]
  (when (and (== 101 (.-status head)) (not (:tunnel? route)))
    (throw (ProtocolException. "Unexpected 101 response, when not expected")))
  (let [asks-close? (some (fn [[field value]]
                            (and (.equalsIgnoreCase "connection" field) (.equalsIgnoreCase "close" value)))
                          (:fields request))]
    {:head head
     :fields (messages/fields head)
     :connection connection
     :body (when-not (== 101 (.-status head))
             (messages/body (.-responses connection) (= "HEAD" (:method request))
                            (fn [reusable?]
                              (if (and (.letGo call :connection) reusable? in-step? (not asks-close?))
                                (.give ^Pool (:pool route) (destination route) connection)
                                (.close connection))
                              (when-let [on-end (:on-end request)] (on-end)))))}))

(defn read-response
  "The response to a request that has been written, or that `early-head` has cut short."
  [call ^Connection connection route request early-head]
  (try (response call connection route request (or early-head (read-head connection false)) (nil? early-head))
       (catch Throwable failure (.close connection) (throw failure))))

(defn- write-request
  "Gives the head of a response that came before the body was complete, or nil."
  [^Connection connection route request]
  (let [body (begin-request connection route request)]
    (or (when (:expect-continue? request) (refusal-of-body connection route))
        (try (when-let [write-body (:write-body request)] (write-body body))
             (.close body)
             ;; A server that rejects a large body often answers and hangs up.
             (catch SocketException failure
               (or (try (messages/read-head (.-responses connection)) (catch IOException _ nil)) (throw failure)))))))

(defn perform
  "Sends a request on `connection`, and gives the response. If the connection turns out to be dead, and :repeat? of the
  request agrees for it, the request is sent once more."
  [^Call call ^Connection connection route request]
  (try (read-response call connection route request (write-request connection route request))
       (catch Throwable failure
         (.close connection)
         (if (and (or (instance? NoResponse failure) (instance? SocketException failure))
                  (nil? (.cause call)) (not (.isInterrupted (Thread/currentThread)))
                  (when-let [repeat? (:repeat? request)] (repeat? connection)))
           (perform call (connect call (assoc route :fresh? true)) route (dissoc request :repeat?))
           (throw failure)))))

(defn discard
  "Lets go of a response. If its body is short, reading that saves the connection."
  [{:keys [^Head head ^java.io.InputStream body]}]
  (when body
    (try (when (<= 0 (.-content-length head) 16384) (.readAllBytes body))
         (catch IOException _ nil)
         (finally (.close body)))))
