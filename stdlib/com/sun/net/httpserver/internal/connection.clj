(ns com.sun.net.httpserver.internal.connection
  "One client's connection: its buffers, and how long the server waits for it."
  (:require [com.sun.net.httpserver.internal.status :as status]
            [java.net.internal.http-messages :as messages]
            [java.net.internal.system :as system]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.net.internal.http_messages Inbox)
           (java.util Arrays)
           (java.util.concurrent.atomic AtomicInteger)
           (kiln.lang Descriptor Sockets)))

(defn- setting ^long [^String property ^long default]
  (let [value (some-> (System/getProperty property) parse-long)]
    (if (and value (pos? (long value))) (long value) default)))

;; The JVM's properties. Times are in milliseconds, and 0 is none.
(defclass ^:final Limits
  [^:public ^long idle-time ^:public ^long request-time ^:public ^long response-time ^:public ^long connections
   ^:public ^long head-bytes ^:public ^long fields ^:public ^long drained-bytes]
  (new [_]
    (set! idle-time (* 1000 (setting "sun.net.httpserver.idleInterval" 30)))
    (set! request-time (* 1000 (setting "sun.net.httpserver.maxReqTime" 0)))
    (set! response-time (* 1000 (setting "sun.net.httpserver.maxRspTime" 0)))
    (set! connections (setting "jdk.httpserver.maxConnections" Long/MAX_VALUE))
    (set! head-bytes (setting "sun.net.httpserver.maxReqHeaderSize" (* 380 1024)))
    (set! fields (setting "sun.net.httpserver.maxReqHeaders" 200))
    (set! drained-bytes (setting "sun.net.httpserver.drainAmount" (* 64 1024)))))

;; What a connection needs of its server.
(defclass ^:interface Host []
  ;; Rises whenever a handler starts.
  (^:abstract ^long progress [this])
  ;; Whether requests have been waiting for a thread ever since the progress was `earlier`.
  (^:abstract ^boolean isStarved [this ^long earlier])
  (^:abstract ^void takeBack [this connection]))

;; What stands between HTTP and the socket, such as TLS. Neither method blocks. Both give a count or a negated errno.
(defclass ^:interface Layer []
  (^:abstract ^long receive [this ^bytes target ^long offset ^long length])
  ;; After `would-block` it must be given the same bytes again.
  (^:abstract ^long send [this ^bytes source ^long offset ^long length])
  (^:abstract ^void endOutput [this]))

;; A client has this many milliseconds of patience for each exchange. Waiting uses them up, and each byte of content
;; earns one back. While other requests starve they go faster, so that a stalled client frees its thread in 2 s.
(def ^:const most-patience 30000)
(def ^:private ^:const haste 15)
(def ^:private ^:const wait-slice 250)

(def ^:private ^:const usual-buffer-size 2048)
(def ^:const large-buffer-size 65536)

;; Who may touch a connection.
(def ^:const with-dispatcher 0)
(def ^:const with-exchange 1)
(def ^:const wanted-back 2)

