(ns java.util.concurrent.submission-publisher
  "A publisher that has a buffer for each subscriber, and delivers from it on an executor."
  (:require [java.util.concurrent.waiting :refer [await-until deadline-after forever patience time-left
                                                  uninterruptibly with-lock]]
            [kiln.class :refer [defclass]])
  (:import (java.util ArrayDeque ArrayList List Objects)
           (java.util.concurrent CompletableFuture Executor Flow$Publisher Flow$Subscriber Flow$Subscription
                                 ForkJoinPool TimeUnit)
           (java.util.concurrent.locks Condition ReentrantLock)
           (java.util.function BiConsumer BiPredicate Consumer)))

;; `ending` is nil, :complete, :cancelled or an exception. At most one task delivers at a time.
(defclass ^:final Buffer [^Flow$Subscriber subscriber ^Executor executor ^BiConsumer handler ^long capacity
                          ^ArrayDeque items ^ReentrantLock lock ^Condition room ^:volatile-mutable ^long demand
                          ^:volatile-mutable ending ^:unsynchronized-mutable ^boolean greeted
                          ^:unsynchronized-mutable ^boolean delivering]
  Flow$Subscription
  (new [_ ^Flow$Subscriber subscriber ^Executor executor ^BiConsumer handler ^long capacity]
    (set! items (ArrayDeque.))
    (set! lock (ReentrantLock.))
    (set! room (.newCondition lock)))

  ;; The next call of the subscriber, or nil. `delivering` stays set after the last.
  (^:private nextSignal [this]
    (with-lock lock
      (cond (not greeted) (do (set! greeted true) #(.onSubscribe subscriber this))
            (identical? ending :cancelled) nil
            (instance? Throwable ending) (let [failure ending] (set! ending :cancelled) #(.onError subscriber failure))
            (and (pos? demand) (not (.isEmpty items)))
            (let [item (.poll items)]
              (set! demand (dec demand))
              (.signalAll room)
              #(try (.onNext subscriber item)
                    (catch Throwable failure (some-> handler (.accept subscriber failure)) (throw failure))))
            (and ending (.isEmpty items)) (do (set! ending :cancelled) #(.onComplete subscriber))
            :else (do (set! delivering false) nil))))
  (^:private ^void deliver [this]
    (when (with-lock lock (and (not delivering) (set! delivering true)))
      (.execute executor #(when-let [signal (.nextSignal this)]
                            (try (signal) (catch Throwable failure (.end this failure)))
                            (recur)))))
  (^:private ^void end [this outcome]
    (with-lock lock
      (when (or (nil? ending) (identical? ending :complete)) (set! ending outcome))
      (.signalAll room))
    (.deliver this))
  ;; Gives the count of waiting items, or nil if there was no room in time.
  (^:private offer [this item ^long deadline]
    (let [lag (uninterruptibly
                #(with-lock lock
                   (when (await-until room (time-left deadline) (or ending (< (.size items) capacity)))
                     (when-not ending (.add items item))
                     (.size items))))]
      (.deliver this)
      lag))
  (^:private ^long lag [_] (with-lock lock (.size items)))

  (request [this n]
    (if (pos? n)
      (do (with-lock lock (set! demand (+ demand (min n (- Long/MAX_VALUE demand)))))
          (.deliver this))
      (.end this (IllegalArgumentException. "non-positive subscription request"))))
  (cancel [this] (.end this :cancelled)))

(defn- consuming [^Consumer consumer ^CompletableFuture status]
  (reify Flow$Subscriber
    (onSubscribe [_ subscription]
      (.whenComplete status (fn [_ _] (.cancel ^Flow$Subscription subscription)))
      (.request ^Flow$Subscription subscription Long/MAX_VALUE))
    (onNext [_ item] (.accept consumer item))
    (onError [_ failure] (.completeExceptionally status failure))
    (onComplete [_] (.complete status nil))))

;; `order` is held while an item goes to the buffers, so that all subscribers see the same order.
(defclass java.util.concurrent.SubmissionPublisher [^Executor executor ^int capacity ^BiConsumer handler order
                                                    ^:volatile-mutable buffers ^:volatile-mutable ending]
  Flow$Publisher java.lang.AutoCloseable
  (new [_] (this/new (ForkJoinPool/commonPool) 256 nil))
  (new [_ ^Executor executor ^int capacity] (this/new executor capacity nil))
  (new [_ ^Executor executor ^int capacity ^BiConsumer handler]
    (Objects/requireNonNull executor)
    (when-not (pos? capacity) (throw (IllegalArgumentException. "capacity must be positive")))
    (set! capacity (int (Long/highestOneBit (dec (* 2 (min capacity 0x40000000))))))
    (set! order (Object.)))

  (^:private live [this] (locking this (set! buffers (filterv #(nil? (.-ending ^Buffer %)) buffers))))
  (^:private ^Buffer bufferOf [this subscriber]
    (Objects/requireNonNull subscriber)
    (some #(when (.equals ^Object subscriber (.-subscriber ^Buffer %)) %) (.live this)))
  (subscribe [this subscriber]
    (locking this
      (if-let [^Buffer earlier (.bufferOf this subscriber)]
        (.end earlier (IllegalStateException. "Duplicate subscribe"))
        (let [buffer (Buffer. subscriber executor handler capacity)]
          (set! buffers (conj buffers buffer))
          (if ending (.end buffer ending) (.deliver buffer))))))
  (^CompletableFuture consume [this ^Consumer consumer]
    (let [status (CompletableFuture.)]
      (.subscribe this (consuming (Objects/requireNonNull consumer) status))
      status))

  (^int submit [this item] (.offer this item forever TimeUnit/NANOSECONDS nil))
  (^int offer [this item ^BiPredicate retry?] (.offer this item 0 TimeUnit/NANOSECONDS retry?))
  (^int offer [this item ^long amount ^TimeUnit unit ^BiPredicate retry?]
    (Objects/requireNonNull item)
    (when ending (throw (IllegalStateException. "Closed")))
    (let [deadline (deadline-after (patience amount unit))
          lags (locking order
                 (mapv (fn [^Buffer buffer]
                         (or (.offer buffer item deadline)
                             (when (some-> retry? (.test (.-subscriber buffer) item)) (.offer buffer item deadline))))
                       (.live this)))
          drops (count (filter nil? lags))]
      (if (pos? drops) (- drops) (reduce max 0 lags))))

  (^:private ^void end [this outcome]
    (locking this
      (when-not ending
        (set! ending outcome)
        (run! #(.end ^Buffer % outcome) (.live this)))))
  (close [this] (.end this :complete))
  (^void closeExceptionally [this ^Throwable failure] (.end this (Objects/requireNonNull failure)))
  (^boolean isClosed [_] (some? ending))
  (^Throwable getClosedException [_] (when (instance? Throwable ending) ending))
  (^Executor getExecutor [_] executor)
  (^int getMaxBufferCapacity [_] capacity)
  (^List getSubscribers [this] (ArrayList. ^List (mapv #(.-subscriber ^Buffer %) (.live this))))
  (^int getNumberOfSubscribers [this] (count (.live this)))
  (^boolean hasSubscribers [this] (pos? (.getNumberOfSubscribers this)))
  (^boolean isSubscribed [this ^Flow$Subscriber subscriber] (some? (.bufferOf this subscriber)))
  (^int estimateMaximumLag [this] (reduce max 0 (map #(.lag ^Buffer %) (.live this))))
  (^long estimateMinimumDemand [this]
    (or (first (sort (map (fn [^Buffer buffer] (- (.-demand buffer) (.lag buffer))) (.live this)))) 0)))
