(ns java.net.http.body-subscribers
  "What takes the bodies of responses. Each is a Flow subscriber, and the common ones can also read the connection's
  stream directly, which takes no second thread."
  (:require [java.net.http.body-publishers :refer [added-demand bad-demand bytes-of]]
            [java.net.http.options :refer [refuse]]
            [java.nio.charset.charset]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayOutputStream IOException InputStream OutputStream)
           (java.net.http HttpResponse$BodySubscriber)
           (java.nio ByteBuffer CharBuffer)
           (java.nio.charset Charset CodingErrorAction)
           (java.util Collections Objects)
           (java.util.concurrent CompletableFuture Flow$Publisher Flow$Subscriber Flow$Subscription
                                 LinkedBlockingQueue)))

(defn- size-of ^long [buffers] (reduce (fn [sum ^ByteBuffer buffer] (+ sum (.remaining buffer))) 0 buffers))

;; `direct` is a function from the body's stream to the body, and `flowing` a delay of the equivalent subscriber.
(defclass ^:final DirectSubscriber [direct flowing ^:volatile-mutable ^CompletableFuture read-directly]
  HttpResponse$BodySubscriber
  (new [_ direct flowing])
  (getBody [_] (or read-directly (.getBody ^HttpResponse$BodySubscriber @flowing)))
  (onSubscribe [_ subscription] (.onSubscribe ^Flow$Subscriber @flowing subscription))
  (onNext [_ buffers] (.onNext ^Flow$Subscriber @flowing buffers))
  (onError [_ failure] (.onError ^Flow$Subscriber @flowing failure))
  (onComplete [_] (.onComplete ^Flow$Subscriber @flowing)))

(defn direct-reader
  "The function from a body's stream to what the subscriber would give, or nil if it must get its signals."
  [subscriber]
  (when (instance? DirectSubscriber subscriber)
    (let [^DirectSubscriber own subscriber, direct (.-direct own)]
      (when (and direct (not (realized? (.-flowing own))))
        (fn [in]
          (let [body (CompletableFuture.)]
            (set! (.-read-directly own) body)
            (try (let [result (direct in)] (.complete body result) result)
                 (catch Throwable failure (.completeExceptionally body failure) (throw failure)))))))))

(defn- accept-first!
  "Keeps a subscriber's first subscription in the atom `held`, and cancels any later one."
  [held ^Flow$Subscription subscription]
  (or (compare-and-set! held nil (Objects/requireNonNull subscription)) (.cancel subscription)))

(defn- settle! [^CompletableFuture body finish]
  (try (.complete body (finish))
       (catch Throwable failure (.completeExceptionally body failure))))

