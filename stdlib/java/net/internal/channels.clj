(ns java.net.internal.channels
  "What the channels over an Endpoint share: addresses, options, and moving bytes to and from buffers."
  (:require [java.net.inet-socket-address :as socket-address]
            [java.net.internal.endpoint :as endpoint]
            [java.net.internal.system :as system]
            [java.net.standard-socket-options :as options]
            [java.net.unix-domain-socket-address :as unix]
            [java.nio.channels.selectable-channel]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.net Inet6Address InetSocketAddress UnixDomainSocketAddress)
           (java.net.internal.endpoint Endpoint)
           (java.nio ByteBuffer)
           (java.nio.channels AlreadyBoundException ClosedChannelException IllegalBlockingModeException
                              SelectableChannel UnresolvedAddressException UnsupportedAddressTypeException)
           (java.util Objects)))

;; A channel that a selector can watch.
(defclass ^:interface Watchable []
  (^:abstract ^Endpoint endpoint [this]))

(defn family-number ^long [^java.net.ProtocolFamily family]
  (case (.name family)
    "INET" system/inet
    "UNIX" system/unix
    (if (and (= "INET6" (.name family)) (== system/inet6 (system/internet-family)))
      system/inet6
      (throw (UnsupportedOperationException. "Protocol family not supported")))))

(defn for-channel "Opens an endpoint now, and lets an interrupt end its waits." ^Endpoint [^Endpoint end]
  (.descriptor end)
  (set! (.-interruptible? end) true)
  end)

(defn check-open [^SelectableChannel channel] (when-not (.isOpen channel) (throw (ClosedChannelException.))))

(defn wait ^long [^SelectableChannel channel] (if (.isBlocking channel) 0 endpoint/no-wait))

