(ns javax.net.ssl.internal.secure-engine
  "TLS between buffers that the program carries. Each call takes or gives at most one record."
  (:require [java.security.byte-arrays :as bytes]
            [javax.net.ssl.extended-ssl-session :refer [largest-plaintext largest-record new-session]]
            [javax.net.ssl.internal.configurable :as configurable :refer [defconfigurable]]
            [javax.net.ssl.internal.connection :refer [default-server-names]])
  (:import (java.nio ByteBuffer)
           (java.util Objects)
           (javax.net.ssl SSLEngine SSLEngineResult SSLEngineResult$HandshakeStatus SSLEngineResult$Status SSLException
                          SSLSession)
           (javax.net.ssl.internal.connection Connection)))

(def ^:private ^:const header-size 5)
(def ^:private ^:const largest-payload "TLS 1.3 needs one more byte for the kind of the record." 16383)

(defn- record-size
  "That of the record at the buffer's position, with its header. More than what remains if it is not all there."
  ^long [^ByteBuffer buffer]
  (let [byte-at #(bit-and (.get buffer (int (+ (.position buffer) (long %)))) 255)]
    (if (< (.remaining buffer) header-size) header-size (+ header-size (* 256 (long (byte-at 3))) (long (byte-at 4))))))

(defn- take-bytes ^bytes [^ByteBuffer buffer ^long size]
  (let [taken (byte-array size)]
    (.get buffer taken)
    taken))

(defn- chosen [^objects buffers offset length]
  (when (nil? buffers) (throw (IllegalArgumentException. "source or destination buffer is null")))
  (Objects/checkFromIndexSize (int offset) (int length) (alength buffers))
  (subvec (into [] buffers) offset (+ offset length)))

(defn- room ^long [buffers] (reduce + 0 (map #(.remaining ^ByteBuffer %) buffers)))

(defn- transfer!
  "Moves as much as fits."
  [^ByteBuffer source ^ByteBuffer target]
  (.put target (take-bytes source (min (.remaining source) (.remaining target)))))

;; The object's monitor guards all fields. `outbound` has the records that no call has taken yet, and `unreported`
;; says that no result has told of the end of the handshake.
(defconfigurable ^:final SecureEngine
  [settings ^:unsynchronized-mutable ^Connection connection ^:unsynchronized-mutable ^ByteBuffer outbound
   ^:unsynchronized-mutable ^boolean unreported ^:unsynchronized-mutable ^boolean input-ended
   ^:unsynchronized-mutable ^boolean output-ended]
  :extends SSLEngine
  (new [_ initial ^String host ^int port]
    (super/new host port)
    (set! settings (atom (assoc initial :server-names (default-server-names host))))
    (set! outbound (ByteBuffer/allocate 0)))

  (^void beginHandshake [this]
    (locking this
      (when-not (or connection input-ended output-ended)
        (set! connection (Connection. (swap! settings assoc :begun? true) this (.getPeerHost this) (.getPeerPort this)))
        (set! unreported true)
        (.attempt this #(.advance connection)))))
  (^SSLEngineResult$HandshakeStatus getHandshakeStatus [this]
    (locking this
      (cond (.hasRemaining outbound) SSLEngineResult$HandshakeStatus/NEED_WRAP
            (.isHandshaking this) SSLEngineResult$HandshakeStatus/NEED_UNWRAP
            :else SSLEngineResult$HandshakeStatus/NOT_HANDSHAKING)))
  ;; All the work is done in `wrap` and `unwrap`.
  (^Runnable getDelegatedTask [_] nil)
  (^SSLSession getSession [this] (if (.isEstablished this) (.-session connection) (new-session (atom {}))))
  (^SSLSession getHandshakeSession [this] (when (.isHandshaking this) (.-session connection)))
  (^String getApplicationProtocol [this] (when (.isEstablished this) (.applicationProtocol connection)))
  (^String getHandshakeApplicationProtocol [this] (when (.isHandshaking this) (.applicationProtocol connection)))

  (^SSLEngineResult wrap [this ^ByteBuffer/1 all-sources ^int offset ^int length ^ByteBuffer target]
    (let [sources (chosen all-sources offset length)]
      (locking this
        (.beginHandshake this)
        (cond (.isOutboundDone this) (.result this SSLEngineResult$Status/CLOSED 0 0)
              (< (.remaining target) largest-record) (.result this SSLEngineResult$Status/BUFFER_OVERFLOW 0 0)
              :else
              (let [consumed (if (and (.isEstablished this) (not (.hasRemaining outbound))) (.encrypt this sources) 0)
                    record (take-bytes outbound (if (.hasRemaining outbound) (record-size outbound) 0))]
                (.put target record)
                (.result this (if (.isOutboundDone this) SSLEngineResult$Status/CLOSED SSLEngineResult$Status/OK)
                         consumed (alength record)))))))
  (^SSLEngineResult unwrap [this ^ByteBuffer source ^ByteBuffer/1 all-targets ^int offset ^int length]
    (let [targets (chosen all-targets offset length), size (record-size source)]
      (locking this
        (.beginHandshake this)
        (cond (or input-ended (nil? connection)) (.result this SSLEngineResult$Status/CLOSED 0 0)
              (> size largest-record)
              (.attempt this #(throw (SSLException. "Unrecognized SSL message, plaintext connection?")))
              (> size (.remaining source)) (.result this SSLEngineResult$Status/BUFFER_UNDERFLOW 0 0)
              (and (.isEstablished this) (< (room targets) (min largest-plaintext (- size header-size))))
              (.result this SSLEngineResult$Status/BUFFER_OVERFLOW 0 0)
              :else (let [produced (.attempt this #(.decrypt this (take-bytes source size) targets))]
                      (.result this (if input-ended SSLEngineResult$Status/CLOSED SSLEngineResult$Status/OK)
                               size (long produced)))))))

  (^void closeOutbound [this]
    (locking this
      (when (and connection (not output-ended)) (.attempt this #(.sayGoodbye connection)))
      (set! output-ended true)))
  (^void closeInbound [this]
    (locking this
      (let [early? (and connection (not input-ended))]
        (set! input-ended true)
        (when early? (throw (SSLException. "closing inbound before receiving peer's close_notify"))))))
  (^boolean isInboundDone [this] (locking this input-ended))
  (^boolean isOutboundDone [this] (locking this (and output-ended (not (.hasRemaining outbound)))))

  (^:private ^boolean isEstablished [_] (and (some? connection) (.-established connection)))
  (^:private ^boolean isHandshaking [this]
    (and (some? connection) (not (.isEstablished this)) (not input-ended) (not output-ended)))
  ;; Runs a step of the connection, and keeps what that has for the peer. A failure ends both directions.
  (^:private attempt [_ step]
    (try (step)
         (catch Throwable e
           (set! input-ended true)
           (set! output-ended true)
           (throw e))
         (finally (when-let [records (.outbound connection)]
                    (set! outbound (ByteBuffer/wrap (bytes/join [(bytes/take-remaining outbound) records])))))))
  (^:private ^long encrypt [this sources]
    (let [plain (ByteBuffer/allocate (min largest-payload (room sources)))]
      (run! #(transfer! % plain) sources)
      (.attempt this #(loop [done 0]
                        (when (< done (.capacity plain))
                          (recur (+ done (.encrypt connection (.array plain) done (- (.capacity plain) done)))))))
      (.capacity plain)))
  (^:private ^long decrypt [this ^bytes record targets]
    (.receive connection record (alength record))
    (if (.isEstablished this)
      (let [plain (byte-array (alength record)), n (.decrypt connection plain 0 (alength plain))]
        (when (neg? n)
          (set! input-ended true)
          ;; Only TLS 1.3 can be half closed.
          (when (= "TLSv1.2" (.getProtocol (.-session connection))) (.closeOutbound this)))
        (run! (partial transfer! (ByteBuffer/wrap plain 0 (max n 0))) targets)
        (max n 0))
      (do (.advance connection) 0)))
  (^:private ^SSLEngineResult result [this ^SSLEngineResult$Status status ^long consumed ^long produced]
    (let [finished? (and unreported (.isEstablished this) (not (.hasRemaining outbound)))]
      (when finished? (set! unreported false))
      (SSLEngineResult. status (if finished? SSLEngineResult$HandshakeStatus/FINISHED (.getHandshakeStatus this))
                        consumed produced))))
