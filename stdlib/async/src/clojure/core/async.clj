(ns clojure.core.async
  "Channels, and go blocks that park on them without holding a thread.

  This is Kiln's own implementation, which stands in for that of the core.async jar. The transform behind go is
  transpiler/analyze/go_block.cc, and channels and the scheduler are in runtime/clojure/async."
  (:refer-clojure :exclude [into map merge partition partition-by reduce take transduce])
  (:require [clojure.core :as core]
            [clojure.core.async.impl.buffers :as buffers]
            [clojure.core.async.impl.channels :as channels]
            [clojure.core.async.impl.dispatch :as dispatch]
            [clojure.core.async.impl.handlers :as handlers]
            [clojure.core.async.impl.protocols :as impl]
            [clojure.core.async.impl.timers :as timers]
            [clojure.core.async.impl.version :as version])
  (:import (clojure.core.async.impl.channels ManyToManyChannel)
           (kiln.lang Channels)))

;;; Buffers and channels

(defn buffer
  "A buffer of n items. A put waits while it is full."
  [n]
  (assert (pos? n) "fixed buffers must have size > 0")
  (buffers/fixed-buffer n))

(defn dropping-buffer
  "A buffer of n items, which discards what is put while it is full."
  [n]
  (buffers/dropping-buffer n))

(defn sliding-buffer
  "A buffer of n items, which discards its oldest to make room for a put."
  [n]
  (buffers/sliding-buffer n))

(defn unblocking-buffer?
  "Whether a put never waits for room in this buffer."
  [buff]
  (extends? impl/UnblockingBuffer (class buff)))

(defn chan
  "A new channel. buf-or-n is a buffer, the size of a fixed one, or nil for none.

  With a buffer, each item that is put may go through the transducer xform. What that throws goes to ex-handler,
  whose result takes the item's place unless it is nil. The default reports the exception as uncaught."
  ([] (channels/chan nil))
  ([buf-or-n] (chan buf-or-n nil nil))
  ([buf-or-n xform] (chan buf-or-n xform nil))
  ([buf-or-n xform ex-handler]
   (when xform (assert buf-or-n "buffer must be supplied when transducer is"))
   (channels/chan (if (number? buf-or-n) (buffer buf-or-n) buf-or-n) xform ex-handler)))

(defn promise-chan
  "A channel that keeps the first item that it gets, and gives it to every take. If it closes first, they get nil.
  The arguments are as for chan."
  ([] (promise-chan nil nil))
  ([xform] (promise-chan xform nil))
  ([xform ex-handler] (chan (buffers/promise-buffer) xform ex-handler)))

(defn timeout
  "A channel that closes after msecs milliseconds."
  [^long msecs]
  (timers/timeout msecs))

(defn close!
  "Closes a channel, so that later puts give false. Buffered items and pending puts can still be taken, and after
  them every take gives nil."
  [chan]
  (impl/close! chan))

;;; Operations with callbacks

(defn fn-handler
  "A Handler for a port's take! or put!, which commits to the callback f."
  ([f] (fn-handler f true))
  ([f blockable] (handlers/->SoleHandler f blockable)))