(defmacro blocking
  "Runs what may wait, so that an interrupt, or a close by another thread, throws as it does for any channel."
  [channel & body]
  (let [held (with-meta (gensym) {:tag `SelectableChannel})]
    `(let [~held ~channel, blocks?# (.isBlocking ~held)]
       (check-open ~held)
       (when blocks?# (.begin ~held))
       (try (do ~@body)
            (catch IOException failure#
              (when (or blocks?# (not (.isOpen ~held))) (.end ~held false))
              (throw failure#))))))

(defn guard
  "A function that runs an operation of the channel's java.net socket, which must be able to wait."
  [^SelectableChannel channel]
  (fn [operation]
    (when-not (.isBlocking channel) (throw (IllegalBlockingModeException.)))
    (blocking channel (operation))))

;;; Addresses and options

(defn unix? [^Endpoint end] (== system/unix (.-family end)))

(defn to-sockaddr ^bytes [^Endpoint end address]
  (Objects/requireNonNull address)
  (cond (not (instance? (if (unix? end) UnixDomainSocketAddress InetSocketAddress) address))
        (throw (UnsupportedAddressTypeException.))

        (unix? end) (unix/to-sockaddr (str address))
        (.isUnresolved ^InetSocketAddress address) (throw (UnresolvedAddressException.))

        (and (== system/inet (.-family end)) (instance? Inet6Address (.getAddress ^InetSocketAddress address)))
        (throw (UnsupportedAddressTypeException.))

        :else (.sockaddrOf end address)))

(defn from-sockaddr [^Endpoint end address]
  (when address (if (unix? end) (unix/from-sockaddr address) (socket-address/from-sockaddr address))))

(defn local-address [channel ^Endpoint end] (check-open channel) (from-sockaddr end (.-local end)))

(defn remote-address [channel ^Endpoint end]
  (check-open channel)
  (or (.-remote end) (from-sockaddr end (.-peer end))))

(defn binding-sockaddr
  "What a channel is to be bound to. For nil the system chooses."
  ^bytes [channel ^Endpoint end address]
  (check-open channel)
  (when (.-local end) (throw (AlreadyBoundException.)))
  (cond address (to-sockaddr end address)
        (unix? end) (unix/to-sockaddr (str (System/getProperty "java.io.tmpdir") "/socket_" (random-uuid)))
        :else (.sockaddrOf end nil)))

(defn destination [^Endpoint end address]
  (to-sockaddr end address)
  (if (unix? end) address (endpoint/destination address)))

(defn get-option [channel ^Endpoint end supported option]
  (options/check-supported supported option)
  (check-open channel)
  (options/read-option (.descriptor end) (.-family end) option))

(defn set-option! [channel ^Endpoint end supported option value]
  (options/check-supported supported option)
  (check-open channel)
  (options/write-option! (.descriptor end) (.-family end) option value)
  channel)

;;; Buffers. One that hides its array, or a row of several, goes through a copy.

(def ^:private ^:const largest-copy 131072)

(defn row "The buffers that a scattering or gathering call names." [^objects buffers ^long offset ^long length]
  (Objects/checkFromIndexSize offset length (alength buffers))
  (mapv #(Objects/requireNonNull (aget buffers (long %))) (range offset (+ offset length))))

(defn- remaining ^long [buffers] (long (reduce #(+ (long %1) (.remaining ^ByteBuffer %2)) 0 buffers)))

(defn- advance! [^ByteBuffer buffer ^long size] (.position buffer (int (+ (.position buffer) size))))

(defn- open-array? [buffers] (and (== 1 (count buffers)) (.hasArray ^ByteBuffer (nth buffers 0))))

(defn- transfer-in-place ^long [^ByteBuffer buffer transfer]
  (let [size (long (transfer (.array buffer) (+ (.arrayOffset buffer) (.position buffer)) (.remaining buffer)))]
    (when (pos? size) (advance! buffer size))
    size))

(defn scatter
  "Fills a vector of buffers by one `(read array offset length)`, and gives its result."
  ^long [buffers read]
  (when (some #(.isReadOnly ^ByteBuffer %) buffers) (throw (IllegalArgumentException. "Read-only buffer")))
  (if (open-array? buffers)
    (transfer-in-place (nth buffers 0) read)
    (let [copy (byte-array (min largest-copy (remaining buffers))), size (long (read copy 0 (alength copy)))]
      (reduce (fn [done ^ByteBuffer buffer]
                (let [part (max 0 (min (- size (long done)) (.remaining buffer)))]
                  (.put buffer copy (int done) (int part))
                  (+ (long done) part)))
              0 buffers)
      size)))

(defn gather
  "Offers the start of a vector of buffers to one `(write array offset length)`, and gives how much that took."
  ^long [buffers write]
  (if (open-array? buffers)
    (transfer-in-place (nth buffers 0) write)
    (let [copy (byte-array (min largest-copy (remaining buffers)))
          walk (fn [^long size step]
                 (reduce (fn [done ^ByteBuffer buffer]
                           (let [part (min (- size (long done)) (.remaining buffer))]
                             (step buffer done part)
                             (+ (long done) part)))
                         0 buffers))]
      (walk (alength copy) (fn [^ByteBuffer buffer done part] (.get (.duplicate buffer) copy (int done) (int part))))
      (long (walk (long (write copy 0 (alength copy))) (fn [buffer _ part] (advance! buffer (long part))))))))

(defn read-stream ^long [channel ^Endpoint end buffers]
  (long (blocking channel
          (scatter buffers (fn [target offset length]
                             (cond (.-input-shut? end) -1
                                   (zero? (long length)) 0
                                   :else (.read end target (long offset) (long length) (wait channel))))))))

(defn write-stream ^long [^SelectableChannel channel ^Endpoint end buffers]
  (long (blocking channel
          (loop [done 0]
            (let [blocks? (.isBlocking channel)
                  done (+ done (gather buffers #(.write end %1 (long %2) (long %3) blocks?)))]
              (if (and blocks? (pos? (remaining buffers))) (recur done) done))))))
