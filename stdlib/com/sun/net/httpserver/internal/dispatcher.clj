(ns com.sun.net.httpserver.internal.dispatcher
  "The server's own thread, which accepts connections and reads requests without ever blocking on a client.

  A request goes to the executor once it is whole, so a slow client holds no thread. Only a body that is long, or that
  the client holds back, is streamed to its handler, and such exchanges may take all threads of a pool but one.

  Connections are watched edge-triggered, and the handler's thread sends the response. So a request costs one recv,
  one send and a share of an epoll_wait, and nothing is handed back unless input has come in the meantime."
  (:require [com.sun.net.httpserver.internal.connection :as connection]
            [com.sun.net.httpserver.internal.exchange :as exchange]
            [com.sun.net.httpserver.internal.status :as status]
            [java.lang.thread]
            [java.net.internal.http-messages :as messages]
            [java.net.internal.system :as system]
            [kiln.class :refer [defclass]])
  (:import (com.sun.net.httpserver HttpContext)
           (com.sun.net.httpserver.internal.connection Connection Host Limits)
           (com.sun.net.httpserver.internal.exchange Exchange)
           (java.net URI URISyntaxException)
           (java.net.internal.http_messages Head)
           (java.util ArrayDeque ArrayList LinkedHashSet)
           (java.util.concurrent Executor LinkedBlockingQueue)
           (java.util.concurrent.atomic AtomicLong)
           (kiln.lang Descriptor Poller Sockets)))

;; Times in milliseconds.
(def ^:private ^:const head-time 20000)
(def ^:private ^:const linger-time 2000)
(def ^:private ^:const tick-time 250)
(def ^:private ^:const gather-time 20)
(def ^:private ^:const lone-gather-time 1000)

(def ^:private ^:const reads-in-a-turn 16)
(def ^:private ^:const accepts-in-a-turn 64)
(def ^:private ^:const few-connections 8)
(def ^:private ^:const listener-token -1)
(def ^:private ^:const bell-token -2)

(defn- after ^long [^long now ^long milliseconds] (+ now (* milliseconds 1000000)))

(defn- held? [^Connection link] (== connection/with-dispatcher (.get (.-owner link))))

(defn- objection
  "The code and the reason for which a request that parses is rejected, or nil."
  [^Head head uri ^HttpContext context]
  (cond (< (.-version head) 10) [400 "Bad request line"]
        (> (.-version head) 11) [505 "Only HTTP/1.0 and HTTP/1.1 are served"]
        (nil? uri) [400 "URISyntaxException thrown"]
        (some->> (.field head "Transfer-Encoding") (.equalsIgnoreCase "chunked") not)
        [501 "Unsupported Transfer-Encoding value"]
        (nil? context) [404 "No context found for request"]
        (nil? (.getHandler context)) [500 "No handler for context"]))

(defn- report [^Throwable e]
  (let [thread (Thread/currentThread)]
    (.uncaughtException (.getUncaughtExceptionHandler thread) thread e)))

