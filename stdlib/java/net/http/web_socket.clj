(ns java.net.http.web-socket
  (:require [java.net.client.credentials :refer [values-of]]
            [java.net.client.text :as text]
            [java.net.http.body-publishers :refer [added-demand bytes-of]]
            [java.net.http.body-subscribers :refer [decoding]]
            [java.net.http.http-request :refer [checked-field checked-uri]]
            [java.net.http.options :refer [checked-duration refuse]]
            [java.net.http.sending :as sending]
            [java.net.http.web-socket-frames :as frames]
            [java.net.internal.http-messages :as messages]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io BufferedInputStream ByteArrayInputStream DataInputStream EOFException IOException InputStream)
           (java.net ProtocolException SocketException URI)
           (java.net.client.connections Call Connection)
           (java.net.http HttpResponse WebSocket WebSocket$Builder WebSocket$Listener WebSocketHandshakeException)
           (java.nio ByteBuffer CharBuffer)
           (java.nio.charset CharacterCodingException CodingErrorAction StandardCharsets)
           (java.security MessageDigest SecureRandom)
           (java.util Base64 Objects)
           (java.util.concurrent CompletableFuture CompletionException CompletionStage)))

(extend-class WebSocket
  (def ^int NORMAL_CLOSURE 1000))

(extend-class WebSocket$Listener
  (^void onOpen [_ ^WebSocket socket] (.request socket 1))
  (^CompletionStage onText [_ ^WebSocket socket ^CharSequence _text ^boolean _last?] (.request socket 1))
  (^CompletionStage onBinary [_ ^WebSocket socket ^ByteBuffer _content ^boolean _last?] (.request socket 1))
  (^CompletionStage onPing [_ ^WebSocket socket ^ByteBuffer _message] (.request socket 1))
  (^CompletionStage onPong [_ ^WebSocket socket ^ByteBuffer _message] (.request socket 1))
  (^CompletionStage onClose [_ ^WebSocket _socket ^int _status ^String _reason] nil)
  (^void onError [_ ^WebSocket _socket ^Throwable _failure]))

(def ^:private ^:const largest-piece 65536)
(def ^:private ^:const most-unsent-pongs 1024)

(defn- utf-8
  "The bytes of a text, or nil if it has half of a surrogate pair."
  ^bytes [^String given]
  (let [content (.getBytes given StandardCharsets/UTF_8)]
    (when (= given (String. content StandardCharsets/UTF_8)) content)))

(defn- text-decoder [] (decoding StandardCharsets/UTF_8 CodingErrorAction/REPORT))

(defn- closing-payload ^bytes [status ^bytes reason]
  (-> (ByteBuffer/allocate (+ 2 (alength reason))) (.putShort (unchecked-short status)) (.put reason) (.array)))

;; The first frames may have come with the handshake.
(defclass ^:final FrameInput [^InputStream early ^InputStream later]
  :extends InputStream
  (^int read [_] (.read (if (pos? (.available early)) early later)))
  (^int read [_ ^bytes target ^int offset ^int length]
    (.read (if (pos? (.available early)) early later) target offset length)))

(defn- frame-input [^Connection connection]
  (DataInputStream. (FrameInput. (ByteArrayInputStream. (messages/remainder (.-responses connection)))
                                 (BufferedInputStream. (.getInputStream (.-socket connection))))))

