(ns java.net.http.body-publishers
  "The bodies of requests. The client reads those of Kiln's own publishers directly, and subscribes to any other."
  (:require [java.net.http.options :refer [refuse]]
            [java.nio.file.path]
            [kiln.class :refer [defclass]])
  (:import (java.io FileInputStream FileNotFoundException IOException InputStream UncheckedIOException)
           (java.net.http HttpRequest$BodyPublisher)
           (java.nio ByteBuffer)
           (java.nio.charset Charset StandardCharsets)
           (java.nio.file Path)
           (java.util Objects)
           (java.util.concurrent Flow$Publisher Flow$Subscriber Flow$Subscription LinkedBlockingQueue)
           (java.util.function Supplier)))

(def ^:const piece-size 16384)

(defn bytes-of
  "Takes what remains in a buffer."
  ^bytes [^ByteBuffer buffer]
  (let [content (byte-array (.remaining buffer))]
    (.get buffer content)
    content))

(defn added-demand
  "Demand stops at the largest long, which means no limit."
  ^long [^long demand ^long more]
  (+ demand (min more (- Long/MAX_VALUE demand))))

(defn bad-demand ^Throwable [^long amount]
  (IllegalArgumentException. (str "non-positive subscription request: " amount)))

;; A source is a function that gives the next item, or nil at the end, and one that lets go of what it holds.
(defrecord Source [pull close])

