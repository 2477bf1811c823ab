;; Filling, joining, transforming and reducing channels.
(in-ns 'clojure.core.async)

(defn pipe
  "Moves the items of from to the channel to, until either closes, and returns to. When from closes so does to, unless
  close? is false."
  ([from to] (pipe from to true))
  ([from to close?]
   (go-loop []
     (if-some [item (<! from)]
       (when (>! to item) (recur))
       (when close? (close! to))))
   to))

;;; From collections

(defmacro ^:private put-each [put ch coll close?]
  `(loop [items# (seq ~coll)]
     (cond (and items# (~put ~ch (first items#))) (recur (next items#))
           ~close? (close! ~ch))))

(defn onto-chan!
  "Puts the items of coll on ch in a go block, and then closes ch unless close? is false. Returns a channel that closes
  when it is done."
  ([ch coll] (onto-chan! ch coll true))
  ([ch coll close?] (go (put-each >! ch coll close?))))

(defn onto-chan!!
  "Like onto-chan!, on a thread, for a coll that may block."
  ([ch coll] (onto-chan!! ch coll true))
  ([ch coll close?] (thread (put-each >!! ch coll close?))))

(defn- chan-filled-by [fill coll]
  (let [most-buffered 100
        size (min most-buffered (bounded-count most-buffered coll))]
    (if (zero? size)
      (doto (chan) close!)
      (doto (chan size) (fill coll)))))

(defn to-chan!
  "A channel that gives the items of coll, and then closes."
  [coll]
  (chan-filled-by onto-chan! coll))

(defn to-chan!!
  "Like to-chan!, for a coll that may block."
  [coll]
  (chan-filled-by onto-chan!! coll))

;;; Pipelines

(defmacro ^:private work-on-jobs [take jobs start order]
  `(loop []
     (if-some [[item# ticket#] (~take ~jobs)]
       (do (put! ticket# (~start item#)) (recur))
       (close! ~order))))

(defn- run-pipeline
  "For each item, one of n workers calls start, which returns a channel of its results. That goes on the item's
  ticket, and the tickets wait in the order of the items."
  [n to start from close? on-threads?]
  (assert (pos? n))
  (let [jobs (chan n)
        order (chan n)]
    (dotimes [_ n]
      (if on-threads?
        (thread (work-on-jobs <!! jobs start order))
        (go (work-on-jobs <! jobs start order))))
    (go-loop []
      (if-some [item (<! from)]
        (let [ticket (chan 1)]
          (>! jobs [item ticket])
          (>! order ticket)
          (recur))
        (close! jobs)))
    (go-loop []
      (if-some [ticket (<! order)]
        (let [results (<! ticket)]
          (loop []
            (when-some [result (<! results)]
              (when (>! to result) (recur))))
          (recur))
        (when close? (close! to))))))

(defn- transducing-one [xf ex-handler]
  (fn [item] (doto (chan 1 xf ex-handler) (offer! item) close!)))

(defn pipeline
  "Passes each item of from through the transducer xf on its own, up to n at a time, and puts the results on to in the
  order of the items. When from closes so does to, unless close? is false. ex-handler is as for chan."
  ([n to xf from] (pipeline n to xf from true nil))
  ([n to xf from close?] (pipeline n to xf from close? nil))
  ([n to xf from close? ex-handler]
   ;; Go blocks pass on a quick item without waking a thread, and get a thread each once items are slow.
   (run-pipeline n to (transducing-one xf ex-handler) from close? (not (dispatch/may-block-in-go?)))))

(defn pipeline-blocking
  "Like pipeline, for a transducer that blocks."
  ([n to xf from] (pipeline-blocking n to xf from true nil))
  ([n to xf from close?] (pipeline-blocking n to xf from close? nil))
  ([n to xf from close? ex-handler] (run-pipeline n to (transducing-one xf ex-handler) from close? true)))

(defn pipeline-async
  "Like pipeline, but calls af with each item and a channel. It should return at once, and see to it that the results
  are put on that channel, which is then closed."
  ([n to af from] (pipeline-async n to af from true))
  ([n to af from close?] (run-pipeline n to (fn [item] (doto (chan 1) (->> (af item)))) from close? false)))

;;; Reducing

(defn reduce
  "A channel that gets the result of folding the items of ch with f from init, once ch has closed."
  [f init ch]
  (go-loop [result init]
    (if-some [item (<! ch)]
      (let [result (f result item)]
        (if (reduced? result) @result (recur result)))
      result)))

(defn transduce
  "Like reduce, with the function (xform f), which also completes the result."
  [xform f init ch]
  (let [step (xform f)]
    (go (step (<! (reduce step init ch))))))

(defn into
  "A channel that gets coll with the items of ch conjoined, once ch has closed."
  [coll ch]
  (reduce conj coll ch))

;;; New channels from old. Each takes the buffer of its result as chan does, and closes that after the last item.

(defmacro ^:private producing
  "Binds out to a new channel and returns that. A go block evaluates body and then closes it."
  [[out buf-or-n] & body]
  `(let [~out (chan ~buf-or-n)]
     (go ~@body (close! ~out))
     ~out))

(defn take
  "A channel of the first n items of ch."
  ([n ch] (take n ch nil))
  ([n ch buf-or-n]
   (producing [out buf-or-n]
     (loop [taken 0]
       (when-some [item (when (< taken n) (<! ch))]
         (>! out item)
         (recur (inc taken)))))))

(defn merge
  "A channel of the items of all of chs, as they come."
  ([chs] (merge chs nil))
  ([chs buf-or-n]
   (producing [out buf-or-n]
     (loop [open (vec chs)]
       (when (pos? (count open))
         (let [[item source] (alts! open)]
           (if (nil? item)
             (recur (filterv #(not= source %) open))
             (do (>! out item) (recur open)))))))))

(defn- take-from-all
  "Starts a take from each port. Returns a channel that gets a vector of their results."
  [ports]
  (let [all (chan 1)
        results (object-array (count ports))
        missing (atom (count ports))]
    (dotimes [i (count ports)]
      (take! (nth ports i) (fn [item]
                             (aset results i item)
                             (when (zero? (swap! missing dec)) (put! all (vec results))))))
    all))

(defn map
  "A channel of the results of calling f with one item from each of chs, until one of them closes."
  ([f chs] (map f chs nil))
  ([f chs buf-or-n]
   (let [sources (vec chs)]
     (if (empty? sources)
       (doto (chan buf-or-n) close!)
       (producing [out buf-or-n]
         (loop []
           (let [items (<! (take-from-all sources))]
             (when (every? some? items)
               (>! out (apply f items))
               (recur)))))))))

(defn split
  "A vector of two channels: of the items of ch that satisfy p, and of the others."
  ([p ch] (split p ch nil nil))
  ([p ch t-buf-or-n f-buf-or-n]
   (let [matching (chan t-buf-or-n)
         others (chan f-buf-or-n)]
     (go-loop []
       (if-some [item (<! ch)]
         (when (>! (if (p item) matching others) item) (recur))
         (run! close! [matching others])))
     [matching others])))