(defn- call-back [f result on-caller?]
  (if on-caller? (f result) (dispatch/run #(f result))))

(defn take!
  "Takes from port without waiting, and calls fn1 with the item, or with nil if the port is closed. Unless on-caller?
  is false, an item that is ready is passed on this thread. fn1 should not block. Returns nil."
  ([port fn1] (take! port fn1 true))
  ([port fn1 on-caller?]
   (let [item (Channels/takeThen port fn1 (boolean (and on-caller? @version/calls-back-on-caller?)) ::pending)]
     (when-not (identical? ::pending item)
       (call-back fn1 item on-caller?))
     nil)))

(defn put!
  "Puts val, which is not nil, on port without waiting. Returns false if the port is closed, and else true. fn1 gets
  the same once the put is done, on a thread as for take!."
  ([port val] (Channels/putThen port val nil true true))
  ([port val fn1] (put! port val fn1 true))
  ([port val fn1 on-caller?]
   (let [result (Channels/putThen port val fn1 (boolean (and on-caller? @version/calls-back-on-caller?)) ::pending)]
     (or (identical? ::pending result)
         (do (call-back fn1 result on-caller?) result)))))

(defn offer!
  "Puts val on port if that needs no wait. Returns true if it did, false if the port is closed, and else nil."
  [port val]
  (if (instance? ManyToManyChannel port)
    (Channels/offer port val)
    (some-> (impl/put! port val (fn-handler (constantly nil) false)) deref)))

(defn poll!
  "Takes an item from port if that needs no wait. Otherwise returns nil."
  [port]
  (if (instance? ManyToManyChannel port)
    (Channels/poll port)
    (some-> (impl/take! port (fn-handler (constantly nil) false)) deref)))

(defn do-alts
  "As alts!, with a map of options. Returns a box of the result for deref, or nil if fret will be called with it."
  [fret ports opts]
  (handlers/choose fret ports opts))

;;; Operations that park. The transform of go replaces their calls.

(defn <!
  "In a go block, takes an item from port, and parks until there is one. Returns nil once the port is closed."
  [port]
  (assert nil "<! used not in (go ...) block"))

(defn >!
  "In a go block, puts val, which is not nil, on port, and parks until it is accepted. Returns false if the port is
  closed, and else true."
  [port val]
  (assert nil ">! used not in (go ...) block"))

(defn alts!
  "In a go block, does exactly one of several operations, and parks until one can be done. Each of ports is a port to
  take from, or [port val] to put. Returns [result port].

  Among those that are ready the choice is random, or with :priority true the first. With :default val, it returns
  [val :default] and does nothing if none is ready."
  [ports & {:as opts}]
  (assert nil "alts! used not in (go ...) block"))

;;; Operations that block

(defn- check-blocking []
  (when dispatch/checks-blocking? (dispatch/check-blocking-in-dispatch)))

(defn <!!
  "Like <!, outside go blocks: it blocks the thread."
  [port]
  (check-blocking)
  (Channels/blockingTake port))

(defn >!!
  "Like >!, outside go blocks: it blocks the thread."
  [port val]
  (check-blocking)
  (Channels/blockingPut port val))

(defn alts!!
  "Like alts!, outside go blocks: it blocks the thread."
  [ports & opts]
  (check-blocking)
  (Channels/blockingAlts ports opts))

;;; Choosing with clauses

(defn- named-operation
  "The :bindings that evaluate the forms of a take or a put, with the :operation and its :port in those names."
  [form]
  (let [port (gensym "port") item (gensym "item")]
    (if (vector? form)
      {:bindings [port (first form) item (second form)] :operation [port item] :port port}
      {:bindings [port form] :operation port :port port})))

(defn do-alt
  "The expansion of alt! or alt!!, given the name of the function that chooses."
  [alts clauses]
  (assert (even? (count clauses)) "unbalanced clauses")
  (let [{options true choices false} (group-by #(keyword? (first %)) (core/partition 2 clauses))
        groups (mapv (fn [[ports]] (mapv named-operation (if (vector? ports) ports [ports]))) choices)
        operations (apply concat groups)
        outcome (gensym "outcome")
        chosen (gensym "chosen")
        branch (fn [group [_ result]]
                 [`(or ~@(for [operation group] `(= ~chosen ~(:port operation))))
                  (if (and (seq? result) (vector? (first result)))
                    `(let [~(first result) ~outcome] ~@(rest result))
                    result)])]
    `(let [~@(mapcat :bindings operations)
           ~outcome (~alts ~(mapv :operation operations) ~@(apply concat options))
           ~chosen (nth ~outcome 1)]
       (cond ~@(mapcat branch groups choices)
             (= ~chosen :default) (nth ~outcome 0)))))

(defmacro alt!
  "In a go block, does one operation as alts! does, and gives the result of its clause.

  A clause is a port, or a vector as for alts!, and then its result. A result of the form ([val port] body...) sees
  what alts! returned. :default and :priority are followed by their values."
  [& clauses]
  (do-alt `alts! clauses))

(defmacro alt!!
  "Like alt!, outside go blocks: it blocks the thread."
  [& clauses]
  (do-alt `alts!! clauses))

;;; Go blocks and threads

(defmacro go
  "Starts body as a go block, with the current bindings, and returns a channel that gets its result and then closes.
  Calls of <!, >!, alts! and alt! park the block and free its thread, unless they are inside a function that it makes."
  [& body]
  `(kiln.lang.GoBlocks/start (^:once ^:go-block fn* [block#] ~@body)))

(defmacro go-loop
  "A go block whose body is a loop."
  [bindings & body]
  `(go (loop ~bindings ~@body)))

(defn thread-call
  "Calls f on another thread, with the current bindings, and returns a channel that gets its result and then closes.
  The workload is :io, :compute or :mixed, which is the default."
  ([f] (thread-call f :mixed))
  ([f workload]
   (let [result (chan 1)
         call (bound-fn* f)]
     (dispatch/exec #(try (some->> (call) (>!! result)) (finally (close! result))) workload)
     result)))

(defmacro thread
  "Evaluates body as thread-call does."
  [& body]
  `(thread-call (^:once fn* [] ~@body) :mixed))

(defmacro io-thread
  "Like thread, for a body that mostly waits for input or output."
  [& body]
  `(thread-call (^:once fn* [] ~@body) :io))

(load "async/streams" "async/distribution" "async/deprecated")