(defmacro ^:private failing
  "The methods that send report mistakes through their future."
  [& body]
  `(try ~@body (catch Exception failure# (CompletableFuture/failedFuture failure#))))

;; One thread reads, and calls the listener. Frames are written by others, each after `last-write`. `unfinished` is the
;; opcode of a message whose last part is yet to be sent. The monitor guards the fields.
(defclass ^:final Link
  [client ^Call call ^Connection connection ^WebSocket$Listener listener ^String subprotocol ^SecureRandom random
   ^:unsynchronized-mutable ^CompletableFuture last-write ^:unsynchronized-mutable unfinished
   ^:unsynchronized-mutable ^long demand ^:volatile-mutable ^boolean input-closed
   ^:volatile-mutable ^boolean output-closed unsent-pongs]
  WebSocket
  (new [_ client ^Call call ^Connection connection ^WebSocket$Listener listener ^String subprotocol
        ^SecureRandom random]
    (set! last-write (CompletableFuture/completedFuture nil))
    (set! unsent-pongs (atom 0)))

  (getSubprotocol [_] subprotocol)
  (isInputClosed [_] input-closed)
  (isOutputClosed [_] output-closed)
  (request [this amount]
    (when-not (pos? amount) (refuse "non-positive subscription request: " amount))
    (locking this
      (set! demand (added-demand demand amount))
      (.notifyAll this)))
  (abort [this]
    (set! input-closed true)
    (set! output-closed true)
    (.abort call (IOException. "Output closed")))

  (sendText [this given last?]
    (Objects/requireNonNull given)
    (failing (let [content (or (utf-8 (str given)) (throw (IOException. "Malformed text message")))]
               (.sendPart this frames/text content last?))))
  (sendBinary [this content last?]
    (Objects/requireNonNull content)
    (failing (.sendPart this frames/binary (bytes-of content) last?)))
  (sendPing [this message] (.sendControl this frames/ping message))
  (sendPong [this message] (.sendControl this frames/pong message))
  (sendClose [this status reason]
    (Objects/requireNonNull reason)
    (failing (when-not (frames/sendable-status? (long status)) (refuse "statusCode"))
             (let [content (utf-8 reason)]
               (when-not (and content (<= (+ 2 (alength content)) frames/largest-control)) (refuse "reason"))
               (.write this frames/close true (closing-payload status content)))))

  (^:private sendControl [this opcode ^ByteBuffer message]
    (if (> (.remaining message) frames/largest-control)
      (failing (refuse "Long message: " (.remaining message)))
      (failing (.write this opcode true (bytes-of message)))))
  (^:private sendPart [this opcode content last?]
    (locking this
      (when (and unfinished (not= unfinished opcode))
        (throw (IllegalStateException. (str "Unexpected " (if (= opcode frames/text) "text" "binary") " message"))))
      (let [written (.write this (if unfinished frames/continuation opcode) last? content)]
        (set! unfinished (when-not last? opcode))
        written)))
  (^:private ^CompletableFuture write [this opcode last? payload]
    (let [content (frames/frame opcode last? payload random), written (CompletableFuture.)
          before (locking this
                   (when output-closed (throw (IOException. "Output closed")))
                   (set! output-closed (= opcode frames/close))
                   (let [before last-write] (set! last-write written) before))
          send #(try (doto (.-out connection) (.write content) (.flush))
                     (.complete written this)
                     (catch IOException failure (.completeExceptionally written failure)))]
      (.whenComplete ^CompletableFuture before (fn [_ _] (sending/in-background send)))
      (.copy written)))

  ;; A server that pings and does not read must not fill the memory with answers.
  (^:private ^void answerPing [this payload]
    (when (< (long @unsent-pongs) most-unsent-pongs)
      (swap! unsent-pongs inc)
      (.whenComplete ^CompletableFuture (failing (.write this frames/pong true payload))
                     (fn [_ _] (swap! unsent-pongs dec)))))
  ;; Sends a Close unless one has been sent, and then ends the connection.
  (^:private ^void finish [this payload]
    (failing (.write this frames/close true payload))
    (.whenComplete (locking this last-write) (fn [_ _] (.abort this))))
  ;; Each call of the listener but the first and the last takes one from the demand.
  (^:private tell [this action]
    (locking this
      (while (and (zero? demand) (nil? (.cause call))) (.wait this))
      (some-> (.cause call) throw)
      (set! demand (dec demand)))
    (sending/call-back client action))
  (^:private ^void closed [this status reason]
    (let [^CompletionStage stage (.tell this #(do (set! input-closed true)
                                                 (.onClose listener this (int status) reason)))
          reply (if (frames/sendable-status? status) status 1000)]
      (.whenComplete (or stage ^CompletionStage (CompletableFuture/completedFuture nil))
                     (fn [_ _] (.finish this (closing-payload reply (byte-array 0)))))))
  (^:private ^void takeClose [this ^ByteBuffer payload]
    (let [status (case (.remaining payload)
                   0 1005
                   1 (frames/violation "Incomplete status code")
                   (bit-and 0xffff (.getShort payload)))
          decode (text-decoder)]
      (when-not (or (zero? (.limit payload)) (frames/receivable-status? status))
        (frames/violation (str "Illegal status code: " status)))
      (.closed this status (str (decode [payload]) (decode nil)))))
  ;; A long frame comes in parts, so that the server does not choose how much memory it takes.
  (^:private ^void takeData [this ^DataInputStream in header decode]
    (loop [left (long (:size header))]
      (let [content (byte-array (min left largest-piece))
            _ (.readFully in content)
            left (- left (alength content))
            last? (boolean (and (:last? header) (zero? left)))
            buffer (ByteBuffer/wrap content)]
        (if decode
          (let [part (CharBuffer/wrap ^CharSequence (str (decode [buffer]) (when last? (decode nil))))]
            (.tell this #(.onText listener this part last?)))
          (.tell this #(.onBinary listener this buffer last?)))
        (when (pos? left) (recur left)))))
  ;; `message` is nil between messages, and otherwise holds the :decode of the one that has begun.
  (^:private ^void readFrames [this ^DataInputStream in]
    (loop [message nil]
      (let [{:keys [opcode size last?] :as header} (frames/read-header in)]
        (if (< opcode frames/close)
          (let [_ (when (not= (some? message) (= opcode frames/continuation))
                    (frames/violation (str "Unexpected frame " opcode " (fin=" last? ")")))
                message (or message {:decode (when (= opcode frames/text) (text-decoder))})]
            (.takeData this in header (:decode message))
            (recur (when-not last? message)))
          (let [content (byte-array size), payload (ByteBuffer/wrap content)]
            (.readFully in content)
            (condp = opcode
              frames/close (.takeClose this payload)
              frames/ping (do (.answerPing this content)
                              (.tell this #(.onPing listener this payload))
                              (recur message))
              frames/pong (do (.tell this #(.onPong listener this payload)) (recur message))))))))
  (^:private ^void listen [this]
    (.hold call :listener #(locking this (.notifyAll this)))
    (try (sending/call-back client #(.onOpen listener this))
         (try (.readFrames this (frame-input connection))
              (catch EOFException _ (.closed this 1006 ""))
              (catch SocketException _ (.closed this 1006 "")))
         (catch Throwable thrown
           (when-not (and input-closed output-closed)
             (let [malformed? (instance? CharacterCodingException thrown)
                   failure (if malformed? (doto (ProtocolException. "Invalid UTF-8") (.initCause thrown)) thrown)]
               (set! input-closed true)
               (if (instance? ProtocolException failure)
                 (.finish this (closing-payload (if malformed? 1007 1002) (byte-array 0)))
                 (.abort this))
               (.onError listener this failure)))))))

(defn- http-uri [^URI uri]
  (let [scheme (some-> (.getScheme uri) text/lower)]
    (when-not (#{"ws" "wss"} scheme) (refuse "invalid URI scheme: " (.getScheme uri)))
    (when-not (.getHost uri) (refuse "URI must contain a host: " uri))
    (when (.getFragment uri) (refuse "URI must not contain a fragment: " uri))
    (checked-uri (URI. (str "http" (subs scheme 2) (subs (str uri) (count scheme)))))))

(defn- handshake-request [uri {:keys [fields subprotocols timeout]} nonce]
  (doseq [[field] fields :when (.startsWith (text/lower field) "sec-websocket-")] (refuse "Illegal header: " field))
  (doseq [offered subprotocols :when (not (text/token? offered))] (refuse "Bad subprotocol syntax: " offered))
  (when (not= subprotocols (some-> subprotocols distinct)) (refuse "Duplicating subprotocol: " subprotocols))
  {:uri (http-uri uri)
   :method "GET"
   :upgrade? true
   :timeout (some-> timeout checked-duration)
   :fields (cond-> (into [["Connection" "Upgrade"] ["Upgrade" "websocket"] ["Sec-WebSocket-Key" nonce]
                          ["Sec-WebSocket-Version" "13"]]
                         (map (fn [[field value]] (checked-field field value)))
                         fields)
             subprotocols (conj ["Sec-WebSocket-Protocol" (text/joined ", " subprotocols)]))})

(defn- agreed-subprotocol
  "Checks the server's side of the handshake."
  [{:keys [^HttpResponse response fields]} nonce offered]
  (let [fail #(throw (doto (WebSocketHandshakeException. response) (.initCause (IOException. ^String %))))
        only #(let [[value & others] (values-of fields %)]
                (if others (fail (str "Response field '" % "' multivalued")) value))
        digest (.digest (MessageDigest/getInstance "SHA-1")
                        (utf-8 (str nonce "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")))
        chosen (only "Sec-WebSocket-Protocol")]
    (cond (not= 101 (.statusCode response)) (fail (str "Unexpected HTTP response status code " (.statusCode response)))
          (not (.equalsIgnoreCase "websocket" (only "Upgrade"))) (fail "Bad response field: Upgrade")
          (not (.equalsIgnoreCase "upgrade" (only "Connection"))) (fail "Bad response field: Connection")
          (only "Sec-WebSocket-Extensions") (fail "Response field 'Sec-WebSocket-Extensions' present")
          (not= (only "Sec-WebSocket-Accept") (.encodeToString (Base64/getEncoder) digest))
          (fail "Bad Sec-WebSocket-Accept")
          (and chosen (not-any? #{chosen} offered)) (fail (str "Unexpected subprotocol: " chosen))
          :else (or chosen ""))))

(defn- open [client begin-call uri settings listener]
  (let [random (SecureRandom.)
        nonce (.encodeToString (Base64/getEncoder) (let [chance (byte-array 16)] (.nextBytes random chance) chance))
        request (handshake-request uri settings nonce)
        ^Call call (begin-call)
        opened (CompletableFuture.)]
    (sending/in-background
     #(when-let [^Link link (try (let [outcome (sending/final-exchange client call request (fn []))]
                                   (Link. client call (:connection outcome) listener
                                          (agreed-subprotocol outcome nonce (:subprotocols settings)) random))
                                 (catch Throwable failure
                                   (.abort call failure)
                                   (.completeExceptionally opened (CompletionException. (.cause call)))
                                   nil))]
        ;; What depends on the future may wait for the listener.
        (sending/in-background (fn [] (.listen link)))
        (when-not (.complete opened link) (.abort link))))
    opened))

(defn builder
  "`begin-call` gives a Call that the client counts as under way until it is aborted."
  [client begin-call]
  (let [settings (atom {:fields []})]
    (reify WebSocket$Builder
      (header [this field value]
        (swap! settings update :fields conj [(Objects/requireNonNull field) (Objects/requireNonNull value)])
        this)
      (connectTimeout [this duration] (swap! settings assoc :timeout (Objects/requireNonNull duration)) this)
      (subprotocols [this preferred others]
        (swap! settings assoc :subprotocols (mapv #(Objects/requireNonNull %) (cons preferred others)))
        this)
      (buildAsync [_ uri listener]
        (Objects/requireNonNull uri)
        (Objects/requireNonNull listener)
        (failing (open client begin-call uri @settings listener))))))
