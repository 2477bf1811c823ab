(ns java.net.inet-address
  "InetAddress with its two subclasses, and the network interfaces, which an IPv6 address can name."
  (:require [java.net.internal.hosts :as hosts]
            [java.net.internal.system :as system :refer [unsigned-at]]
            [java.util.collections]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.net SocketException UnknownHostException)
           (java.util Arrays Collections Enumeration List Objects)
           (kiln.lang Descriptor Interfaces Sockets)))

(declare from-octets from-literal without-lookup look-up all-interfaces interface-where)

(def ^:private ^:const no-scope -1)
(def ^:private ^:const echo-port 7)

(defn- word-at ^long [^bytes octets ^long index]
  (bit-or (bit-shift-left (unsigned-at octets index) 24) (bit-shift-left (unsigned-at octets (+ index 1)) 16)
          (bit-shift-left (unsigned-at octets (+ index 2)) 8) (unsigned-at octets (+ index 3))))

(defn- within?
  "Whether the address begins with the first `bits` of the 32 bits of `prefix`."
  [^bytes octets ^long prefix ^long bits]
  (zero? (bit-shift-right (bit-xor (word-at octets 0) prefix) (- 32 bits))))

(defn- multicast-scope? [^bytes octets ^long scope]
  (and (== 255 (unsigned-at octets 0)) (== scope (bit-and (aget octets 1) 15))))

(defn- reject-literal [text] (throw (IllegalArgumentException. (str "Invalid IP address literal: " text))))

(defn- answers?
  "Whether a host accepts or refuses a connection to its echo port, which takes no privilege as ICMP does."
  [^bytes octets scope source hops milliseconds]
  (let [ipv4? (== 4 (alength octets))
        family (if ipv4? system/inet system/inet6)
        socket (system/opened (Sockets/open family system/stream))]
    (try
      (when (pos? hops)
        (system/set-option! socket (if ipv4? system/ip-level system/ipv6-level) (if ipv4? 2 16) hops))
      (when source (system/checked (Sockets/bind socket (system/sockaddr family source 0 scope))))
      (let [begun (Sockets/connect socket (system/sockaddr family octets echo-port scope))
            outcome (if (and (== begun system/in-progress)
                             (pos? (Descriptor/await socket system/writable (system/deadline milliseconds) false)))
                      (system/connection-outcome socket)
                      begun)]
        (or (zero? outcome) (== outcome system/connection-refused)))
      (finally (Descriptor/close socket)))))

