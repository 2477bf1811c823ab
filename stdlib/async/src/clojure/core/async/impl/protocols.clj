(ns clojure.core.async.impl.protocols
  "What a type implements to be a port, a buffer, or one end of a channel operation.")

(def ^:const ^{:tag 'int} MAX-QUEUE-SIZE 1024)

(defprotocol ReadPort
  (take! [port handler] "A box for deref if there is a value now. Otherwise nil, and the handler gets it later."))

(defprotocol WritePort
  (put! [port val handler]
    "Like take!, for whether the port was open to take val. It throws if val is nil."))

(defprotocol Channel
  (close! [chan])
  (closed? [chan]))

(defprotocol Handler
  "One end of an operation. A handler is also a java.util.concurrent.locks.Lock."
  (active? [handler] "Whether it has yet to commit. The lock need not be held.")
  (blockable? [handler] "Whether it may wait in the port.")
  (lock-id [handler] "Two handlers are locked in the order of these. It is 0 if locking does nothing.")
  (commit [handler] "With the lock held, agrees to the operation. Returns the function for its result."))

(defprotocol Buffer
  "A channel calls these with its lock held. A buffer is also Counted."
  (full? [buffer] "Whether a put must wait.")
  (remove! [buffer] "Takes out the next item and returns it.")
  (add!* [buffer item] "Offers the buffer an item, and returns the buffer.")
  (close-buf! [buffer] "Tells the buffer that its channel has closed."))

(defprotocol Capacity
  (capacity [buffer] "How many items it is meant to hold, or nil."))

(defprotocol UnblockingBuffer
  "Marks a buffer that is never full.")

(defn add!
  "The reducing function that a channel's transducer is applied to."
  ([buffer] buffer)
  ([buffer itm]
   (assert (not (nil? itm)))
   (add!* buffer itm)))

(defprotocol Executor
  (exec [executor runnable] "Has another thread run runnable."))
