(ns java.nio.channels.selectable-channel
  "The abstract classes of selection, which name one another. The static methods of Selector, and the methods of
  SelectorProvider, are in the files of those names."
  (:require [java.nio.channels.spi.abstract-interruptible-channel]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.nio.channels Channel)
           (java.nio.channels.spi AbstractInterruptibleChannel)
           (java.util Objects Set)
           (java.util.function Consumer)))

(defclass ^:abstract java.nio.channels.spi.SelectorProvider []
  (^:private new [_]))

(defclass ^:final SystemProvider [] :extends SelectorProvider
  (def ^SelectorProvider INSTANCE (SystemProvider.)))

(defn provider ^SelectorProvider [] SystemProvider/INSTANCE)

(defclasses
  (defclass ^:abstract java.nio.channels.SelectableChannel [] :extends AbstractInterruptibleChannel
    Channel
    (new [_])
    (^:abstract ^SelectorProvider provider [this])
    (^:abstract ^int validOps [this])
    (^:abstract blockingLock [this])
    (^:abstract ^boolean isBlocking [this])
    (^:abstract ^SelectableChannel configureBlocking [this ^boolean blocks?])
    (^:abstract ^boolean isRegistered [this])
    (^:abstract ^SelectionKey keyFor [this ^Selector selector])
    (^:abstract ^SelectionKey register [this ^Selector selector ^int operations attachment])
    (^:final ^SelectionKey register [this ^Selector selector ^int operations]
      (.register this selector operations nil)))

  (defclass ^:abstract java.nio.channels.SelectionKey [^:volatile-mutable attached]
    (new [_])
    (def ^int OP_READ 1)
    (def ^int OP_WRITE 4)
    (def ^int OP_CONNECT 8)
    (def ^int OP_ACCEPT 16)
    (^:abstract ^SelectableChannel channel [this])
    (^:abstract ^Selector selector [this])
    (^:abstract ^boolean isValid [this])
    (^:abstract ^void cancel [this])
    (^:abstract ^int readyOps [this])
    (^:abstract ^int interestOps [this])
    (^:abstract ^SelectionKey interestOps [this ^int operations])
    (^int interestOpsOr [this ^int operations]
      (locking this (let [earlier (.interestOps this)] (.interestOps this (bit-or earlier operations)) earlier)))
    (^int interestOpsAnd [this ^int operations]
      (locking this (let [earlier (.interestOps this)] (.interestOps this (bit-and earlier operations)) earlier)))
    (^:final ^boolean isReadable [this] (pos? (bit-and (.readyOps this) SelectionKey/OP_READ)))
    (^:final ^boolean isWritable [this] (pos? (bit-and (.readyOps this) SelectionKey/OP_WRITE)))
    (^:final ^boolean isConnectable [this] (pos? (bit-and (.readyOps this) SelectionKey/OP_CONNECT)))
    (^:final ^boolean isAcceptable [this] (pos? (bit-and (.readyOps this) SelectionKey/OP_ACCEPT)))
    (^:final attach [this attachment] (locking this (let [earlier attached] (set! attached attachment) earlier)))
    (^:final attachment [_] attached))

  (defclass ^:abstract java.nio.channels.Selector []
    java.io.Closeable
    (new [_])
    (^:abstract ^SelectorProvider provider [this])
    (^:abstract ^boolean isOpen [this])
    (^:abstract ^void close [this])
    (^:abstract ^Set keys [this])
    (^:abstract ^Set selectedKeys [this])
    (^:abstract ^Selector wakeup [this])
    (^:abstract ^int selectNow [this])
    (^:abstract ^int select [this])
    (^:abstract ^int select [this ^long milliseconds])
    (^:private ^int selectEach [this ^Consumer action select]
      (Objects/requireNonNull action)
      (locking this
        (let [selected (doto (.selectedKeys this) .clear), size (select), taken (vec selected)]
          (.clear selected)
          (run! #(.accept action %) taken)
          size)))
    (^int selectNow [this ^Consumer action] (.selectEach this action #(.selectNow this)))
    (^int select [this ^Consumer action] (.select this action 0))
    (^int select [this ^Consumer action ^long milliseconds] (.selectEach this action #(.select this milliseconds)))))