(defclasses
  (defclass java.net.InetAddress [^bytes octets ^:volatile-mutable ^String host]
    java.io.Serializable
    (^:private new [_ ^bytes octets ^String host])

    (^:static ^InetAddress getByAddress [^bytes address] (InetAddress/getByAddress nil address))
    (^:static ^InetAddress getByAddress [^String label ^bytes address]
      (when-not (and address (or (== 4 (alength address)) (== 16 (alength address))))
        (throw (UnknownHostException. "addr is of illegal length")))
      (from-octets (if (and label (.startsWith label "[") (.endsWith label "]"))
                     (subs label 1 (dec (.length label)))
                     label)
                   (aclone address) no-scope))
    (^:static ^InetAddress getByName [^String label] (or (without-lookup label) (nth (look-up label) 0)))
    (^:static ^InetAddress/1 getAllByName [^String label]
      (into-array InetAddress (if-let [address (without-lookup label)] [address] (look-up label))))
    (^:static ^InetAddress ofLiteral [^String text]
      (or (from-literal (Objects/requireNonNull text)) (reject-literal text)))
    (^:static ^InetAddress getLoopbackAddress []
      (from-octets "localhost"
                   (if (hosts/prefers-ipv6?) (Interfaces/parseAddress "::1" 16) (hosts/parse-ipv4 "127.0.0.1"))
                   no-scope))
    (^:static ^InetAddress getLocalHost []
      (let [label (Interfaces/hostName)]
        (try (InetAddress/getByName label)
             (catch UnknownHostException e
               (throw (doto (UnknownHostException. (str label ": " (.getMessage e))) (.initCause e)))))))

    (^bytes getAddress [_] (aclone octets))
    (^String getHostAddress [_] (Interfaces/formatAddress octets))
    (^String getHostName [this]
      (when-not host (set! host (.getCanonicalHostName this)))
      host)
    (^String getCanonicalHostName [this] (or (hosts/name-of octets) (.getHostAddress this)))
    (^boolean isReachable [this ^int milliseconds] (.isReachable this nil 0 milliseconds))
    (^boolean isReachable [this ^NetworkInterface through ^int hops ^int milliseconds]
      (when (neg? hops) (throw (IllegalArgumentException. "ttl can't be negative")))
      (when (neg? milliseconds) (throw (IllegalArgumentException. "timeout can't be negative")))
      (let [source (when through
                     (some #(when (== (alength octets) (alength ^bytes (first %))) (first %)) (.-addresses through)))
            scope (if (instance? Inet6Address this) (.getScopeId ^Inet6Address this) 0)]
        (boolean (and (or source (nil? through)) (answers? octets scope source hops milliseconds)))))

    (^boolean isAnyLocalAddress [_] (system/zeros? octets (alength octets)))
    (^boolean isLoopbackAddress [_] (within? octets 0x7F000000 8))
    (^boolean isLinkLocalAddress [_] (within? octets 0xA9FE0000 16))
    (^boolean isSiteLocalAddress [_]
      (or (within? octets 0x0A000000 8) (within? octets 0xAC100000 12) (within? octets 0xC0A80000 16)))
    (^boolean isMulticastAddress [_] (within? octets 0xE0000000 4))
    (^boolean isMCGlobal [this]
      (and (.isMulticastAddress this) (not (.isMCLinkLocal this)) (not (within? octets 0xEF000000 8))))
    (^boolean isMCNodeLocal [_] false)
    (^boolean isMCLinkLocal [_] (within? octets 0xE0000000 24))
    (^boolean isMCSiteLocal [_] (within? octets 0xEFFF0000 16))
    (^boolean isMCOrgLocal [_] (within? octets 0xEFC00000 14))

    (equals [_ other] (and (instance? InetAddress other) (Arrays/equals octets ^bytes (.-octets ^InetAddress other))))
    (hashCode [_] (unchecked-int (word-at octets 0)))
    (toString [this] (str host "/" (.getHostAddress this))))

  (defclass ^:final java.net.Inet4Address [] :extends InetAddress
    (^:private new [_ ^bytes address ^String label] (super/new address label))
    (^:static ^Inet4Address ofLiteral [^String text]
      (Inet4Address. (or (hosts/parse-ipv4 text) (reject-literal text)) nil))
    (^:static ^Inet4Address ofPosixLiteral [^String text]
      (Inet4Address. (or (hosts/parse-posix-ipv4 text) (reject-literal text)) nil)))

  (defclass ^:final java.net.Inet6Address [^long scope ^NetworkInterface link] :extends InetAddress
    (^:private new [_ ^bytes address ^String label ^long scope ^NetworkInterface link] (super/new address label))
    (^:static ^InetAddress ofLiteral [^String text]
      (or (when (.contains text ":") (from-literal text)) (reject-literal text)))
    (^:static ^Inet6Address getByAddress [^String label ^bytes address ^int scope-id]
      (when-not (and address (== 16 (alength address))) (throw (UnknownHostException. "addr is of illegal length")))
      (Inet6Address. (aclone address) (.-host (InetAddress/getByAddress label address)) (max scope-id no-scope) nil))
    (^:static ^Inet6Address getByAddress [^String label ^bytes address ^NetworkInterface through]
      (let [plain (Inet6Address/getByAddress label address (int no-scope))
            kind (fn [^InetAddress a] [(class a) (.isLinkLocalAddress a) (.isSiteLocalAddress a)])]
        (cond (nil? through) plain
              (some #(= (kind plain) (kind %)) (.addressList through))
              (Inet6Address. (.getAddress plain) (.-host ^InetAddress plain) (.getIndex through) through)
              :else (throw (UnknownHostException. "no scope_id found")))))

    (^int getScopeId [_] (max scope 0))
    (^NetworkInterface getScopedInterface [_] link)
    (getHostAddress [this]
      (let [plain (super/.getHostAddress this)]
        (cond link (str plain "%" (.getName link)) (>= scope 0) (str plain "%" scope) :else plain)))
    (^boolean isIPv4CompatibleAddress [this] (system/zeros? (.getAddress this) 12))
    (isLoopbackAddress [this] (let [a (.getAddress this)] (and (system/zeros? a 15) (== 1 (aget a 15)))))
    (isLinkLocalAddress [this] (within? (.getAddress this) 0xFE800000 10))
    (isSiteLocalAddress [this] (within? (.getAddress this) 0xFEC00000 10))
    (isMulticastAddress [this] (within? (.getAddress this) 0xFF000000 8))
    (isMCNodeLocal [this] (multicast-scope? (.getAddress this) 1))
    (isMCLinkLocal [this] (multicast-scope? (.getAddress this) 2))
    (isMCSiteLocal [this] (multicast-scope? (.getAddress this) 5))
    (isMCOrgLocal [this] (multicast-scope? (.getAddress this) 8))
    (isMCGlobal [this] (multicast-scope? (.getAddress this) 14))
    (hashCode [this]
      (let [a (.getAddress this)]
        (unchecked-int (areduce a i sum 0 (+ sum (bit-shift-left (aget a i) (* 8 (- 3 (rem i 4))))))))))

  (defclass ^:final java.net.InterfaceAddress [^InetAddress address ^long prefix-length ^InetAddress broadcast]
    (^:private new [_ ^InetAddress address ^long prefix-length ^InetAddress broadcast])
    (^InetAddress getAddress [_] address)
    (^InetAddress getBroadcast [_] broadcast)
    (^short getNetworkPrefixLength [_] prefix-length)
    (equals [this other] (and (instance? InterfaceAddress other) (= (str this) (str other))))
    (hashCode [_] (unchecked-int (+ (.hashCode address) (Objects/hashCode broadcast) prefix-length)))
    (toString [_] (str address "/" prefix-length " [" (or broadcast "null") "]")))

  (defclass ^:final java.net.NetworkInterface [^String label ^long index ^bytes hardware addresses]
    (^:private new [_ ^String label ^long index ^bytes hardware addresses])
    (^:static ^Enumeration getNetworkInterfaces []
      (Collections/enumeration (filterv #(not (.isVirtual ^NetworkInterface %)) (all-interfaces))))
    (^:static ^NetworkInterface getByName [^String wanted]
      (Objects/requireNonNull wanted)
      (interface-where #(= wanted (.getName ^NetworkInterface %))))
    (^:static ^NetworkInterface getByIndex [^int wanted]
      (when (neg? wanted) (throw (IllegalArgumentException. "Interface index can't be negative")))
      (interface-where (fn [^NetworkInterface found] (and (== wanted (.getIndex found)) (not (.isVirtual found))))))
    (^:static ^NetworkInterface getByInetAddress [^InetAddress wanted]
      (Objects/requireNonNull wanted)
      (interface-where #(.contains (.addressList ^NetworkInterface %) wanted)))

    (^String getName [_] label)
    (^String getDisplayName [_] label)
    (^int getIndex [_] index)
    (^bytes getHardwareAddress [_] (when (and hardware (not (system/zeros? hardware 6))) (aclone hardware)))
    (^List getInterfaceAddresses [this]
      (java.util.ArrayList.
       ^List (mapv (fn [[^bytes octets prefix-length broadcast]]
                     (if (== 4 (alength octets))
                       (InterfaceAddress. (Inet4Address. octets nil) (long prefix-length)
                                          (when broadcast (Inet4Address. broadcast nil)))
                       (InterfaceAddress. (Inet6Address. octets nil index this) (long prefix-length) nil)))
                   addresses)))
    (^:private ^List addressList [this] (mapv #(.getAddress ^InterfaceAddress %) (.getInterfaceAddresses this)))
    (^Enumeration getInetAddresses [this] (Collections/enumeration (.addressList this)))
    ;; An alias such as eth0:1 is a virtual interface under eth0.
    (^boolean isVirtual [_] (.contains label ":"))
    (^NetworkInterface getParent [this]
      (when (.isVirtual this) (NetworkInterface/getByName (subs label 0 (.indexOf label ":")))))
    (^Enumeration getSubInterfaces [_]
      (Collections/enumeration
       (filterv #(.startsWith (.getName ^NetworkInterface %) (str label ":")) (all-interfaces))))
    (^:private ^boolean hasFlags [_ ^long wanted]
      (let [flags (or (some #(when (= label (:name %)) (:flags %)) (hosts/interfaces))
                      (throw (SocketException. "No such device")))]
        (== wanted (bit-and (long flags) wanted))))
    (^boolean isUp [this] (.hasFlags this 0x41))
    (^boolean isLoopback [this] (.hasFlags this 0x8))
    (^boolean isPointToPoint [this] (.hasFlags this 0x10))
    (^boolean supportsMulticast [this] (.hasFlags this 0x1000))
    (^int getMTU [_]
      (let [socket (system/opened (Sockets/open system/inet system/datagram))]
        (try (system/checked (Interfaces/mtu socket label))
             (finally (Descriptor/close socket)))))

    (equals [this other]
      (and (instance? NetworkInterface other)
           (= label (.getName ^NetworkInterface other))
           (= (set (.addressList this)) (set (.addressList ^NetworkInterface other)))))
    (hashCode [_] (.hashCode label))
    (toString [_] (str "name:" label " (" label ")"))))

(defn- all-interfaces []
  (for [{:keys [name index hardware addresses]} (hosts/interfaces)]
    (NetworkInterface. ^String name (long index) ^bytes hardware addresses)))

(defn- interface-where [wanted?] (first (filter wanted? (all-interfaces))))

(defn- from-octets [^String label ^bytes octets scope]
  (cond (== 4 (alength octets)) (Inet4Address. octets label)
        (system/mapped? octets) (Inet4Address. (Arrays/copyOfRange octets 12 16) label)
        :else (Inet6Address. octets label (long scope) nil)))

(defn- from-ipv6-literal [^String text]
  (let [percent (.indexOf text (int \%))
        zone (when-not (neg? percent) (subs text (inc percent)))
        ^bytes octets (Interfaces/parseAddress (if zone (subs text 0 percent) text) 16)]
    (cond (nil? octets) nil
          (nil? zone) (from-octets nil octets no-scope)
          (or (= "" zone) (system/mapped? octets)) nil
          (hosts/parse-decimal zone) (from-octets nil octets (hosts/parse-decimal zone))
          :else (when-let [link (NetworkInterface/getByName zone)]
                  (try (Inet6Address/getByAddress nil octets link) (catch UnknownHostException _))))))

(defn- from-literal [^String text]
  (cond (neg? (.indexOf text (int \:))) (when-let [octets (hosts/parse-ipv4 text)] (Inet4Address. octets nil))
        (and (.startsWith text "[") (.endsWith text "]")) (from-ipv6-literal (subs text 1 (dec (.length text))))
        :else (from-ipv6-literal text)))

(defn- without-lookup [^String label]
  (if (or (nil? label) (.isEmpty label)) (InetAddress/getLoopbackAddress) (from-literal label)))

(defn- look-up [^String label]
  (cond (.contains label "\u0000") (throw (UnknownHostException. "NUL character not allowed in hostname"))

        (or (.startsWith label "[") (.contains label ":"))
        (throw (UnknownHostException. (str label ": invalid IPv6 address literal")))

        ;; Other programs would read it as an address, so it must not be taken for a name.
        (hosts/parse-posix-ipv4 label) (throw (UnknownHostException. label))
        :else (mapv #(from-octets label % no-scope) (hosts/addresses-of label))))

;;; For sockets

(defn known-name "The name of an address, if that takes no lookup." ^String [^InetAddress address] (.-host address))

(defn wildcard ^InetAddress []
  (if (hosts/prefers-ipv6?) (from-octets "::" (byte-array 16) no-scope)
    (from-octets "0.0.0.0" (byte-array 4) no-scope)))

(defn to-sockaddr ^bytes [^long family ^InetAddress address ^long port]
  (system/sockaddr family (.-octets address) port
                   (if (instance? Inet6Address address) (.getScopeId ^Inet6Address address) 0)))

(defn from-sockaddr ^InetAddress [^bytes sockaddr]
  (let [scope (system/sockaddr-scope sockaddr)]
    (from-octets nil (system/sockaddr-octets sockaddr) (if (zero? scope) no-scope scope))))
