(ns jdk.socket-channels
  "Channels, selectors, datagrams and proxies, on loopback."
  (:import (java.net DatagramPacket DatagramSocket InetAddress InetSocketAddress MulticastSocket Proxy Proxy$Type
                     ServerSocket Socket StandardProtocolFamily StandardSocketOptions UnixDomainSocketAddress)
           (java.nio ByteBuffer)
           (java.nio.channels Channels DatagramChannel Pipe SelectionKey Selector ServerSocketChannel SocketChannel)
           (java.nio.channels.spi SelectorProvider)
           (java.util.function Consumer)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(println '~form "=>" (try (pr-str ~form) (catch Exception e# (class e#)))))))

(defn loopback ^InetSocketAddress [port] (InetSocketAddress. "127.0.0.1" (int port)))
(defn buffer ^ByteBuffer [^String text] (ByteBuffer/wrap (.getBytes text)))
(defn text [^ByteBuffer b] (let [a (byte-array (.remaining (.flip b)))] (.get b a) (.clear b) (String. a)))
(defn row ^ByteBuffer/1 [& buffers] (into-array ByteBuffer buffers))

(defn disturbed
  "What a blocked call gives when another thread does something to its thread."
  [blocking disturb]
  (let [outcome (promise)
        thread (doto (Thread. #(deliver outcome (try (blocking) (catch Exception e (class e))))) .start)]
    (Thread/sleep 100)
    (disturb thread)
    @outcome))

(defn streams []
  (with-open [server (ServerSocketChannel/open), client (SocketChannel/open)]
    (let [small (ByteBuffer/allocate 2), direct (ByteBuffer/allocateDirect 8)]
      (show (.accept server) (str server) (str client) (.read client small) (.finishConnect client)
            (.connect client (InetSocketAddress/createUnresolved "box" 1))
            (some? (.bind server (loopback 0))) (.bind server nil)
            (.connect client (.getLocalAddress server)) (.connect client (.getLocalAddress server))
            (.getOption (.setOption client StandardSocketOptions/TCP_NODELAY true) StandardSocketOptions/TCP_NODELAY)
            (.getTcpNoDelay (.socket client)) (identical? client (.getChannel (.socket client)))
            (= (.getLocalPort (.socket server)) (.getPort (.socket client))))
      (with-open [served (.accept server)]
        (show (.write client (row (buffer "ab") (.asReadOnlyBuffer (buffer "cde")))) (.read served (row small direct))
              [(text small) (text direct)] (.read served (.asReadOnlyBuffer small))
              (.read served (ByteBuffer/allocate 0))
              (.write (.getOutputStream (.socket client)) 65) (.read (Channels/newInputStream served))
              (.read ^SocketChannel (.configureBlocking served false) small) (.read (.getInputStream (.socket served)))
              (some? (.shutdownOutput client)) (.write client (buffer "x"))
              (.read ^SocketChannel (.configureBlocking served true) small)
              (disturbed #(.read client small) Thread/.interrupt) (.isOpen client) (.isClosed (.socket client))
              (.read client small) (disturbed #(.accept server) (fn [_] (.close server))))))))

(defn selection []
  (with-open [selector (.openSelector (SelectorProvider/provider))
              server (.bind (ServerSocketChannel/open) (loopback 0))
              client (SocketChannel/open)]
    (let [ready (fn [] (let [found (mapv (fn [^SelectionKey k] [(.attachment k) (.readyOps k)])
                                         (.selectedKeys selector))]
                         (.clear (.selectedKeys selector))
                         found))]
      (show (.register server selector SelectionKey/OP_ACCEPT)
            (.accept ^ServerSocketChannel (.configureBlocking server false))
            (.register server selector SelectionKey/OP_READ)
            (.isValid (.register server selector SelectionKey/OP_ACCEPT :server)) (.configureBlocking server true)
            (.selectNow selector) (.select selector 20) (.select (.wakeup selector)) (.select selector -1)
            (disturbed #(.select selector) (fn [_] (.wakeup selector)))
            (disturbed #(.select selector) Thread/.interrupt))
      (.configureBlocking client false)
      (.connect client (.getLocalAddress server))
      (show (.select selector) (.selectNow selector) (ready) (.add (.selectedKeys selector) nil))
      (with-open [served (doto (.accept server) (.configureBlocking false))]
        (while (not (.finishConnect client)) (Thread/sleep 1))
        (let [k (.register served selector SelectionKey/OP_READ :served)]
          (show (.write client (buffer "hi")) (.select selector) (ready) (.interestOpsOr k SelectionKey/OP_WRITE)
                (.select selector (reify Consumer (accept [_ k]
                                                    (prn (.isReadable ^SelectionKey k) (.isWritable ^SelectionKey k)))))
                (count (.keys selector)) (.cancel k) (.readyOps k) (.isRegistered served) (.selectNow selector)
                (.isRegistered served) (count (.keys selector))
                (pos? (loop [n 0] (let [m (.write client (ByteBuffer/allocate 500000))]
                                    (if (zero? m) n (recur (+ n m))))))
                (disturbed #(.select selector) (fn [_] (.close selector))) (.keyFor server selector)
                (.keys selector)))))))

(defn local-channels []
  (let [pipe (Pipe/open), b (ByteBuffer/allocate 9)]
    (with-open [selector (Selector/open), source (.source pipe)]
      (.register (.configureBlocking source false) selector SelectionKey/OP_READ)
      (show (.read source b) (.write (.sink pipe) (buffer "piped")) (.select selector) (.read source b) (text b)
            (.close (.sink pipe)) (.read source b))))
  (with-open [server (.bind (ServerSocketChannel/open StandardProtocolFamily/UNIX) nil)
              client (SocketChannel/open (.getLocalAddress server))
              served (.accept server)]
    (let [b (ByteBuffer/allocate 9), ^UnixDomainSocketAddress address (.getLocalAddress server)]
      (show (.write client (buffer "unix")) (.read served b) (text b) (= address (.getRemoteAddress client))
            (str (.getRemoteAddress served)) (.socket client) (.delete (.toFile (.getPath address)))
            (SocketChannel/open address) (str (UnixDomainSocketAddress/of "/a//b/"))))))

(defn datagrams []
  (with-open [a (DatagramSocket. (loopback 0)), b (.bind (DatagramChannel/open) (loopback 0))]
    (let [packet (DatagramPacket. (byte-array 8) 2 4), room (ByteBuffer/allocate 9)
          content #(String. (.getData packet) (.getOffset packet) (.getLength packet))]
      (show (.send a packet) (.setLength packet 7) (.getPort a) (.getBroadcast a) (.read b room)
            (.send b (buffer "x") (.getLocalSocketAddress a)) (.receive a packet) (content)
            (.send b (buffer "truncated") (.getLocalSocketAddress a)) (.receive a packet) (content)
            (.send a packet) (= (.receive b room) (.getLocalSocketAddress a)) (text room)
            (.receive (doto a (.setSoTimeout 20)) packet) (.receive (doto b (.configureBlocking false)) room)
            (.isConnected (.connect b (.getLocalSocketAddress a))) (.read b room)
            (.write b (row (buffer "a") (buffer "b")))
            (.receive (doto a (.setSoTimeout 0)) packet) (content) (.send b (buffer "x") (loopback 1))
            (= (.getLocalAddress b) (.getLocalAddress (.disconnect b)))
            (disturbed #(.receive a packet) (fn [_] (.close a))) (.getLocalPort a) (.send a packet))))
  (with-open [s (MulticastSocket. (loopback 0))]
    (show (.getTimeToLive (doto s (.setTimeToLive 3))) (.getReuseAddress s)
          (.joinGroup s (InetAddress/getLoopbackAddress)))))

(defn proxies []
  (with-open [server (ServerSocket. 0 0 (InetAddress/getLoopbackAddress))
              client (Socket. (Proxy. Proxy$Type/SOCKS (.getLocalSocketAddress server)))]
    (let [asked (future (with-open [s (.accept server)]
                          (let [in (.getInputStream s), out (.getOutputStream s)]
                            (.read in)
                            (.readNBytes in (.read in))
                            (.write out (byte-array [5 0]))
                            (let [request (vec (.readNBytes in 10))]
                              (.write out (byte-array [5 0 0 1 0 0 0 0 0 0 42]))
                              request))))]
      (show (.connect client (InetSocketAddress/createUnresolved "box" 258)) @asked (.read (.getInputStream client))
            (.getPort client)))))

(defn -main []
  (streams)
  (selection)
  (local-channels)
  (datagrams)
  (proxies)
  (shutdown-agents))
