(ns sweep.sockets
  "Addresses, sockets, channels and the HTTP server, on loopback. The servers' threads are daemons."
  (:require [sweep.harness :refer [operations]])
  (:import (com.sun.net.httpserver Headers HttpHandler HttpServer)
           (java.net DatagramPacket DatagramSocket InetAddress InetSocketAddress ServerSocket Socket)
           (java.nio ByteBuffer)
           (java.nio.channels SelectionKey Selector ServerSocketChannel SocketChannel)))

(defn- sum [f coll] (reduce (fn [s x] (+ s (f x))) 0 coll))
(defn- any-port ^InetSocketAddress [] (InetSocketAddress. "127.0.0.1" 0))
(defn- in-daemon ^Thread [^Runnable f] (doto (Thread. f) (.setDaemon true) (.start)))
(defn- connect ^Socket [address] (doto (Socket.) (.setTcpNoDelay true) (.connect address)))

(def ^:private literals
  (mapv #(if (even? %) (str "10.1." (quot % 256) "." (mod % 256)) (str "2001:db8::" %)) (range 1000)))
(def ^:private field-names (mapv #(str "x-Field-NAME-" %) (range 12)))
(def ^:private listener (delay (doto (ServerSocket.) (.bind (any-port)))))

(def ^:private echoed
  (delay (let [^ServerSocket server @listener, client (connect (.getLocalSocketAddress server))
               served (doto (.accept server) (.setTcpNoDelay true))]
           (in-daemon #(.transferTo (.getInputStream served) (.getOutputStream served)))
           client)))

(def ^:private selected
  (delay (with-open [server (.bind (ServerSocketChannel/open) (any-port))]
           (let [client (SocketChannel/open (.getLocalAddress server)), selector (Selector/open)]
             (.setTcpNoDelay (.socket client) true)
             (.register (.configureBlocking (.accept server) false) selector SelectionKey/OP_READ)
             [client selector]))))

(def ^:private datagrams (delay (DatagramSocket. (any-port))))

(def ^:private http
  (delay (let [server (doto (HttpServer/create (any-port) 0)
                        (.createContext "/" (reify HttpHandler
                                              (handle [_ exchange]
                                                (.readAllBytes (.getRequestBody exchange))
                                                (.sendResponseHeaders exchange 204 -1)))))]
           (.join (in-daemon #(.start server)))
           (connect (.getAddress server)))))

(defn- round-trips [^long size ^long times]
  (let [^Socket client @echoed, message (byte-array size)]
    (sum (fn [_] (.write (.getOutputStream client) message) (.readNBytes (.getInputStream client) message 0 size))
         (range times))))

(defn- requests [^long size ^long times]
  (let [^Socket client @http, answer (byte-array 512)
        request (.getBytes (str "POST /a/b?c=d HTTP/1.1\r\nHost: here\r\nContent-Length: " size "\r\n\r\n"
                                (.repeat "x" size)))]
    (sum (fn [_] (.write (.getOutputStream client) request) (.read (.getInputStream client) answer)) (range times))))

(def all
  (operations
    address-literals (sum #(count (.getHostAddress (InetAddress/getByName %))) literals)
    http-headers (sum (fn [_]
                        (let [fields (Headers.)]
                          (doseq [^String label field-names] (.add fields label "a value of some length"))
                          (sum #(count (.getFirst fields %)) field-names)))
                      (range 200))
    socket-connections (let [^ServerSocket server @listener]
                         (sum (fn [_] (with-open [client (connect (.getLocalSocketAddress server)), _ (.accept server)]
                                        (.setSoLinger client true 0)
                                        1))
                              (range 20)))
    socket-small-messages (round-trips 32 50)
    socket-large-messages (round-trips 65536 10)
    selector-messages (let [[^SocketChannel client ^Selector selector] @selected, buffer (ByteBuffer/allocate 64)]
                        (sum (fn [_]
                               (.write client (.clear buffer))
                               (.select selector)
                               (let [found (.iterator (.selectedKeys selector)), ^SelectionKey ready (.next found)]
                                 (.remove found)
                                 (.read ^SocketChannel (.channel ready) (.clear buffer))))
                             (range 100)))
    datagram-messages (let [^DatagramSocket socket @datagrams
                            packet (DatagramPacket. (byte-array 200) 200 (.getLocalSocketAddress socket))]
                        (sum (fn [_] (.send socket packet) (.receive socket packet) (.getLength packet)) (range 100)))
    http-small-requests (requests 20 30)
    http-large-requests (requests 300000 3)))
