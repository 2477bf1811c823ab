;; The functions that transducers, and names with a !, have replaced.
(in-ns 'clojure.core.async)

(defn onto-chan
  "The old name of onto-chan!."
  {:deprecated "1.2"}
  ([ch coll] (onto-chan! ch coll))
  ([ch coll close?] (onto-chan! ch coll close?)))

(defn to-chan
  "The old name of to-chan!."
  {:deprecated "1.2"}
  [coll]
  (to-chan! coll))

(defn- channel-view
  "A port that closes with ch. Its operations are the functions take and put, of a handler and of an item and one."
  [ch take put]
  (reify
    impl/Channel
    (close! [_] (impl/close! ch))
    (closed? [_] (impl/closed? ch))
    impl/ReadPort
    (take! [_ handler] (take handler))
    impl/WritePort
    (put! [_ item handler] (put item handler))))

(defn- converting-handler [^java.util.concurrent.locks.Lock handler convert]
  (reify
    java.util.concurrent.locks.Lock
    (lock [_] (.lock handler))
    (unlock [_] (.unlock handler))
    impl/Handler
    (active? [_] (impl/active? handler))
    (blockable? [_] (impl/blockable? handler))
    (lock-id [_] (impl/lock-id handler))
    (commit [_] (comp (impl/commit handler) convert))))

(defn map<
  "A view of ch whose takes give f of each item."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  [f ch]
  (let [convert #(some-> % f)]
    (channel-view ch
                  #(when-let [box (impl/take! ch (converting-handler % convert))] (channels/box (convert @box)))
                  #(impl/put! ch %1 %2))))

(defn map>
  "A view of ch that puts f of each item."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  [f ch]
  (channel-view ch #(impl/take! ch %) #(impl/put! ch (f %1) %2)))

(defn filter>
  "A view of ch that puts only the items that satisfy p."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  [p ch]
  (channel-view ch #(impl/take! ch %) #(if (p %1) (impl/put! ch %1 %2) (channels/box (not (impl/closed? ch))))))

(defn remove>
  "A view of ch that puts only the items that do not satisfy p."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  [p ch]
  (filter> (complement p) ch))

(defn- pipe-results
  "Puts the items of (f item) on out for each item of in, until in closes or, if so asked, out does."
  [f in out stops-with-out?]
  (go-loop []
    (if-some [item (<! in)]
      (do (doseq [result (f item)] (>! out result))
          (when-not (and stops-with-out? (impl/closed? out)) (recur)))
      (close! out)))
  out)

(defn filter<
  "A channel of the items of ch that satisfy p."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  ([p ch] (filter< p ch nil))
  ([p ch buf-or-n] (pipe-results #(when (p %) [%]) ch (chan buf-or-n) false)))

(defn remove<
  "A channel of the items of ch that do not satisfy p."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  ([p ch] (remove< p ch nil))
  ([p ch buf-or-n] (filter< (complement p) ch buf-or-n)))

(defn mapcat<
  "A channel of the items of the collections that f gives for the items of in."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  ([f in] (mapcat< f in nil))
  ([f in buf-or-n] (pipe-results f in (chan buf-or-n) true)))

(defn mapcat>
  "A channel for each of whose items those of the collection that f gives are put on out."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  ([f out] (mapcat> f out nil))
  ([f out buf-or-n]
   (let [in (chan buf-or-n)]
     (pipe-results f in out true)
     in)))

(defn- transduced
  "A channel of the items of ch after xform, which gives at most one for each, and one at the end."
  [xform ch buf-or-n]
  (let [step (xform (fn ([result] result) ([_ result] result)))]
    (producing [out buf-or-n]
      (loop []
        (let [item (<! ch)]
          (when-some [result (if (nil? item) (step nil) (step nil item))]
            (>! out result))
          (when (some? item) (recur)))))))

(defn unique
  "A channel of the items of ch, without those that equal the one before."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  ([ch] (unique ch nil))
  ([ch buf-or-n] (transduced (dedupe) ch buf-or-n)))

(defn partition
  "A channel of vectors of n items of ch. The last may be shorter."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  ([n ch] (partition n ch nil))
  ([n ch buf-or-n] (transduced (partition-all n) ch buf-or-n)))

(defn partition-by
  "A channel of vectors of the runs of items of ch for which f gives equal results."
  {:deprecated "0.1.319.0-6b1aca-alpha"}
  ([f ch] (partition-by f ch nil))
  ([f ch buf-or-n] (transduced (core/partition-by f) ch buf-or-n)))
