(ns java.nio.channels.selector
  "The selector, on epoll."
  (:require [java.net.internal.channels]
            [java.net.internal.system :as system]
            [java.nio.channels.selectable-channel :as selectable]
            [java.nio.channels.spi.other-classes]
            [java.util.abstract-set]
            [java.util.collections]
            [kiln.class :refer [defclass defclasses extend-class]])
  (:import (java.net.internal.channels Watchable)
           (java.net.internal.endpoint Endpoint)
           (java.nio.channels CancelledKeyException ClosedSelectorException IllegalSelectorException SelectableChannel
                              SelectionKey Selector)
           (java.nio.channels.spi AbstractSelectableChannel AbstractSelectionKey AbstractSelector)
           (java.util AbstractSet Collections HashSet Map Set)
           (java.util.concurrent ConcurrentHashMap LinkedBlockingQueue)
           (java.util.concurrent.atomic AtomicBoolean AtomicLong)
           (kiln.lang Descriptor Poller)))

(def ^:private ^:const bell-token 0)
(def ^:private ^:const brief-wait-milliseconds 10)

(defn- events-for ^long [^long operations]
  (bit-or (if (zero? (bit-and operations (bit-or SelectionKey/OP_READ SelectionKey/OP_ACCEPT))) 0 system/readable)
          (if (zero? (bit-and operations (bit-or SelectionKey/OP_WRITE SelectionKey/OP_CONNECT))) 0 system/writable)))

(defn- operations-for ^long [^Endpoint end ^long events]
  (cond (pos? (bit-and events system/broken)) -1
        (.isConnecting end) (if (pos? (bit-and events system/writable)) SelectionKey/OP_CONNECT 0)
        :else (bit-or (if (pos? (bit-and events system/readable))
                        (bit-or SelectionKey/OP_READ SelectionKey/OP_ACCEPT)
                        0)
                      (if (pos? (bit-and events system/writable)) SelectionKey/OP_WRITE 0))))

;; A program may take keys out, but not put them in.
(defclass ^:final Selected [^Set members] :extends AbstractSet
  (size [_] (.size members))
  (iterator [_] (.iterator members))
  (contains [_ member] (.contains members member))
  (remove [_ member] (.remove members member))
  (clear [_] (.clear members)))

