(ns java.net.internal.system
  "Linux's numbers for sockets, which are the same on both targets, and the exceptions for its errors."
  (:import (java.net BindException ConnectException NoRouteToHostException ProtocolException SocketException)
           (kiln.lang Descriptor Sockets)))

;; The primitives give an errno negated.
(def ^:const interrupted -4)
(def ^:const closed -9)
(def ^:const would-block -11)
(def ^:const connection-aborted -103)
(def ^:const connection-reset -104)
(def ^:const not-connected -107)
(def ^:const connection-refused -111)
(def ^:const in-progress -115)

(def ^:const unix 1)
(def ^:const inet 2)
(def ^:const inet6 10)

(def ^:const stream 1)
(def ^:const datagram 2)

;; The events of poll and epoll.
(def ^:const readable 1)
(def ^:const writable 4)
(def ^:const broken 0x18)
(def ^:const peer-closed 0x2000)
(def ^:const edge-triggered 0x80000000)

;; The operations of epoll_ctl.
(def ^:const watch 1)
(def ^:const unwatch 2)
(def ^:const rewatch 3)

;; The levels of options.
(def ^:const ip-level 0)
(def ^:const socket-level 1)
(def ^:const tcp-level 6)
(def ^:const ipv6-level 41)

(def ^:const never Long/MAX_VALUE)

(defn deadline
  "The System/nanoTime at which a time-out ends. As in java.net, 0 means that there is none."
  ^long [^long milliseconds]
  (if (< 0 milliseconds 4000000000000) (+ (System/nanoTime) (* milliseconds 1000000)) never))

(defn failure ^java.io.IOException [^long error]
  (let [text (Descriptor/errorText (- error))]
    (case error
      -9 (SocketException. "Socket closed")
      -71 (ProtocolException. text)
      (-13 -98 -99) (BindException. text)
      (-107 -110 -111) (ConnectException. text)
      -113 (NoRouteToHostException. text)
      (SocketException. text))))

(defn checked ^long [^long result]
  (if (neg? result) (throw (failure result)) result))

(defn opened
  "The descriptor that a primitive has given, unless that was an error."
  [result]
  (if (instance? Long result) (throw (failure result)) result))

(defn get-option ^long [descriptor ^long level ^long option]
  (let [value (int-array 1)]
    (checked (Sockets/getOption descriptor level option value))
    (long (aget value 0))))

(defn set-option! [descriptor ^long level ^long option ^long value]
  (checked (Sockets/setOption descriptor level option (doto (int-array 1) (aset 0 (unchecked-int value))))))

(defn connection-outcome
  "0, or the error that has ended an attempt to connect."
  ^long [descriptor]
  (- (get-option descriptor socket-level 4)))

(defn internet-family
  "That of sockets for which the program names none. IPv6 sockets serve IPv4 too."
  ^long []
  (if (and (Sockets/hasIpv6) (not= "true" (System/getProperty "java.net.preferIPv4Stack"))) inet6 inet))

(defn transfer
  "InputStream.transferTo. Its buffer grows while reads fill it, since each step is a system call."
  ^long [^java.io.InputStream in ^java.io.OutputStream out]
  (java.util.Objects/requireNonNull out)
  (loop [buffer (byte-array 4096), total 0]
    (let [size (.read in buffer 0 (alength buffer))]
      (if (neg? size)
        total
        (do (.write out buffer 0 size)
            (recur (if (and (== size (alength buffer)) (< size 65536)) (byte-array (* 4 size)) buffer)
                   (+ total size)))))))

;;; A sockaddr is a byte[]. It begins with the family, and for the internet goes on with the port.

(defn new-sockaddr ^bytes [] (byte-array 112))

(defn zeros? [^bytes octets ^long end]
  (loop [i 0] (or (== i end) (and (zero? (aget octets i)) (recur (inc i))))))

(defn mapped?
  "Whether the octets are of an IPv6 address that stands for an IPv4 one."
  [^bytes octets]
  (and (== 16 (alength octets)) (zeros? octets 10) (== -1 (aget octets 10)) (== -1 (aget octets 11))))

(defn sockaddr
  "The 4 or 16 octets of an address, and a port, for a socket of this family."
  ^bytes [^long family ^bytes octets ^long port ^long scope]
  (let [ipv4? (== 4 (alength octets))
        address (byte-array (if (== family inet) 16 28))]
    (aset address 0 (byte family))
    (aset address 2 (unchecked-byte (bit-shift-right port 8)))
    (aset address 3 (unchecked-byte port))
    (cond (== family inet) (if ipv4?
                             (System/arraycopy octets 0 address 4 4)
                             (throw (SocketException. "Protocol family unavailable")))
          (not ipv4?) (do (System/arraycopy octets 0 address 8 16)
                          (dotimes [i 4] (aset address (+ 24 i) (unchecked-byte (bit-shift-right scope (* 8 i))))))
          ;; The wildcard stays one, for both families.
          (not (zeros? octets 4)) (do (aset address 18 (byte -1))
                                      (aset address 19 (byte -1))
                                      (System/arraycopy octets 0 address 20 4)))
    address))

(defn unsigned-at ^long [^bytes octets ^long index] (bit-and (aget octets index) 255))

(defn sockaddr-port ^long [^bytes address] (+ (* 256 (unsigned-at address 2)) (unsigned-at address 3)))

(defn sockaddr-octets ^bytes [^bytes address]
  (if (== inet (aget address 0))
    (java.util.Arrays/copyOfRange address 4 8)
    (java.util.Arrays/copyOfRange address 8 24)))

(defn int-at "A C int, whose lowest byte comes first." ^long [^bytes octets ^long index]
  (+ (unsigned-at octets index) (* 0x100 (unsigned-at octets (+ index 1)))
     (* 0x10000 (unsigned-at octets (+ index 2))) (* 0x1000000 (aget octets (+ index 3)))))

(defn sockaddr-scope ^long [^bytes address] (if (== inet (aget address 0)) 0 (int-at address 24)))
