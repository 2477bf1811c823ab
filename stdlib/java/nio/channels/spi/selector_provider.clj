(ns java.nio.channels.spi.selector-provider
  "The methods of SelectorProvider, which name every kind of channel."
  (:require [java.nio.channels.datagram-channel]
            [java.nio.channels.pipe]
            [java.nio.channels.selectable-channel :as selectable]
            [java.nio.channels.selector :as selector]
            [java.nio.channels.server-socket-channel]
            [java.nio.channels.socket-channel]
            [kiln.class :refer [extend-class]])
  (:import (java.net ProtocolFamily)
           (java.nio.channels DatagramChannel Pipe ServerSocketChannel SocketChannel)
           (java.nio.channels.spi AbstractSelector SelectorProvider)))

(extend-class SelectorProvider
  (^:static ^SelectorProvider provider [] (selectable/provider))
  (^AbstractSelector openSelector [_] (selector/open))
  (^Pipe openPipe [_] (Pipe/open))
  (^SocketChannel openSocketChannel [_] (SocketChannel/open))
  (^SocketChannel openSocketChannel [_ ^ProtocolFamily family] (SocketChannel/open family))
  (^ServerSocketChannel openServerSocketChannel [_] (ServerSocketChannel/open))
  (^ServerSocketChannel openServerSocketChannel [_ ^ProtocolFamily family] (ServerSocketChannel/open family))
  (^DatagramChannel openDatagramChannel [_] (DatagramChannel/open))
  (^DatagramChannel openDatagramChannel [_ ^ProtocolFamily family] (DatagramChannel/open family)))
