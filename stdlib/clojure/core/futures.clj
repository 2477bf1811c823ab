;; Work on other threads: futures, promises, parallel sequences and taps.
(in-ns 'clojure.core)

(defn future-call
  "Calls f on another thread, under the present bindings, and returns a future of the result."
  [f]
  (kiln.lang.Futures/start f))

(defmacro future
  "Evaluates body on another thread. Dereferencing the returned future waits for the result."
  [& body]
  `(future-call ~(list* (with-meta 'fn* {:once true}) [] body)))

(defn future?
  "Returns true if x is a future."
  [x]
  (instance? java.util.concurrent.Future x))

(defn future-done?
  "Returns true if the future f has finished, failed or been cancelled."
  [^java.util.concurrent.Future f]
  (.isDone f))

(defn future-cancel
  "Cancels the future f and interrupts its thread. Returns false if it was already done."
  [^java.util.concurrent.Future f]
  (.cancel f true))

(defn future-cancelled?
  "Returns true if the future f was cancelled."
  [^java.util.concurrent.Future f]
  (.isCancelled f))

(defn promise
  "Makes a reference that deliver gives a value once. Dereferencing it waits for that."
  []
  (kiln.lang.Futures/promise))

(defn deliver
  "Gives a promise its value and returns the promise, or returns nil if it has one already."
  [promise val]
  (promise val))

(defn- results-behind
  "The results of the futures. ahead is a later part of the same lazy sequence, and each result that
  is asked for realizes one more of it."
  [futures ahead]
  (let [current (seq futures)
        later (next current)]
    (lazy-seq
     (if-let [started (seq ahead)]
       (cons (deref (first current)) (results-behind later (rest started)))
       (map deref current)))))

(defn pmap
  "Like map, but calls f on several threads, a little ahead of the results that have been asked for.
  It pays only if f is slow."
  ([f coll]
   (let [futures (map (fn [item] (future (f item))) coll)
         window (+ 2 (.availableProcessors (Runtime/getRuntime)))]
     (results-behind futures (drop window futures))))
  ([f coll & colls]
   (pmap (fn [items] (apply f items)) (apply map list coll colls))))

(defn pcalls
  "Calls the functions in parallel, without arguments, and returns a lazy sequence of the results."
  [& fns]
  (pmap (fn [f] (f)) fns))

(defmacro pvalues
  "Evaluates the expressions in parallel, and returns a lazy sequence of their values."
  [& exprs]
  (cons `pcalls (map (fn [expr] `(fn [] ~expr)) exprs)))

(defn- fill-queue
  "Moves items into the queue, each in a vector, until it is full. An empty vector marks the end.
  Returns the items that are left, or nil after the end."
  [items ^java.util.concurrent.BlockingQueue queue]
  (when items
    (let [remaining (try (seq items) (catch Exception _ nil))]
      (cond
        (nil? remaining) (when-not (.offer queue []) ())
        (.offer queue [(first remaining)]) (recur (rest remaining) queue)
        :else remaining))))

(defn- drain-queue [producer ^java.util.concurrent.BlockingQueue queue]
  (lazy-seq
   (send-off producer fill-queue queue)
   (release-pending-sends)
   (when-let [[item] (seq (.take queue))]
     (cons item (drain-queue producer queue)))))

(defn seque
  "Returns the items of s, which another thread computes up to n-or-q items ahead of the reader.
  n-or-q is a number, by default 100, or a BlockingQueue."
  ([s] (seque 100 s))
  ([n-or-q s]
   (let [queue (if (number? n-or-q)
                 (java.util.concurrent.LinkedBlockingQueue. (int n-or-q))
                 n-or-q)]
     (drain-queue (send-off (agent (lazy-seq s)) fill-queue queue) queue))))

(defn add-tap
  "Has f called, on a background thread, with each value that tap> is given."
  [f]
  (swap! (kiln.lang.Pools/taps) conj f)
  nil)

(defn remove-tap
  "Undoes add-tap."
  [f]
  (swap! (kiln.lang.Pools/taps) disj f)
  nil)

(defn tap>
  "Queues x for the functions of add-tap without waiting. Returns false if the queue is full."
  [x]
  (kiln.lang.Pools/offerToTapThread
   (fn [] (run! (fn [tap] (try (tap x) (catch Throwable _ nil))) @(kiln.lang.Pools/taps)))))
