(ns java.net.client.connections
  "Connections to HTTP servers, and the pool of those that are kept alive."
  (:require [java.net.internal.http-messages :as messages]
            [java.net.socket :refer [endpoint-of]]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedOutputStream IOException OutputStream)
           (java.net Socket)
           (java.util ArrayDeque HashMap)
           (java.util.concurrent.atomic AtomicLong)))

;; `socket` is `plain`, or the TLS above it. One exchange uses a connection at a time.
(defclass ^:final Connection
  [^:public ^Socket plain ^:public ^Socket socket ^:public ^OutputStream out ^:public responses ^:public ^long serial
   ^:public ^:unsynchronized-mutable ^long idle-until]
  (def ^:private ^AtomicLong COUNT (AtomicLong.))
  (new [_ ^Socket plain ^Socket socket]
    (set! out (BufferedOutputStream. (.getOutputStream socket) 16384))
    (set! responses (messages/responses (.getInputStream socket)))
    (set! serial (.incrementAndGet Connection/COUNT)))

  (^boolean wasIdle [_] (not (zero? idle-until)))
  ;; An idle connection that has something to read has been closed by the server, or is out of step with it.
  (^boolean isQuiet [_] (try (zero? (.read (endpoint-of plain) (byte-array 1) 0 1 -1)) (catch IOException _ false)))
  ;; The end of TLS is not announced: that could block, and HTTP's own framing shows a message that is cut short.
  (^void close [_]
    (.close plain)
    (try (.close socket) (catch IOException _))))

;; `idle` maps each destination to a deque of connections, the latest first. The pool's monitor guards it. A thread
;; closes those that have waited too long, and lives only as long as there are any.
(defclass ^:final Pool
  [^long most-idle ^long idle-seconds ^HashMap idle ^:unsynchronized-mutable ^boolean watched
   ^:unsynchronized-mutable ^boolean closed]
  (new [_ ^long most-idle ^long idle-seconds] (set! idle (HashMap.)))

  (^Connection take [this destination]
    (loop []
      (when-let [^Connection connection (locking this (some-> ^ArrayDeque (.get idle destination) .pollFirst))]
        (if (.isQuiet connection) connection (do (.close connection) (recur))))))
  (^void give [this destination ^Connection connection]
    (set! (.-idle-until connection) (+ (System/nanoTime) (* 1000000000 (min idle-seconds 1000000))))
    (when-not (locking this
                (let [^ArrayDeque waiting (or (.get idle destination) (let [made (ArrayDeque.)]
                                                                        (.put idle destination made)
                                                                        made))]
                  (when (and (not closed) (< (.size waiting) most-idle))
                    (when-not watched
                      (doto (Thread. ^Runnable (fn [] (.watch this)) "Keep-Alive-Timer") (.setDaemon true) (.start))
                      (set! watched true))
                    (.offerFirst waiting connection))))
      (.close connection)))
  (^void close [this]
    (locking this
      (set! closed true)
      (.evict this)
      (.notifyAll this)))

  (^:private ^void evict [_]
    (doseq [[destination ^ArrayDeque waiting] (mapv (juxt key val) idle)]
      (while (when-let [^Connection oldest (.peekLast waiting)]
               (or closed (<= (.-idle-until oldest) (System/nanoTime))))
        (.close ^Connection (.pollLast waiting)))
      (when (.isEmpty waiting) (.remove idle destination))))
  (^:private ^void watch [this]
    (locking this
      (try (while (not (.isEmpty idle))
             (.wait this 1000)
             (.evict this))
           (finally (set! watched false))))))

;; Lets another thread stop a request, whatever that is waiting for.
(defclass ^:final Call [^:volatile-mutable ^Throwable cause ^:unsynchronized-mutable releases]
  (new [_] (set! releases {}))
  (^Throwable cause [_] cause)
  (^void abort [this ^Throwable reason]
    (run! #(%) (locking this
                 (when-not cause
                   (set! cause reason)
                   (vals releases)))))
  ;; From now on an abort calls `release`, in place of the earlier function for `part`. It may have come already.
  (^void hold [this part release]
    (when (locking this (set! releases (assoc releases part release)) cause)
      (release)))
  ;; Whether the part was let go before any abort.
  (^boolean letGo [this part] (locking this (set! releases (dissoc releases part)) (nil? cause))))
