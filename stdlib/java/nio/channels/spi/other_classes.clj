(ns java.nio.channels.spi.other-classes
  "What all selectable channels, keys and selectors share: who is registered where."
  (:require [java.nio.channels.selectable-channel]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.nio.channels ClosedChannelException IllegalBlockingModeException IllegalSelectorException
                              SelectableChannel SelectionKey Selector)
           (java.nio.channels.spi SelectorProvider)
           (java.util HashSet Objects Set)))

(defclasses
  (defclass ^:abstract java.nio.channels.spi.AbstractSelectionKey [^:volatile-mutable ^boolean cancelled?]
    :extends SelectionKey
    (new [_])
    (^:final ^boolean isValid [_] (not cancelled?))
    (^:final ^void cancel [this]
      (let [cancelled (.cancelledKeys ^AbstractSelector (.selector this))]
        (locking cancelled
          (when-not cancelled?
            (set! cancelled? true)
            (.add cancelled this))))))

  (defclass ^:abstract java.nio.channels.spi.AbstractSelector
    [^SelectorProvider maker ^Set cancelled ^:volatile-mutable ^boolean closed?]
    :extends Selector
    (new [_ ^SelectorProvider maker] (set! cancelled (HashSet.)))
    (^:abstract ^void implCloseSelector [this])
    (^:abstract ^SelectionKey register [this ^AbstractSelectableChannel channel ^int operations attachment])
    (^:final ^SelectorProvider provider [_] maker)
    (^:final ^Set cancelledKeys [_] cancelled)
    (^:final ^void deregister [_ ^AbstractSelectionKey gone]
      (set! (.-cancelled? gone) true)
      (.forget ^AbstractSelectableChannel (.channel gone) gone))
    (^:final ^boolean isOpen [_] (not closed?))
    (^:final ^void close [this]
      (when (locking cancelled (let [open? (not closed?)] (set! closed? true) open?))
        (.implCloseSelector this))))

  (defclass ^:abstract java.nio.channels.spi.AbstractSelectableChannel
    [^SelectorProvider maker mode-lock ^:volatile-mutable ^boolean never-blocks? ^:volatile-mutable own-keys]
    :extends SelectableChannel
    (new [_ ^SelectorProvider maker] (set! mode-lock (Object.)))
    (^:abstract ^void implCloseSelectableChannel [this])
    (^:abstract ^void implConfigureBlocking [this ^boolean blocks?])
    (^:final ^SelectorProvider provider [_] maker)
    (^:final blockingLock [_] mode-lock)
    (^:final ^boolean isBlocking [_] (not never-blocks?))
    (^:final ^SelectableChannel configureBlocking [this ^boolean blocks?]
      (locking mode-lock
        (when-not (.isOpen this) (throw (ClosedChannelException.)))
        (when (and blocks? (some #(.isValid ^SelectionKey %) own-keys)) (throw (IllegalBlockingModeException.)))
        (when (= blocks? never-blocks?)
          (.implConfigureBlocking this blocks?)
          (set! never-blocks? (not blocks?))))
      this)
    (^:final ^boolean isRegistered [_] (boolean (seq own-keys)))
    (^:final ^SelectionKey keyFor [_ ^Selector selector]
      (some #(when (identical? selector (.selector ^SelectionKey %)) %) own-keys))
    (^:final ^SelectionKey register [this ^Selector selector ^int operations attachment]
      (when-not (zero? (bit-and-not operations (.validOps this))) (throw (IllegalArgumentException.)))
      (when-not (instance? AbstractSelector (Objects/requireNonNull selector)) (throw (IllegalSelectorException.)))
      (locking mode-lock
        (when-not (.isOpen this) (throw (ClosedChannelException.)))
        (when-not never-blocks? (throw (IllegalBlockingModeException.)))
        (if-let [known (.keyFor this selector)]
          (doto known (.attach attachment) (.interestOps operations))
          (let [fresh (.register ^AbstractSelector selector this operations attachment)]
            (set! own-keys (conj (vec own-keys) fresh))
            fresh))))
    (^:private ^void forget [_ gone] (locking mode-lock (set! own-keys (filterv #(not (identical? gone %)) own-keys))))
    (^:final ^void implCloseChannel [this]
      (.implCloseSelectableChannel this)
      (run! #(.cancel ^SelectionKey %) (locking mode-lock own-keys)))))
