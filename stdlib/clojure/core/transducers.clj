;; The transducers behind the sequence functions, and the ways to run a transducer.
(in-ns 'clojure.core)

(defmacro ^:private step-fn
  "A reducing function with this step, which leaves starting and finishing to rf."
  [rf params & body]
  `(fn ([] (~rf))
       ([result#] (~rf result#))
       (~params ~@body)))

(defn- volatile-value
  "The value of a volatile, without the dispatch of deref."
  [cell]
  (kiln.lang.Cells/getVolatile cell))

(defn- mapping [f]
  (fn [rf]
    (fn ([] (rf))
        ([result] (rf result))
        ([result item] (rf result (f item)))
        ([result item & items] (rf result (apply f item items))))))

(defn- mapping-indexed [f]
  (fn [rf]
    (let [index (volatile! -1)]
      (step-fn rf [result item] (rf result (f (vswap! index inc) item))))))

(defn- filtering [pred]
  (fn [rf]
    (step-fn rf [result item] (if (pred item) (rf result item) result))))

(defn- keeping [f]
  (fn [rf]
    (step-fn rf [result item] (if-some [kept (f item)] (rf result kept) result))))

(defn- taking [n]
  (fn [rf]
    (let [allowance (volatile! n)]
      (step-fn rf [result item]
        (let [before (volatile-value allowance)
              after (vreset! allowance (dec before))
              result (if (pos? before) (rf result item) result)]
          (if (pos? after) result (ensure-reduced result)))))))

(defn- taking-while [pred]
  (fn [rf]
    (step-fn rf [result item] (if (pred item) (rf result item) (reduced result)))))

(defn- taking-nth [n]
  (fn [rf]
    (let [index (volatile! -1)]
      (step-fn rf [result item]
        (if (zero? (rem (vswap! index inc) n)) (rf result item) result)))))

(defn- dropping [n]
  (fn [rf]
    (let [to-skip (volatile! n)]
      (step-fn rf [result item]
        (if (pos? (volatile-value to-skip))
          (do (vswap! to-skip dec) result)
          (rf result item))))))

(defn- dropping-while [pred]
  (fn [rf]
    (let [skipping? (volatile! true)]
      (step-fn rf [result item]
        (if (and (volatile-value skipping?) (vreset! skipping? (pred item)))
          result
          (rf result item))))))

(defn- interposing [separator]
  (fn [rf]
    (let [first? (volatile! true)]
      (step-fn rf [result item]
        (let [result (if (volatile-value first?) (do (vreset! first? false) result) (rf result separator))]
          (if (reduced? result) result (rf result item)))))))

(defn- skipping-seen [rf]
  (let [seen (transient #{})]
    (step-fn rf [result item]
      (if (== (count seen) (count (conj! seen item))) result (rf result item)))))

(defn- skipping-repeats [rf]
  (let [previous (volatile! ::nothing)]
    (step-fn rf [result item]
      (let [repeat? (= (volatile-value previous) item)]
        (vreset! previous item)
        (if repeat? result (rf result item))))))

(defn- finish-with-group
  "Completes rf, after passing it the unfinished group if there is one."
  [rf result group]
  (let [items (kiln.lang.Transducers/drain group)]
    (rf (if (zero? (count items)) result (unreduced (rf result items))))))

(defn- partitioning-all [n]
  (let [size (long n)]
    (fn [rf]
      (let [group (kiln.lang.Transducers/outputs)]
        (fn ([] (rf))
            ([result] (finish-with-group rf result group))
            ([result item]
             (if (== size (kiln.lang.Transducers/append group item))
               (rf result (kiln.lang.Transducers/drain group))
               result)))))))

(defn- partitioning-by [f]
  (fn [rf]
    (let [group (kiln.lang.Transducers/outputs)
          group-mark (volatile! ::nothing)]
      (fn ([] (rf))
          ([result] (finish-with-group rf result group))
          ([result item]
           (let [mark (f item)
                 joins? (or (identical? ::nothing (volatile-value group-mark)) (= mark (volatile-value group-mark)))
                 result (if joins? result (rf result (kiln.lang.Transducers/drain group)))]
             (vreset! group-mark mark)
             (when-not (reduced? result) (kiln.lang.Transducers/append group item))
             result))))))

(defn cat
  "A transducer that passes on the items of each of its inputs."
  [rf]
  ;; The inner reduce unwraps one `reduced`, so a second one carries the stop to the outer.
  (let [pass-on (fn [result item]
                  (let [result (rf result item)]
                    (if (reduced? result) (reduced result) result)))]
    (step-fn rf [result items] (reduce pass-on result items))))

(defn halt-when
  "A transducer that stops at the first input for which pred is truthy. The outcome is that input, or
  (retf completed-result input)."
  ([pred] (halt-when pred nil))
  ([pred retf]
   (fn [rf]
     (fn ([] (rf))
         ([result] (if (and (map? result) (contains? result ::halt)) (::halt result) (rf result)))
         ([result item]
          (if (pred item)
            (reduced {::halt (if retf (retf (rf result) item) item)})
            (rf result item)))))))

(defn completing
  "A reducing function that steps with f and finishes with cf, or with the result as it is."
  ([f] (completing f identity))
  ([f cf]
   (fn ([] (f))
       ([result] (cf result))
       ([result item] (f result item)))))

(defn transduce
  "Reduces coll with (xform f), from init or (f), and completes the result."
  ([xform f ^:kiln/walked-once coll] (transduce xform f (f) coll))
  ([xform f init ^:kiln/walked-once coll]
   (let [step (xform f)]
     (step (reduce step init coll)))))

(defn- transforming-iterator
  "Source is an iterator, or a vector of several."
  [xform source]
  (let [outputs (kiln.lang.Transducers/outputs)]
    (kiln.lang.Transducers/iterator source outputs (xform outputs))))

(defn- transformed-seq [xform source]
  (or (iterator-seq (transforming-iterator xform source)) ()))

(defn sequence
  "Coll as a sequence, empty rather than nil. With xform, a lazy sequence of the transformed items;
  the items of several collections are passed to it together."
  ([coll] (if (seq? coll) coll (or (seq coll) ())))
  ([xform coll] (transformed-seq xform (clojure.lang.RT/iter coll)))
  ([xform coll & colls] (transformed-seq xform (mapv #(clojure.lang.RT/iter %) (cons coll colls)))))

(deftype Eduction [xform coll]
  clojure.lang.Sequential
  Iterable
  (iterator [_] (transforming-iterator xform (clojure.lang.RT/iter coll)))
  clojure.lang.IReduceInit
  (reduce [_ f init] (transduce xform (completing f) init coll)))

(defn eduction
  "Takes transducers and then a collection. Gives a view that applies them afresh each time it is
  reduced or iterated."
  {:arglists '([xform* coll])}
  ([] (eduction nil))
  ([coll] (->Eduction identity coll))
  ([xform coll] (->Eduction xform coll))
  ([xform1 xform2 coll] (->Eduction (comp xform1 xform2) coll))
  ([xform1 xform2 xform3 & more]
   (->Eduction (apply comp xform1 xform2 xform3 (butlast more)) (last more))))

(defn iteration
  "A seqable and reducible of (vf result) for each result of step, which is called on initk and then
  on (kf result). It ends when somef fails for a result or the next key is nil."
  [step & {:keys [somef vf kf initk] :or {somef some?, vf identity, kf identity}}]
  (letfn [(pages [page]
            (when (somef page)
              (cons (vf page) (when-some [k (kf page)] (lazy-seq (pages (step k)))))))]
    (reify
      clojure.lang.Seqable
      (seq [_] (pages (step initk)))
      clojure.lang.IReduceInit
      (reduce [_ f init]
        (loop [result init, page (step initk)]
          (if (somef page)
            (let [result (f result (vf page))]
              (if (reduced? result)
                @result
                (if-some [k (kf page)] (recur result (step k)) result)))
            result))))))
