(ns java.nio.channels.datagram-channel
  "The channel for UDP. The abstract class is beside DatagramSocket, since each names the other."
  (:require [java.net.datagram-socket :as datagram-socket]
            [java.net.internal.channels :as channels :refer [blocking]]
            [java.net.internal.datagrams :as datagrams]
            [java.net.internal.system :as system]
            [java.nio.channels.membership-key]
            [java.nio.channels.selectable-channel :as selectable]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.net DatagramSocket InetAddress NetworkInterface ProtocolFamily SocketAddress SocketOption)
           (java.net.internal.channels Watchable)
           (java.net.internal.endpoint Endpoint)
           (java.nio ByteBuffer)
           (java.nio.channels AlreadyConnectedException DatagramChannel MembershipKey NotYetConnectedException)
           (java.util HashMap Map Objects)))

;; `all` has the channel's valid memberships, by [group link source].
(defclass ^:final Membership
  [^DatagramChannel owner ^Endpoint point ^Map all ^InetAddress address ^NetworkInterface link ^InetAddress source]
  :extends MembershipKey
  (channel [_] owner)
  (group [_] address)
  (networkInterface [_] link)
  (sourceAddress [_] source)
  (isValid [this] (and (.isOpen owner) (identical? this (locking all (.get all [address link source])))))
  (drop [this]
    (locking all
      (when (.isValid this)
        (.remove all [address link source])
        (datagrams/change-membership! point (if source :leave-source :leave) address link source))))
  (^:private ^MembershipKey change [this change sender]
    (when (or source (not (.isValid this))) (throw (IllegalStateException. "key is invalid or source-specific")))
    (datagrams/change-membership! point change address link (Objects/requireNonNull sender))
    this)
  (block [this sender] (.change this :block sender))
  (unblock [this sender] (.change this :unblock sender)))

(defclass ^:final Port [^Endpoint point ^Map memberships ^:unsynchronized-mutable ^DatagramSocket adaptor]
  :extends DatagramChannel
  Watchable
  (new [_ ^long family]
    (super/new (selectable/provider))
    (set! point (channels/for-channel (Endpoint. family system/datagram nil)))
    (set! memberships (HashMap.)))
  (endpoint [_] point)
  (implCloseSelectableChannel [_] (.close point))
  ;; The descriptor never blocks: each operation decides whether to wait.
  (implConfigureBlocking [_ _blocks?])
  (socket [this] (locking point (or adaptor (set! adaptor (datagram-socket/adaptor this point (channels/guard this))))))

  (^DatagramChannel bind [this ^SocketAddress local] (.bind point (channels/binding-sockaddr this point local)) this)
  (connect [this given]
    (let [remote (channels/destination point given)]
      (channels/check-open this)
      (when (.isConnected this) (throw (AlreadyConnectedException.)))
      (datagrams/connect! point remote)
      this))
  (disconnect [this] (datagrams/disconnect! point) this)
  (isConnected [_] (some? (.-peer point)))
  (getLocalAddress [this] (channels/local-address this point))
  (getRemoteAddress [this] (channels/remote-address this point))

  (^:private ^long fill [this buffers ^bytes sender]
    (long (blocking this
            (datagrams/ensure-bound! point)
            (channels/scatter buffers #(.receive point %1 (long %2) (long %3) sender (channels/wait this))))))
  (^:private ^long drain [this buffers ^bytes receiver]
    (long (blocking this
            (datagrams/ensure-bound! point)
            (channels/gather buffers #(.send point %1 (long %2) (long %3) receiver (.isBlocking this))))))
  (receive [this target]
    (let [sender (system/new-sockaddr)]
      (when-not (neg? (.fill this [target] sender)) (channels/from-sockaddr point sender))))
  (send [this source receiver]
    (let [address (channels/to-sockaddr point receiver)]
      (when (and (.isConnected this) (not= receiver (.-remote point))) (throw (AlreadyConnectedException.)))
      (.drain this [source] address)))
  (^:private connected [this buffers]
    (channels/check-open this)
    (if (.isConnected this) buffers (throw (NotYetConnectedException.))))
  (^int read [this ^ByteBuffer target] (max 0 (.fill this (.connected this [target]) nil)))
  (^long read [this ^ByteBuffer/1 targets ^int offset ^int length]
    (max 0 (.fill this (.connected this (channels/row targets offset length)) nil)))
  (^int write [this ^ByteBuffer source] (.drain this (.connected this [source]) nil))
  (^long write [this ^ByteBuffer/1 sources ^int offset ^int length]
    (.drain this (.connected this (channels/row sources offset length)) nil))

  (^:private ^MembershipKey enrol [this ^InetAddress group ^NetworkInterface link ^InetAddress source]
    (when-not (.isMulticastAddress group) (throw (IllegalArgumentException. "Group not a multicast address")))
    (channels/check-open this)
    (locking memberships
      (or (.get memberships [group (Objects/requireNonNull link) source])
          (let [fresh (Membership. this point memberships group link source)]
            (datagrams/change-membership! point (if source :join-source :join) group link source)
            (.put memberships [group link source] fresh)
            fresh))))
  (^MembershipKey join [this ^InetAddress group ^NetworkInterface link] (.enrol this group link nil))
  (^MembershipKey join [this ^InetAddress group ^NetworkInterface link ^InetAddress source]
    (.enrol this group link (Objects/requireNonNull source)))

  (supportedOptions [_] (datagram-socket/supported-options))
  (getOption [this option] (channels/get-option this point (.supportedOptions this) option))
  (^DatagramChannel setOption [this ^SocketOption option value]
    (channels/set-option! this point (.supportedOptions this) option value)))

(extend-class DatagramChannel
  (^:static ^DatagramChannel open [] (Port. (system/internet-family)))
  (^:static ^DatagramChannel open [^ProtocolFamily family]
    (let [number (channels/family-number family)]
      (when (== number system/unix) (throw (UnsupportedOperationException. "Protocol family not supported")))
      (Port. number))))