;; `run` is given the task of delivering whenever there is demand and none is under way. The monitor guards the fields.
(defclass ^:final PullingSubscription
  [^Source source ^Flow$Subscriber subscriber run ^:unsynchronized-mutable ^long demand
   ^:unsynchronized-mutable ^boolean delivering ^:volatile-mutable ^boolean ended ^:volatile-mutable failure
   ^:unsynchronized-mutable upcoming]
  Flow$Subscription
  (new [_ ^Source source ^Flow$Subscriber subscriber run] (set! delivering true))
  (request [this amount]
    (if (pos? amount) (.after this #(set! demand (added-demand demand amount))) (.fail this (bad-demand amount))))
  (cancel [this] (.end this))

  ;; Call this once, and the rest at any time.
  (^void start [this]
    (run #(do (.signal this (fn [] (.onSubscribe subscriber this))) (.deliver this))))
  (^void fail [this ^Throwable cause] (.after this #(set! failure (or failure cause))))

  (^:private ^void after [this change]
    (when (locking this (change) (when-not delivering (set! delivering true)))
      (run #(.deliver this))))
  (^:private end [this]
    (when (locking this (when-not ended (set! ended true)))
      ((:close source))
      true))
  (^:private signal [this action]
    (try (action) (catch Throwable thrown (set! failure thrown) nil)))
  ;; It pulls one item ahead, since the end is signalled without demand.
  (^:private ^void deliver [this]
    (loop []
      (when-not (or ended failure upcoming) (set! upcoming (.signal this (:pull source))))
      (cond (or ended failure (nil? upcoming))
            (when (.end this) (if failure (.onError subscriber failure) (.onComplete subscriber)))

            (locking this (set! delivering (boolean (or failure (pos? demand)))))
            (let [item upcoming]
              (when-not failure
                (locking this (set! demand (dec demand)))
                (set! upcoming nil)
                (.signal this #(.onNext subscriber item)))
              (recur))))))

;; `open` makes a source, anew for each subscriber and for each time that a request is sent.
(defclass ^:final SourcePublisher [^long length open]
  HttpRequest$BodyPublisher
  (contentLength [_] length)
  (subscribe [_ subscriber]
    (let [^Flow$Subscriber subscriber (Objects/requireNonNull subscriber)
          source (try (open) (catch Exception failure (->Source #(throw failure) (fn []))))]
      ;; A subscriber may keep or change its buffers, so it gets copies.
      (.start (PullingSubscription. (update source :pull (fn [pull] #(some-> (pull) bytes-of ByteBuffer/wrap)))
                                    subscriber #(%))))))

(defn- subscribed-source [^Flow$Publisher publisher]
  (let [signals (LinkedBlockingQueue.), subscription (atom nil), closed? (atom false)]
    (.subscribe publisher
                (reify Flow$Subscriber
                  (onSubscribe [_ given]
                    (if (and (compare-and-set! subscription nil given) (not @closed?))
                      (.add signals :subscribed)
                      (.cancel ^Flow$Subscription given)))
                  (onNext [_ buffer] (.add signals buffer))
                  (onError [_ failure] (reset! closed? true) (.add signals failure))
                  (onComplete [_] (reset! closed? true) (.add signals :end))))
    (->Source (fn []
                (when (and @subscription (.isEmpty signals)) (.request ^Flow$Subscription @subscription 1))
                (let [signal (.take signals)]
                  (cond (instance? Throwable signal) (throw signal)
                        (= signal :subscribed) (recur)
                        (not= signal :end) signal)))
              (fn []
                (when (compare-and-set! closed? false true)
                  (.add signals (IOException. "subscription cancelled"))
                  (some-> ^Flow$Subscription @subscription .cancel))))))

(defn open-source ^Source [publisher]
  (if (instance? SourcePublisher publisher) ((.-open ^SourcePublisher publisher)) (subscribed-source publisher)))

(defn- stream-source [^InputStream in]
  (when-not in (throw (IOException. "streamSupplier returned null")))
  (->Source (fn []
              (let [piece (byte-array piece-size)
                    size (try (.read in piece) (catch IOException failure (throw (UncheckedIOException. failure))))]
                (when-not (neg? size) (ByteBuffer/wrap piece 0 size))))
            #(.close in)))

(defn- array-publisher [^bytes content ^long offset ^long length]
  (SourcePublisher. length
                    (fn []
                      (let [sent (volatile! 0)]
                        (->Source #(let [start (long @sent), size (min (* 16 piece-size) (- length start))]
                                     (when (pos? size)
                                       (vreset! sent (+ start size))
                                       (ByteBuffer/wrap content (int (+ offset start)) (int size))))
                                  (fn []))))))

(defn- chained-source [publishers]
  (let [waiting (volatile! (seq publishers)), current (volatile! nil)
        close #(when-let [source @current] ((:close source)))]
    (->Source (fn []
                (or (when-let [source @current] ((:pull source)))
                    (when-let [[publisher & later] @waiting]
                      (close)
                      (vreset! waiting later)
                      (vreset! current (open-source publisher))
                      (recur))))
              close)))

(defn- wrapped [^Flow$Publisher publisher ^long length]
  (Objects/requireNonNull publisher)
  (reify HttpRequest$BodyPublisher
    (contentLength [_] length)
    (subscribe [_ subscriber] (.subscribe publisher subscriber))))

(defclass java.net.http.HttpRequest$BodyPublishers []
  (^:private new [_])
  (^:static ^HttpRequest$BodyPublisher noBody [] (array-publisher nil 0 0))
  (^:static ^HttpRequest$BodyPublisher ofString [^String body]
    (HttpRequest$BodyPublishers/ofString body StandardCharsets/UTF_8))
  (^:static ^HttpRequest$BodyPublisher ofString [^String body ^Charset charset]
    (HttpRequest$BodyPublishers/ofByteArray (.getBytes body charset)))
  (^:static ^HttpRequest$BodyPublisher ofByteArray [^bytes content] (array-publisher content 0 (alength content)))
  (^:static ^HttpRequest$BodyPublisher ofByteArray [^bytes content ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength content))
    (array-publisher content offset length))
  (^:static ^HttpRequest$BodyPublisher ofByteArrays [^Iterable arrays]
    (Objects/requireNonNull arrays)
    (SourcePublisher. -1 (fn []
                           (let [each (.iterator arrays)]
                             (->Source #(when (.hasNext each) (ByteBuffer/wrap ^bytes (.next each))) (fn []))))))
  (^:static ^HttpRequest$BodyPublisher ofInputStream [^Supplier supplier]
    (Objects/requireNonNull supplier)
    (SourcePublisher. -1 #(stream-source (.get supplier))))
  (^:static ^HttpRequest$BodyPublisher ofFile [^Path path]
    (let [file (.toFile path)]
      (when-not (.exists file) (throw (FileNotFoundException. (str path " not found"))))
      (SourcePublisher. (.length file) #(stream-source (FileInputStream. file)))))
  (^:static ^HttpRequest$BodyPublisher fromPublisher [^Flow$Publisher publisher] (wrapped publisher -1))
  (^:static ^HttpRequest$BodyPublisher fromPublisher [^Flow$Publisher publisher ^long length]
    (when-not (pos? length) (refuse "non-positive contentLength: " length))
    (wrapped publisher length))
  (^:static ^HttpRequest$BodyPublisher concat [^HttpRequest$BodyPublisher/1 given]
    (let [publishers (mapv #(Objects/requireNonNull %) (Objects/requireNonNull given))
          lengths (map #(.contentLength ^HttpRequest$BodyPublisher %) publishers)
          total (reduce +' lengths)]
      (if (== 1 (count publishers))
        (first publishers)
        (SourcePublisher. (if (or (some neg? lengths) (> total Long/MAX_VALUE)) -1 (long total))
                          #(chained-source publishers))))))