(defclass ^:final Connection
  [^:public ^Host host
   ^:public ^Limits limits
   ^:public descriptor
   ^:public ^bytes peer
   ^:public ^Layer layer
   ^:public ^Inbox inbox
   ^:public ^AtomicInteger owner
   ^:public ^:unsynchronized-mutable ^long slot
   ;; :idle, :head, :body, :handled, :draining, :lingering or :closed
   ^:public ^:volatile-mutable phase
   ^:public ^:unsynchronized-mutable exchange
   ;; When the dispatcher gives up on the phase, and when a limit of the user's ends the request or the response.
   ^:public ^:unsynchronized-mutable ^long expiry
   ^:public ^:volatile-mutable ^long hard-expiry
   ;; From when a body that is not whole may be streamed to its handler.
   ^:public ^:unsynchronized-mutable ^long stream-time
   ;; Events come only with new input, so it must be known whether old input is left.
   ^:public ^:unsynchronized-mutable ^boolean may-have-input?
   ^:public ^:volatile-mutable ^boolean hung-up?
   ^:public ^:unsynchronized-mutable ^long drained
   ^:public ^:unsynchronized-mutable ^long patience
   ^:unsynchronized-mutable ^bytes output
   ^:public ^:unsynchronized-mutable ^long output-size]
  (new [_ ^Host host ^Limits limits descriptor ^bytes peer ^Layer layer]
    (set! inbox (Inbox. true usual-buffer-size (.-head-bytes limits) (.-fields limits)))
    (set! owner (AtomicInteger.))
    (set! output (byte-array usual-buffer-size))
    (set! hard-expiry system/never))

  (^void limitTime [_ ^long milliseconds]
    (when (or (pos? milliseconds) (not (== hard-expiry system/never)))
      (set! hard-expiry (system/deadline milliseconds))))
  ;; Any thread may call it.
  (^void close [_] (Descriptor/close descriptor))
  (^void endOutput [_]
    (when layer (.endOutput layer))
    (Sockets/shutdown descriptor 1))
  (^void shrinkBuffers [_]
    (.resize inbox 0)
    (when (> (alength output) (* 8 usual-buffer-size)) (set! output (byte-array usual-buffer-size))))

  (^:private ^void earn [_ ^long size] (set! patience (min most-patience (+ patience size))))
  ;; False if the patience is used up.
  (^:private ^boolean await [_ ^long events]
    (loop []
      (let [progress (.progress host), start (System/nanoTime)
            result (system/checked (Descriptor/await descriptor events (system/deadline wait-slice) false))
            waited (quot (- (System/nanoTime) start) 1000000)]
        (set! patience (- patience (if (and (pos? waited) (.isStarved host progress)) (* haste waited) waited)))
        (cond (neg? patience) false
              ;; A socket can take more well before it says so.
              (or (pos? result) (== events system/writable)) true
              :else (recur)))))

  ;;; Input

  ;; Does not wait. Gives a count, 0 at the end, or a negated errno.
  (^long fill [_]
    (let [room (.room inbox)
          size (if layer
                 (.receive layer (.-buffer inbox) (.-limit inbox) room)
                 (Sockets/receive descriptor (.-buffer inbox) (.-limit inbox) room false))]
      (when (pos? size) (.filled inbox size))
      (set! may-have-input? (boolean (and (not (== size system/would-block)) (or (== size room) hung-up? layer))))
      size))
  ;; Waits for more of the body, and parses it. Gives nil, or the code and the reason of a refusal.
  (readBody [this]
    (.resize inbox large-buffer-size)
    (loop []
      (let [size (.fill this)]
        (cond (== size system/would-block) (if (.await this system/readable) (recur) [408 "The body came too slowly"])
              (<= size 0) [400 "connection closed before all data received"]
              (>= (.advance inbox) messages/malformed) [400 (.failure inbox)]
              :else (do (.earn this (.contentSize inbox))
                        (when (== messages/end (.-state inbox)) (.limitTime this (.-response-time limits))))))))

  ;;; Output

  (^:private ^long sendSome [_ ^bytes source ^long offset ^long length]
    (if layer (.send layer source offset length) (Sockets/send descriptor source offset length nil)))
  (^void send [this ^bytes source ^long offset ^long length]
    (loop [done 0]
      (when (< done length)
        (let [size (.sendSome this source (+ offset done) (- length done))]
          (cond (not (== size system/would-block)) (do (.earn this (system/checked size)) (recur (+ done size)))
                (.await this system/writable) (recur done)
                :else (do (.close this) (throw (IOException. "The client reads the response too slowly"))))))))
  ;; For the server's own short answers, which must not wait. Gives whether all was sent.
  (^boolean sendNow [this ^String text]
    (let [source (.getBytes text java.nio.charset.StandardCharsets/ISO_8859_1)]
      (== (alength source) (.sendSome this source 0 (alength source)))))
  (^void refuse [this ^long code ^String why] (.sendNow this (status/refusal code why)))

  (^:private ^long reserve [_ ^long size]
    (let [start output-size, end (+ start size)]
      (when (> end (alength output)) (set! output (Arrays/copyOf output (int (max end (* 2 (alength output)))))))
      (set! output-size end)
      start))
  (^void put [this ^bytes source ^long offset ^long length]
    (let [start (.reserve this length)]
      (System/arraycopy source offset output start length)))
  (^void putText [this ^String text]
    (let [start (.reserve this (.length text)), target output]
      (dotimes [i (.length text)] (aset target (+ start i) (unchecked-byte (int (.charAt text i)))))))
  (^void flush [this]
    (let [size output-size]
      (set! output-size 0)
      (.send this output 0 size))))