;; `find-context` takes a path. `secure`, which may be nil, takes a descriptor and the peer's sockaddr, and gives a
;; Layer. `present` takes an Exchange and its Layer, and gives what the handler gets. `threads` is the executor's size.
(defclass ^:final Dispatcher
  [listener ^Executor executor ^long threads find-context secure present
   ^Limits limits poller bell ^longs events
   ;; A connection's token is its index. Changes are made under the list's lock, for `closeAll`.
   ^ArrayList slots ^ArrayDeque free-slots
   ;; Connections whose request is to be started, is waiting for its body, or has ended.
   ^ArrayDeque ready ^LinkedHashSet gathering ^LinkedBlockingQueue returned
   ;; Counts of exchanges. One is active from its head to its end.
   ^AtomicLong active ^AtomicLong streaming ^AtomicLong started ^:volatile-mutable ^long dispatched
   ^:volatile-mutable ^boolean crowded? ^:volatile-mutable ^boolean asleep? ^:volatile-mutable ^boolean stopping?
   ^:volatile-mutable ^boolean stopped? ^:volatile-mutable ^Thread thread
   ^:unsynchronized-mutable ^long now ^:unsynchronized-mutable ^long next-tick
   ^:unsynchronized-mutable ^long next-gather ^:unsynchronized-mutable ^long next-accept
   ^:unsynchronized-mutable ^boolean gather-skipped?]
  Host
  (new [this listener ^Executor executor ^long threads find-context secure present]
    (set! limits (Limits.))
    (set! poller (system/opened (Poller/open)))
    (set! bell (system/opened (Poller/openBell)))
    (set! events (long-array 512))
    (set! slots (ArrayList.))
    (set! free-slots (ArrayDeque.))
    (set! ready (ArrayDeque.))
    (set! gathering (LinkedHashSet.))
    (set! returned (LinkedBlockingQueue.))
    (set! active (AtomicLong.))
    (set! streaming (AtomicLong.))
    (set! started (AtomicLong.))
    (system/checked (.watch this listener listener-token))
    (system/checked (.watch this bell bell-token)))

  (^:private ^long watch [_ descriptor ^long token]
    (Poller/control poller system/watch descriptor (bit-or system/readable system/peer-closed system/edge-triggered)
                    token))

  ;;; What other threads call

  (progress [_] (.get started))
  (isStarved [this earlier]
    ;; A handler that runs on this thread keeps it from seeing who waits.
    (when (identical? thread (Thread/currentThread)) (.poll this false))
    (or crowded? (and (== earlier (.get started)) (> dispatched earlier))))
  (takeBack [this given]
    (let [^Connection link given, inbox (.-inbox link)
          streamed? (.-streams? ^Exchange (.-exchange link))
          quiet? (and (== messages/end (.-state inbox)) (zero? (.unparsedSize inbox)) (not (.-may-have-input? link)))]
      (set! (.-exchange link) nil)
      (when streamed? (.decrementAndGet streaming))
      (.limitTime link 0)
      (when-not (and quiet? (identical? :draining (.-phase link)) (not stopping?)
                     (do (.becomeIdle this link (System/nanoTime))
                         (.compareAndSet (.-owner link) connection/with-exchange connection/with-dispatcher)))
        (.giveToDispatcher this link))
      (.noteEnd this)))
  (^:private ^void giveToDispatcher [_ ^Connection link]
    (.set (.-owner link) connection/wanted-back)
    (.add returned link)
    (when asleep?
      (set! asleep? false)
      (Poller/ring bell)))
  (^:private ^void noteEnd [_]
    (when (and (zero? (.decrementAndGet active)) stopping?)
      (locking active (.notifyAll active))))
  (^:private ^void becomeIdle [_ ^Connection link ^long time]
    (.dropContent (.-inbox link))
    (.shrinkBuffers link)
    (set! (.-expiry link) (after time (.-idle-time limits)))
    (set! (.-phase link) :idle))

  (^void start [this]
    (set! thread (Thread. ^Runnable (fn [] (.run this)) "HTTP-Dispatcher"))
    (.start thread))
  ;; The caller has closed the listener.
  (^void stop [this ^long seconds]
    (set! stopping? true)
    (let [deadline (after (System/nanoTime) (* 1000 seconds))]
      (try (locking active
             (loop []
               (let [left (quot (- deadline (System/nanoTime)) 1000000)]
                 (when (and (pos? left) (pos? (.get active)))
                   (.wait active left)
                   (recur)))))
           (catch InterruptedException _)))
    (set! stopped? true)
    (Poller/ring bell)
    (.closeAll this)
    (when-not (identical? thread (Thread/currentThread))
      (try (.join thread)
           (catch InterruptedException _ (.interrupt (Thread/currentThread))))))
  (^:private ^void closeAll [_] (locking slots (doseq [^Connection link slots :when link] (.close link))))

  ;;; Connections

  (^:private ^void admit [this descriptor ^bytes peer]
    (let [link (Connection. this limits descriptor peer (when secure (secure descriptor peer)))]
      (locking slots
        (when (.isEmpty free-slots)
          (.push free-slots (long (.size slots)))
          (.add slots nil))
        (set! (.-slot link) (long (.pop free-slots)))
        (.set slots (int (.-slot link)) link))
      (.becomeIdle this link now)
      (cond (> (- (.size slots) (.size free-slots)) (.-connections limits))
            (do (.refuse link 503 "The server has too many connections") (.discard this link))

            (neg? (.watch this descriptor (.-slot link))) (.discard this link))))
  ;; Closes the connections that are nearest to their time-out without a whole head. False if there are none.
  (^:private ^boolean makeRoom [this]
    (let [waiting (filter (fn [^Connection link] (and link (held? link) (#{:idle :head :lingering} (.-phase link))))
                          slots)]
      (doseq [link (take (inc (quot (.size slots) 16)) (sort-by #(.-expiry ^Connection %) waiting))]
        (.discard this link))
      (boolean (seq waiting))))
  (^:private ^void accept [this]
    (set! next-accept now)
    (loop [left accepts-in-a-turn]
      (when (pos? left)
        (let [peer (system/new-sockaddr), result (Sockets/accept listener peer)]
          (cond (not (instance? Long result)) (do (try (.admit this result peer)
                                                       (catch Exception e (Descriptor/close result) (report e)))
                                                  (recur (dec left)))
                (= result system/connection-aborted) (recur (dec left))
                (or (= result system/would-block) (= result system/closed)) (set! next-accept system/never)
                ;; It is out of descriptors or memory.
                (not (.makeRoom this)) (set! next-accept (after now tick-time)))))))
  (^:private ^void forgetRequest [this ^Connection link]
    (when (.-exchange link)
      (set! (.-exchange link) nil)
      (.remove gathering link)
      (.noteEnd this)))
  (^:private ^void discard [this ^Connection link]
    (.forgetRequest this link)
    (set! (.-phase link) :closed)
    (.close link)
    (locking slots (.set slots (int (.-slot link)) nil))
    (.push free-slots (.-slot link)))
  ;; Closing a socket with unread input resets it, and the client might lose the response.
  (^:private ^void linger [_ ^Connection link]
    (.endOutput link)
    (.limitTime link 0)
    (set! (.-expiry link) (after now linger-time))
    (set! (.-phase link) :lingering))
  (^:private ^void refuse [this ^Connection link ^long code ^String why]
    (.forgetRequest this link)
    (.refuse link code why)
    (.linger this link))

  ;;; Requests

  (^:private ^void begin [this ^Connection link]
    (let [head (.head (.-inbox link))
          ^URI uri (try (URI. (.target head)) (catch URISyntaxException _))
          context (some-> uri .getPath find-context)]
      (if-let [[code why] (objection head uri context)]
        (.refuse this link (long code) why)
        (do (.incrementAndGet active)
            (set! (.-exchange link) (Exchange. link head uri context))
            (set! (.-patience link) connection/most-patience)
            (set! (.-expiry link) (after now connection/most-patience))
            (set! (.-drained link) 0)
            (set! (.-phase link) :body)
            (set! (.-stream-time link)
                  (cond (> (.-content-length head) connection/large-buffer-size) now
                        (> threads 1) (after now gather-time)
                        (.-chunked? head) (after now lone-gather-time)
                        :else system/never))
            (when (and (.equalsIgnoreCase "100-continue" (.field head "Expect")) (not (.sendNow link status/go-ahead)))
              (.discard this link))))))
  (^:private ^void dispatch [_ ^Connection link]
    (when-not (.isEmpty gathering) (.remove gathering link))
    (set! (.-phase link) :handled)
    (.set (.-owner link) connection/with-exchange)
    (set! dispatched (inc dispatched))
    (.add ready link))
  (^:private ^void dispatchStreams [this]
    (let [due (filterv (fn [^Connection link] (and (held? link) (<= (.-stream-time link) now))) gathering)
          room (max 0 (- (max 1 (dec threads)) (.get streaming)))]
      (set! crowded? (> (count due) room))
      ;; Those that have filled their buffer are the quickest, and go first.
      (doseq [^Connection link (take room (sort-by #(.-stream-time ^Connection %) due))]
        (.incrementAndGet streaming)
        (set! (.-streams? ^Exchange (.-exchange link)) true)
        (.dispatch this link))))
  (^:private ^void execute [_ ^Connection link]
    (let [^Exchange current (.-exchange link)
          seen (if present (present current (.-layer link)) current)
          task (fn [] (.incrementAndGet started) (exchange/handle current seen))]
      (if executor
        (try (.execute executor task)
             (catch Exception _
               (.incrementAndGet started)
               (exchange/refuse current 503 "The server is too busy")))
        (task))))

  ;; Acts on the input that is at hand. Gives whether the connection wants more.
  (^:private ^boolean parse [this ^Connection link]
    (let [inbox (.-inbox link), phase (.-phase link)]
      (cond
        (identical? phase :closed) false
        (identical? phase :lingering) (do (.clear inbox) true)
        (identical? phase :idle) (cond (zero? (.unparsedSize inbox)) true
                                       stopping? (do (.discard this link) false)
                                       :else (do (set! (.-phase link) :head)
                                                 (set! (.-expiry link) (after now head-time))
                                                 (.limitTime link (.-request-time limits))
                                                 (recur link)))
        (identical? phase :draining) (.drain this link)
        :else
        (let [held (.contentSize inbox), state (.advance inbox)]
          (cond (== state messages/head) (do (.begin this link) (recur link))
                (== state messages/end) (do (.limitTime link (.-response-time limits)) (.dispatch this link) false)
                (>= state messages/malformed)
                (do (.refuse this link (condp == state messages/long-target 414 messages/large-head 431 400)
                             (.failure inbox))
                    (recur link))
                (identical? phase :head) true
                :else (.gather this link (- (.contentSize inbox) held)))))))
  (^:private ^boolean gather [_ ^Connection link ^long news]
    (let [full? (>= (.contentSize (.-inbox link)) connection/large-buffer-size)]
      (.add gathering link)
      (when full? (set! (.-stream-time link) 0))
      (set! (.-expiry link)
            (if full? system/never (min (after now connection/most-patience) (after (.-expiry link) news))))
      (not full?)))
  ;; Passes over the part of a body that its handler did not want.
  (^:private ^boolean drain [this ^Connection link]
    (let [inbox (.-inbox link)]
      (.dropContent inbox)
      (when (== messages/more (.-state inbox))
        (.advance inbox)
        (set! (.-drained link) (+ (.-drained link) (.contentSize inbox)))
        (.dropContent inbox))
      (cond (== messages/end (.-state inbox)) (do (.becomeIdle this link now) (.parse this link))
            (or (>= (.-state inbox) messages/malformed) (> (.-drained link) (.-drained-bytes limits)))
            (do (.linger this link) (.parse this link))
            :else true)))

  ;; A failure must not cost the other connections their events.
  (^:private ^void serve [this ^Connection link]
    (try (.read this link)
         (catch Throwable e
           (when (and (held? link) (not (identical? :closed (.-phase link)))) (.discard this link))
           (report e))))
  (^:private ^void read [this ^Connection link]
    (set! (.-may-have-input? link) true)
    (loop [reads 0]
      (when (and (.parse this link) (.-may-have-input? link))
        (if (== reads reads-in-a-turn)
          (.giveToDispatcher this link)
          (let [size (.fill link), phase (.-phase link)]
            (cond (pos? size) (recur (inc reads))
                  (== size system/would-block) nil
                  :else (do (when (and (zero? size) (or (identical? phase :head) (identical? phase :body)))
                              (.refuse link 400 "The request was cut off"))
                            (.discard this link))))))))
  (^:private ^void resume [this ^Connection link]
    (.set (.-owner link) connection/with-dispatcher)
    (let [phase (.-phase link)]
      (cond (identical? phase :lingering) (.linger this link)
            (identical? phase :draining) (set! (.-expiry link) (after now head-time)))
      (if (identical? phase :closed) (.discard this link) (.serve this link))))

  ;;; The loop

  (^:private ^void tick [this]
    (set! next-tick (after now tick-time))
    (dotimes [slot (.size slots)]
      (when-let [^Connection link (.get slots slot)]
        (let [overdue? (> now (.-hard-expiry link))]
          (cond (not (held? link)) (when overdue? (.close link))
                (not (or overdue? (> now (.-expiry link)))) nil
                (#{:head :body} (.-phase link)) (.refuse this link 408 "The request came too slowly")
                :else (.discard this link))))))
  (^:private ^long sleepTime [_]
    (cond (not (and (.isEmpty returned) (.isEmpty ready) (> next-accept now))) 0
          (not (.isEmpty gathering)) (if gather-skipped? 1 gather-time)
          (or (< next-accept system/never) (> (.size slots) (.size free-slots))) tick-time
          :else -1))
  (^:private ^void notice [this ^long token ^long kinds]
    (cond (== token listener-token) (set! next-accept now)
          (== token bell-token) nil
          :else (when-let [^Connection link (.get slots (int token))]
                  (when-not (== kinds system/readable) (set! (.-hung-up? link) true))
                  (let [owner (.-owner link)]
                    (when-not (or (.compareAndSet owner connection/with-exchange connection/wanted-back)
                                  (== connection/wanted-back (.get owner)))
                      (.serve this link))))))
  ;; It starts no handler, so a handler that runs on this thread may call it.
  (^:private ^void poll [this ^boolean may-sleep?]
    (set! asleep? may-sleep?)
    (let [size (Poller/take poller events (if may-sleep? (.sleepTime this) 0))]
      (set! asleep? false)
      (set! now (System/nanoTime))
      (dotimes [_ (.size returned)] (.resume this (.poll returned)))
      (dotimes [i size] (.notice this (aget events (* 2 i)) (aget events (inc (* 2 i)))))
      (when (>= now next-accept) (.accept this))
      (cond (.isEmpty gathering) (when crowded? (set! crowded? false))
            ;; A long list is gone through only once a millisecond.
            (and (> (.size gathering) few-connections) (< now next-gather)) (set! gather-skipped? true)
            :else (do (set! gather-skipped? false)
                      (set! next-gather (after now 1))
                      (.dispatchStreams this)))
      (when (>= now next-tick) (.tick this))))
  (^:private ^void run [this]
    (while (not stopped?)
      (try (.poll this true)
           (dotimes [_ (.size ready)] (.execute this (.poll ready)))
           (catch Throwable e (report e))))
    (.closeAll this)
    (Descriptor/close poller)
    (Descriptor/close bell)))
