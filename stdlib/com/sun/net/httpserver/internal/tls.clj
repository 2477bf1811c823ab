(ns com.sun.net.httpserver.internal.tls
  "An SSLEngine between a connection and its socket. The handshake happens as the first request is read."
  (:require [com.sun.net.httpserver.internal.connection]
            [java.net.internal.system :as system]
            [kiln.class :refer [defclass]])
  (:import (com.sun.net.httpserver.internal.connection Layer)
           (java.nio ByteBuffer)
           (javax.net.ssl SSLEngine SSLEngineResult$HandshakeStatus SSLEngineResult$Status SSLException)
           (kiln.lang Sockets)))

(def ^:private ^:const protocol-error -71)

;; TLS ignores some records, such as warnings. A client that sent them without end would keep the server's thread.
(def ^:private ^:const most-records-without-content 128)

(defn- empty-buffer ^ByteBuffer [^long capacity] (doto (ByteBuffer/allocate capacity) (.flip)))

;; Each buffer holds what is yet to be taken from it. `owed` is the size of the plain text of the record in `outgoing`.
(defclass ^:final Tls [^:public ^SSLEngine engine descriptor ^ByteBuffer incoming ^ByteBuffer plain
                       ^ByteBuffer outgoing ^:unsynchronized-mutable ^long owed
                       ^:unsynchronized-mutable ^long records-without-content]
  Layer
  (new [_ ^SSLEngine engine descriptor]
    (let [session (.getSession engine)]
      (set! incoming (empty-buffer (.getPacketBufferSize session)))
      (set! plain (empty-buffer (.getApplicationBufferSize session)))
      (set! outgoing (empty-buffer (.getPacketBufferSize session)))))

  ;; These give a negated errno, or else what is not negative.
  (^:private ^long flush [_]
    (loop []
      (if (.hasRemaining outgoing)
        (let [size (Sockets/send descriptor (.array outgoing) (.position outgoing) (.remaining outgoing) nil)]
          (if (neg? size) size (do (.position outgoing (int (+ (.position outgoing) size))) (recur))))
        0)))
  (^:private ^long wrap [_ ^ByteBuffer source]
    (try (.bytesConsumed (.wrap engine source (.clear outgoing)))
         (finally (.flip outgoing))))
  ;; Sends what TLS itself has to say.
  (^:private ^long answer [this]
    (loop []
      (let [result (.flush this)]
        (if (and (zero? result) (identical? SSLEngineResult$HandshakeStatus/NEED_WRAP (.getHandshakeStatus engine)))
          (do (.wrap this (ByteBuffer/allocate 0)) (if (.hasRemaining outgoing) (recur) 0))
          result))))
  (^:private ^long fill [_]
    (.compact incoming)
    (let [size (Sockets/receive descriptor (.array incoming) (.position incoming) (.remaining incoming) false)]
      (.flip (.position incoming (int (+ (.position incoming) (max size 0)))))
      size))
  (^:private ^long decrypt [this]
    (loop []
      (.answer this)
      (if (.hasRemaining plain)
        (do (set! records-without-content 0) (.remaining plain))
        (let [status (try (.getStatus (.unwrap engine incoming (.clear plain))) (finally (.flip plain)))]
          (cond (identical? status SSLEngineResult$Status/OK)
                (do (set! records-without-content (inc records-without-content))
                    (if (> records-without-content most-records-without-content) protocol-error (recur)))

                (identical? status SSLEngineResult$Status/CLOSED) 0
                (identical? status SSLEngineResult$Status/BUFFER_OVERFLOW) protocol-error
                :else (let [size (.fill this)] (if (pos? size) (recur) size)))))))

  (receive [this target offset length]
    (locking this
      (try (let [size (min length (.decrypt this))]
             (when (pos? size) (.get plain target (int offset) (int size)))
             size)
           (catch SSLException _ (.endOutput this) protocol-error))))
  (send [this source offset length]
    (locking this
      (try (when (and (zero? owed) (zero? (.answer this)))
             (set! owed (.wrap this (ByteBuffer/wrap source (int offset) (int length)))))
           (let [result (.flush this), size owed]
             (cond (neg? result) result
                   (pos? size) (do (set! owed 0) size)
                   (.isOutboundDone engine) system/closed
                   :else system/would-block))
           (catch SSLException _ protocol-error))))
  (endOutput [this]
    (locking this
      (try (.closeOutbound engine) (.answer this) (catch SSLException _)))))