(defn sink
  "A subscriber that calls `open`, writes the body to the stream that it gives, and closes that. `finish` makes the
  result from the stream."
  [open finish]
  (let [body (CompletableFuture.), held (atom nil), out (volatile! nil)
        fail (fn [failure]
               (try (some-> ^OutputStream @out .close) (catch IOException _))
               (.completeExceptionally body failure))
        step (fn [action]
               (try (action)
                    (.request ^Flow$Subscription @held 1)
                    (catch Exception failure (.cancel ^Flow$Subscription @held) (fail failure))))]
    (reify HttpResponse$BodySubscriber
      (getBody [_] body)
      (onSubscribe [_ subscription] (when (accept-first! held subscription) (step #(vreset! out (open)))))
      (onNext [_ buffers] (step #(doseq [buffer buffers] (.write ^OutputStream @out (bytes-of buffer)))))
      (onError [_ failure] (fail (Objects/requireNonNull failure)))
      (onComplete [_]
        (when-not (.isDone body)
          (settle! body #(let [^OutputStream stream (or @out (open))] (.close stream) (finish stream))))))))

;; Hands each piece to a function.
(defclass ^:final PieceOutput [take-piece]
  :extends OutputStream
  (^void write [_ ^int one] (take-piece (byte-array [(unchecked-byte one)])))
  (^void write [_ ^bytes piece] (take-piece piece)))

(defn consuming [take-piece finish] (sink #(PieceOutput. take-piece) (fn [_] (finish))))

(defn of-bytes [finish]
  (DirectSubscriber. #(finish (.readAllBytes ^InputStream %))
                     (delay (sink #(ByteArrayOutputStream.) #(finish (.toByteArray ^ByteArrayOutputStream %))))))

(defn replacing [value]
  (DirectSubscriber. (fn [^InputStream in] (let [piece (byte-array 4096)] (while (<= 0 (.read in piece)))) value)
                     (delay (consuming identity (constantly value)))))

;; `signals` holds lists of buffers, and last of all :end or a Throwable.
(defclass ^:final SubscribingInput
  [^LinkedBlockingQueue signals held ^:unsynchronized-mutable buffers ^:volatile-mutable outcome]
  :extends InputStream
  HttpResponse$BodySubscriber
  (new [_] (set! signals (LinkedBlockingQueue.)) (set! held (atom nil)))
  (getBody [this] (CompletableFuture/completedFuture this))
  (onSubscribe [_ subscription]
    (when (accept-first! held subscription)
      (if outcome (.cancel ^Flow$Subscription subscription) (.request ^Flow$Subscription subscription 1))))
  (onNext [_ given] (.add signals given))
  (onError [_ failure] (.add signals failure))
  (onComplete [_] (.add signals :end))

  (^int read [this] (if-let [buffer (.current this)] (bit-and 255 (.get buffer)) -1))
  (^int read [this ^bytes target ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength target))
    (if-let [buffer (when (pos? length) (.current this))]
      (let [size (min length (.remaining buffer))]
        (.get buffer target offset (int size))
        size)
      (if (zero? length) 0 -1)))
  (^int available [_] (if outcome 0 (size-of buffers)))
  (^void close [_]
    (set! outcome :closed)
    (.add signals :closed)
    (some-> ^Flow$Subscription @held .cancel))

  (^:private ^ByteBuffer current [_]
    (loop []
      (cond (= outcome :end) nil
            outcome (throw (IOException. "closed" ^Throwable (when-not (= outcome :closed) outcome)))
            (set! buffers (seq (drop-while #(not (.hasRemaining ^ByteBuffer %)) buffers))) (first buffers)
            :else (let [signal (try (.take signals)
                                    (catch InterruptedException failure
                                      (.interrupt (Thread/currentThread))
                                      (throw (IOException. failure))))]
                    (if (instance? java.util.List signal)
                      (do (set! buffers signal) (.request ^Flow$Subscription @held 1))
                      (set! outcome signal))
                    (recur))))))

(defn of-stream [] (DirectSubscriber. identity (delay (SubscribingInput.))))

(defmacro ^:private relaying
  "A body subscriber with these methods, which passes the signals that they leave out to `target`."
  [target & methods]
  (let [target (with-meta target {:tag `Flow$Subscriber})]
    `(reify HttpResponse$BodySubscriber
       ~@methods
       ~@(remove #((set (map first methods)) (first %))
                 [`(~'onSubscribe [_# subscription#] (.onSubscribe ~target subscription#))
                  `(~'onNext [_# item#] (.onNext ~target item#))
                  `(~'onError [_# failure#] (.onError ~target failure#))
                  `(~'onComplete [_#] (.onComplete ~target))]))))

(defn mapping [^HttpResponse$BodySubscriber upstream finish]
  (Objects/requireNonNull upstream)
  (DirectSubscriber. (when-let [direct (direct-reader upstream)] (comp finish direct))
                     (delay (relaying upstream (getBody [_] (.thenApply (.getBody upstream) #(finish %)))))))

(defn adapting
  "Passes the body to a plain subscriber. `finish` gives the result once that has completed."
  [^Flow$Subscriber target finish]
  (Objects/requireNonNull target)
  (let [body (CompletableFuture.), held (atom nil)
        fail (fn [failure] (try (.onError target failure) (finally (.completeExceptionally body failure))))]
    (reify HttpResponse$BodySubscriber
      (getBody [_] body)
      (onSubscribe [_ subscription] (when (accept-first! held subscription) (.onSubscribe target subscription)))
      (onNext [_ item]
        (try (.onNext target item)
             (catch Throwable failure (.cancel ^Flow$Subscription @held) (fail failure))))
      (onError [_ failure] (fail failure))
      (onComplete [_] (settle! body #(do (.onComplete target) (finish)))))))

(defn limiting [^HttpResponse$BodySubscriber target ^long capacity]
  (Objects/requireNonNull target "downstreamSubscriber")
  (when (neg? capacity) (refuse "capacity must not be negative: " capacity))
  (let [held (atom nil), room (volatile! capacity)]
    (relaying target
      (getBody [_] (.getBody target))
      (onSubscribe [_ subscription] (when (accept-first! held subscription) (.onSubscribe target subscription)))
      (onNext [_ buffers]
        (when-not (neg? @room)
          (if (neg? (vswap! room - (size-of buffers)))
            (do (.onError target (IOException. (str "body exceeds capacity: " capacity)))
                (.cancel ^Flow$Subscription @held))
            (.onNext target buffers))))
      (onError [_ failure] (when-not (neg? @room) (.onError target failure)))
      (onComplete [_] (when-not (neg? @room) (.onComplete target))))))

;; Stands between a publisher and a subscriber that wants its items cut otherwise. `recut` gives the items that a list
;; of buffers completes, and for nil those that are left. The monitor guards the fields, and no signal is sent under it.
(defclass ^:final Recutter
  [^HttpResponse$BodySubscriber target recut held ^:unsynchronized-mutable ready
   ^:unsynchronized-mutable ^long demand ^:unsynchronized-mutable ^boolean asked ^:unsynchronized-mutable outcome
   ^:unsynchronized-mutable ^boolean signalling]
  HttpResponse$BodySubscriber
  Flow$Subscription
  (new [_ ^HttpResponse$BodySubscriber target recut] (set! held (atom nil)))
  (getBody [_] (.getBody target))
  (onSubscribe [this subscription] (when (accept-first! held subscription) (.onSubscribe target this)))
  (onNext [this buffers]
    (let [items (recut buffers)] (.after this #(do (set! ready (doall (concat ready items))) (set! asked false)))))
  (onError [this failure] (.after this #(do (set! ready nil) (set! outcome (or outcome failure)))))
  (onComplete [this]
    (let [items (recut nil)]
      (.after this #(do (set! ready (doall (concat ready items))) (set! outcome (or outcome :complete))))))
  (request [this amount]
    (if (pos? amount)
      (.after this #(set! demand (added-demand demand amount)))
      (do (.cancel ^Flow$Subscription @held) (.onError this (bad-demand amount)))))
  (cancel [this]
    (locking this (set! outcome :over))
    (.cancel ^Flow$Subscription @held))

  (^:private nextSignal [_]
    (cond (= outcome :over) nil
          (seq ready) (when (pos? demand)
                        (let [item (first ready)]
                          (set! ready (rest ready))
                          (set! demand (dec demand))
                          #(.onNext target item)))
          outcome (let [last-signal outcome]
                    (set! outcome :over)
                    #(if (= last-signal :complete) (.onComplete target) (.onError target last-signal)))
          (and (pos? demand) (not asked)) (do (set! asked true) #(.request ^Flow$Subscription @held 1))))
  (^:private ^void after [this change]
    (when (locking this (change) (when-not signalling (set! signalling true)))
      (loop []
        (when-let [signal (locking this (or (.nextSignal this) (set! signalling false)))]
          (signal)
          (recur))))))

(defn buffering [target ^long size]
  (Objects/requireNonNull target)
  (when-not (pos? size) (refuse "must be greater than 0"))
  (let [gathered (ByteArrayOutputStream.)]
    (Recutter. target
               (fn [buffers]
                 (doseq [buffer buffers] (.writeBytes gathered (bytes-of buffer)))
                 (let [total (.size gathered), whole (if buffers (- total (rem total size)) total)]
                   (when (pos? whole)
                     (let [content (.toByteArray gathered)]
                       (doto gathered (.reset) (.write content (int whole) (int (- total whole))))
                       (mapv #(Collections/singletonList
                               (.slice (ByteBuffer/wrap content (int %) (int (min size (- whole %))))))
                             (range 0 whole size)))))))))

(defn decoding
  "A function from each list of buffers, and at last nil, to the text that is complete by then."
  [^Charset charset ^CodingErrorAction on-error]
  (let [decoder (doto (.newDecoder charset) (.onMalformedInput on-error) (.onUnmappableCharacter on-error))
        left (volatile! (ByteBuffer/allocate 0))]
    (fn [buffers]
      (let [parts (cons @left buffers)
            in (ByteBuffer/allocate (size-of parts))
            out (CharBuffer/allocate (+ 2 (* 2 (.capacity in))))]
        (doseq [^ByteBuffer part parts] (.put in part))
        (let [result (.decode decoder (.flip in) out (nil? buffers))]
          (when (.isError result) (.throwException result)))
        (vreset! left in)
        (str (.flip out))))))

(defn- line-end
  "The index and the length of the first separator from `start` on, or nil. Nil stands for LF, CR and CR LF."
  [^StringBuilder text start ^String separator last?]
  (if separator
    (let [i (.indexOf text separator (int start))] (when-not (neg? i) [i (.length separator)]))
    (loop [i (long start)]
      (when (< i (.length text))
        (case (.charAt text i)
          \newline [i 1]
          \return (if (< (inc i) (.length text)) [i (if (= \newline (.charAt text (inc i))) 2 1)] (when last? [i 1]))
          (recur (inc i)))))))

(defn by-lines [target charset separator]
  (when (= "" separator) (refuse "empty line separator"))
  (let [decode (decoding charset CodingErrorAction/REPLACE), text (StringBuilder.)]
    (Recutter. target
               (fn [buffers]
                 (let [searched (max 0 (- (.length text) (count (or separator "\r"))))]
                   (.append text ^String (decode buffers))
                   (loop [lines [], start 0]
                     (if-let [[end size] (line-end text (max start searched) separator (nil? buffers))]
                       (recur (conj lines (.substring text start end)) (long (+ end size)))
                       (do (.delete text 0 start)
                           (cond-> lines (and (nil? buffers) (pos? (.length text))) (conj (str text)))))))))))

(defn publishing
  "A subscriber whose result is a publisher of the body, for one subscriber."
  []
  (let [held (atom nil), body (CompletableFuture.), taken? (atom false)
        ;; It is complete once the subscriber has its subscription, so that the last signal cannot come before that.
        subscribed (CompletableFuture.)
        target (volatile! nil)
        publisher (reify Flow$Publisher
                    (subscribe [_ subscriber]
                      (let [^Flow$Subscriber subscriber (Objects/requireNonNull subscriber)]
                        (if (compare-and-set! taken? false true)
                          (do (vreset! target subscriber)
                              (.onSubscribe subscriber @held)
                              (.complete subscribed subscriber))
                          (doto subscriber
                            (.onSubscribe (reify Flow$Subscription (request [_ _amount]) (cancel [_])))
                            (.onError (IllegalStateException. "This publisher has already one subscriber")))))))]
    (reify HttpResponse$BodySubscriber
      (getBody [_] body)
      (onSubscribe [_ subscription] (when (accept-first! held subscription) (.complete body publisher)))
      (onNext [_ buffers] (.onNext ^Flow$Subscriber @target buffers))
      (onError [_ failure]
        (.completeExceptionally body failure)
        (.thenAccept subscribed #(.onError ^Flow$Subscriber % failure)))
      (onComplete [_] (.thenAccept subscribed #(.onComplete ^Flow$Subscriber %))))))