(defclasses
  (defclass ^:final Key
    [^SelectableChannel watched ^Endpoint end ^Epoll owner ^long token ^:volatile-mutable ^long interest
     ^:volatile-mutable ^long ready ^:unsynchronized-mutable ^long watched-events]
    :extends AbstractSelectionKey
    (new [_ ^SelectableChannel watched ^Endpoint end ^Epoll owner ^long token])
    (^:private ^void checkValid [this] (when-not (.isValid this) (throw (CancelledKeyException.))))
    (channel [_] watched)
    (selector [_] owner)
    (readyOps [this] (.checkValid this) ready)
    (^int interestOps [this] (.checkValid this) interest)
    (^SelectionKey interestOps [this ^int operations]
      (.checkValid this)
      (when-not (zero? (bit-and-not operations (.validOps watched))) (throw (IllegalArgumentException.)))
      (when-not (== interest operations)
        (set! interest operations)
        (.add ^LinkedBlockingQueue (.-changed owner) this))
      this)
    (toString [this]
      (str "channel=" watched ", selector=" owner
           (if (.isValid this) (str ", interestOps=" interest ", readyOps=" ready) ", invalid"))))

  ;; As on the JVM, a change of interest takes effect when the next selection begins.
  (defclass ^:final Epoll
    [poller bell ^AtomicBoolean rung? ^longs events ^AtomicLong last-token ^Map by-token ^Set registered
     ^LinkedBlockingQueue changed ^Set selected ^Set shown-selected]
    :extends AbstractSelector
    (new [_]
      (super/new (selectable/provider))
      (set! poller (system/opened (Poller/open)))
      (set! bell (system/opened (Poller/openBell)))
      (set! rung? (AtomicBoolean.))
      (set! events (long-array 512))
      (set! last-token (AtomicLong.))
      (set! by-token (ConcurrentHashMap.))
      (set! registered (ConcurrentHashMap/newKeySet))
      (set! changed (LinkedBlockingQueue.))
      (set! selected (HashSet.))
      (set! shown-selected (Selected. selected))
      (system/checked (Poller/control poller system/watch bell system/readable bell-token)))

    (^:private ^void checkOpen [this] (when-not (.isOpen this) (throw (ClosedSelectorException.))))
    (keys [this] (.checkOpen this) (Collections/unmodifiableSet registered))
    (selectedKeys [this] (.checkOpen this) shown-selected)
    (register [this channel operations attachment]
      (when-not (instance? Watchable channel) (throw (IllegalSelectorException.)))
      (.checkOpen this)
      (let [fresh (Key. channel (.endpoint ^Watchable channel) this (.incrementAndGet last-token))]
        (.attach fresh attachment)
        (.put by-token (.-token fresh) fresh)
        (.add registered fresh)
        (.interestOps fresh operations)))
    (wakeup [this]
      (locking rung? (when (.compareAndSet rung? false true) (Poller/ring bell)))
      this)

    ;; Closing a descriptor has taken it out of the poller, so an error here does not matter.
    (^:private ^void watch [_ ^Key target ^long wanted]
      (let [earlier (.-watched-events target)]
        (when-not (== earlier wanted)
          (Poller/control poller (cond (zero? earlier) system/watch (zero? wanted) system/unwatch :else system/rewatch)
                          (.descriptor ^Endpoint (.-end target)) wanted (.-token target))
          (set! (.-watched-events target) wanted))))
    (^:private ^void drop [this ^Key target]
      (.watch this target 0)
      (.remove by-token (.-token target))
      (.remove registered target)
      (.remove selected target)
      (.deregister this target))
    (^:private ^void dropCancelled [this]
      (let [cancelled (.cancelledKeys this)]
        (run! #(.drop this %)
              (locking cancelled (when-not (.isEmpty cancelled) (let [all (vec cancelled)] (.clear cancelled) all))))))
    ;; Gives whether the key is newly ready for something.
    (^:private ^boolean notice [_ ^Key target ^long kinds]
      (let [ready (bit-and (.-interest target) (operations-for (.-end target) kinds))
            earlier (if (.contains selected target) (.-ready target) 0)]
        (and (pos? (bit-and-not ready earlier))
             (do (set! (.-ready target) (bit-or earlier ready))
                 (.add selected target)
                 true))))
    ;; A short wait takes one system call. A longer one must notice an interrupt.
    (^:private ^long await [_ ^long milliseconds]
      (if (or (neg? milliseconds) (.isInterrupted (Thread/currentThread)))
        (Poller/take poller events 0)
        (let [deadline (system/deadline milliseconds)
              size (Poller/take poller events
                                (if (< 0 milliseconds brief-wait-milliseconds) 0 brief-wait-milliseconds))]
          (if (and (zero? size) (pos? (Descriptor/await poller system/readable deadline true)))
            (Poller/take poller events 0)
            size))))
    (^:private ^long selectWithin [this ^long milliseconds]
      (locking this
        (.checkOpen this)
        (dotimes [_ (.size changed)]
          (let [^Key target (.poll changed)]
            (when (.isValid target) (.watch this target (events-for (.-interest target))))))
        (.dropCancelled this)
        (let [size (system/checked (.await this milliseconds))]
          (.dropCancelled this)
          (when (.get rung?) (locking rung? (Poller/silence bell) (.set rung? false)))
          (loop [i 0, updated 0]
            (if (< i size)
              (let [target (.get by-token (aget events (* 2 i)))]
                (recur (inc i)
                       (if (and target (.notice this target (aget events (inc (* 2 i))))) (inc updated) updated)))
              updated)))))
    (^int selectNow [this] (.selectWithin this -1))
    (^int select [this] (.selectWithin this 0))
    (^int select [this ^long milliseconds]
      (when (neg? milliseconds) (throw (IllegalArgumentException. "Negative timeout")))
      (.selectWithin this milliseconds))

    (implCloseSelector [this]
      (.wakeup this)
      (locking this
        (run! #(.drop this %) (vec registered))
        (Descriptor/close poller)
        (Descriptor/close bell)))))

(defn open ^AbstractSelector [] (Epoll.))

(extend-class Selector
  (^:static ^Selector open [] (open)))
