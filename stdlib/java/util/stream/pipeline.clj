(ns java.util.stream.pipeline
  "What the four kinds of stream share: their stages, and the ways to run them. All run on the calling thread.

  A stage makes a sink (see java.util.stream.cursor) of the sink that follows it. Here a sink is also called without
  arguments, after the last item. One that has refused further items may still be offered some, and must ignore them."
  (:require [java.util.stream.cursor :as cursor]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang IReduce)
           (java.util ArrayList HashSet LinkedList Objects)
           (java.util.stream BaseStream IntStream)
           (java.util.stream.cursor Cursor Deferred Positions Supply)))

;; What all the streams of one chain share.
(defclass ^:final Chain [^:public ^:unsynchronized-mutable ^boolean parallel ^:public ^:unsynchronized-mutable closers])

;; `stages` is nil if there are none. `resize` gives the count of items from the source's, while `traits` has SIZED.
(defclass ^:final Plan [^:public ^Chain chain ^:public ^Cursor source ^:public stages ^:public ^long traits
                        ^:public resize])

(defn plan-of ^Plan [^Cursor source] (Plan. (Chain. false nil) source nil (.-traits source) identity))

(defn- run-all
  "Runs each, whatever the others throw."
  [[^Runnable closer & others]]
  (when closer
    (try (.run closer)
         (catch Throwable failure
           (try (run-all others)
                (catch Throwable later (when-not (identical? later failure) (.addSuppressed failure later))))
           (throw failure)))
    (recur others)))

(defn- connected [^Plan plan sink] (if-let [stages (.-stages plan)] (stages sink) sink))

;; Reduces as if through an iterator: `f` gets nothing until the stages have finished with an item of the source.
;; Meanwhile the first item that comes of it is `held`, and any others wait in `backlog`.
(defclass ^:final Reduction [f ^:unsynchronized-mutable result ^:unsynchronized-mutable held
                             ^:unsynchronized-mutable ^LinkedList backlog]
  (new [_ f result] (set! held ::none))
  (^:private ^void hold [_ item]
    (if (identical? held ::none) (set! held item) (.add ^LinkedList (or backlog (set! backlog (LinkedList.))) item)))
  ;; Gives false once `f` has had enough.
  (^:private ^boolean deliver [_]
    (loop [item held]
      (or (identical? item ::none)
          (let [following (if (and backlog (not (.isEmpty backlog))) (.removeFirst backlog) ::none)]
            (set! held following)
            (if (identical? result ::none)
              (do (set! result item) (recur following))
              (if (reduced? (set! result (f result item))) false (recur following)))))))
  (over [this ^Plan plan]
    (let [sink (connected plan (fn ([]) ([item] (.hold this item) true))), wanted? (volatile! true)]
      (.feed (.-source plan) #(let [more? (sink %)] (if (.deliver this) more? (vreset! wanted? false))))
      (cond (not (and @wanted? (do (sink) (.deliver this)))) @result
            (identical? result ::none) (f)
            :else result))))

(defclass ^:abstract Pipeline [^:unsynchronized-mutable ^Plan plan ^Chain chain]
  BaseStream
  (new [_ ^Plan plan] (set! chain (.-chain plan)))
  (^:private ^Plan unused [_]
    (or plan (throw (IllegalStateException. "stream has already been operated upon or closed"))))
  (^:final ^Plan consume [this] (let [taken (.unused this)] (set! plan nil) taken))
  ;; For stream-reduce! and the like, a quicker way than the iterator, or nil. Other sources than these may run a
  ;; program's code, which could tell the difference.
  ($reducible [this]
    (when (and plan (instance? Positions (.-source plan)))
      (let [items #(.consume ^Pipeline (if (instance? IntStream this) (.boxed ^IntStream this) this))]
        (reify IReduce
          (reduce [_ f] (.over (Reduction. f ::none) (items)))
          (reduce [_ f initial] (.over (Reduction. f initial) (items)))))))

  (isParallel [_] (.-parallel chain))
  (parallel [this] (set! (.-parallel chain) true) this)
  (sequential [this] (set! (.-parallel chain) false) this)
  (onClose [this closer]
    (.unused this)
    (set! (.-closers chain) (conj (or (.-closers chain) []) (Objects/requireNonNull closer)))
    this)
  (close [_]
    (let [closers (.-closers chain)]
      (set! plan nil)
      (set! (.-closers chain) nil)
      (run-all closers))))

;; Running

(defn- run-sink [^Plan plan last-sink]
  (let [sink (connected plan last-sink)]
    (.feed (.-source plan) sink)
    (sink)))

(defmacro ^:private run-while
  "Does `body` with each item, for as long as its result is true."
  [[item plan] & body]
  `(run-sink ~plan (fn ([]) ([~item] ~@body))))

(defn- known-size [^Plan plan]
  (when (cursor/has? (.-traits plan) cursor/sized) ((.-resize plan) (.estimate (.-source plan)))))

;; The items of a plan, as a cursor's `feed` gives them. One item of the source may give many. Those that come once
;; `taker` has had enough wait in `backlog`.
(defclass ^:final Tap [^Cursor source sink step ^LinkedList backlog ^:unsynchronized-mutable taker
                       ^:unsynchronized-mutable ^boolean refused ^:unsynchronized-mutable ^boolean ended]
  (new [_ ^Plan plan]
    (set! source (.-source plan))
    (set! backlog (LinkedList.))
    (set! sink (connected plan (fn ([])
                                 ([item]
                                  (cond (nil? taker) (.add backlog item)
                                        (not (taker item)) (set! taker nil))
                                  true))))
    (set! step (fn [item] (if (sink item) (some? taker) (not (set! refused true))))))
  (feed [_ accept]
    (set! taker accept)
    (while (and taker (not (.isEmpty backlog)))
      (when-not (accept (.removeFirst backlog)) (set! taker nil)))
    (when (and taker (not ended) (or refused (.feed source step) (and refused taker)))
      (set! ended true)
      (sink))
    (some? taker)))

(defn as-cursor ^Cursor [^Plan plan]
  (if (.-stages plan)
    (Deferred. (.-traits plan)
               (fn []
                 (let [tap (Tap. plan)]
                   (Supply. (.-traits plan) (or (known-size plan) cursor/unknown-size) #(.feed tap %)))))
    (.-source plan)))

(defn for-each [plan action] (run-while [item plan] (action item) true))

(defn to-list ^ArrayList [plan]
  (let [items (ArrayList.)]
    (run-while [item plan] (.add items item))
    items))

(defn fold [plan initial f]
  (let [result (volatile! initial)]
    (run-while [item plan] (vswap! result f item) true)
    @result))

(defn fold-from-first
  "Gives what `present` makes of the result, or else `absent`."
  [plan f present absent]
  (let [result (fold plan ::none #(if (identical? %1 ::none) %2 (f %1 %2)))]
    (if (identical? result ::none) absent (present result))))

(defn collect [plan container add]
  (run-while [item plan] (add container item) true)
  container)

(defn find-first [plan wanted? present absent]
  (let [found (volatile! ::none)]
    (run-while [item plan] (and (identical? @found ::none) (if (wanted? item) (do (vreset! found item) false) true)))
    (if (identical? @found ::none) absent (present @found))))

(defn any-match? [plan wanted?] (find-first plan wanted? any? false))

(defn sum-of-longs ^long [plan]
  (let [sum (long-array 1)]
    (run-while [item plan] (aset sum 0 (unchecked-add (aget sum 0) (long item))) true)
    (aget sum 0)))

;; As on the JVM, no stage runs if the count is known.
(defn size [plan] (or (known-size plan) (fold plan 0 (fn [n _] (inc (long n))))))

;; Stages

(defn staged
  "Adds a stage that takes away the characteristics `lost`."
  (^Plan [plan lost stage] (staged plan lost 0 identity stage))
  (^Plan [^Plan plan lost gained resize stage]
   (let [earlier (.-stages plan), earlier-size (.-resize plan)]
     (Plan. (.-chain plan) (.-source plan) (if earlier #(earlier (stage %)) stage)
            (bit-or (bit-and-not (.-traits plan) (long lost)) (long gained))
            (if (identical? resize identity) earlier-size #(resize (earlier-size %)))))))

(defmacro passing
  "A sink that does `body` with each item, and passes the end on."
  [[item sink] & body]
  `(fn ([] (~sink)) ([~item] ~@body)))

(def ^:const item-traits (bit-or cursor/distinct-items cursor/sorted-items))
(def ^:const all-but-order (bit-or item-traits cursor/sized))

(defn mapped [plan f] (staged plan item-traits (fn [sink] (passing [item sink] (sink (f item))))))

(defn mapped-to-ints [plan f] (staged plan item-traits (fn [sink] (passing [item sink] (sink (long (int (f item))))))))
(defn mapped-to-longs [plan f] (staged plan item-traits (fn [sink] (passing [item sink] (sink (long (f item)))))))
(defn mapped-to-doubles [plan f] (staged plan item-traits (fn [sink] (passing [item sink] (sink (double (f item)))))))

(defn filtered [plan keep?]
  (staged plan cursor/sized (fn [sink] (passing [item sink] (if (keep? item) (sink item) true)))))

(defn peeked [plan action] (staged plan 0 (fn [sink] (passing [item sink] (action item) (sink item)))))

(defn unordered [plan] (staged plan cursor/ordered identity))

(defn deduplicated [plan]
  (staged plan cursor/sized cursor/distinct-items identity
          (fn [sink] (let [seen (HashSet.)] (passing [item sink] (if (.add seen item) (sink item) true))))))

(defn- check-count [^long n] (when (neg? n) (throw (IllegalArgumentException. (str n)))))

(defn limited [^Pipeline stream ^long n]
  (check-count n)
  (let [plan (.consume stream)]
    (if (zero? n)
      (Plan. (.-chain plan) (cursor/of-nothing) nil (.-traits plan) identity)
      (staged plan 0 0 #(min n (long %))
              (fn [sink]
                (let [left (long-array 1 n)]
                  (passing [item sink]
                    (let [after (aset left 0 (dec (aget left 0)))]
                      (and (>= after 0) (sink item) (pos? after))))))))))

(defn skipped [^Pipeline stream ^long n]
  (check-count n)
  (staged (.consume stream) 0 0 #(max 0 (- (long %) n))
          (fn [sink]
            (let [left (long-array 1 n)]
              (passing [item sink] (if (pos? (aget left 0)) (aset left 0 (dec (aget left 0))) (sink item)))))))

(defn taken-while [plan take?]
  (staged plan cursor/sized
          (fn [sink]
            (let [taking? (volatile! true)]
              (passing [item sink] (and @taking? (vreset! taking? (take? item)) (sink item)))))))

(defn dropped-while [plan drop?]
  (staged plan cursor/sized
          (fn [sink]
            (let [dropping? (volatile! true)]
              (passing [item sink] (or (and @dropping? (vreset! dropping? (drop? item))) (sink item)))))))

(defn sorted
  "`sort-items` makes a cursor of an ArrayList."
  [^Plan plan natural? sort-items]
  (if (and natural? (cursor/has? (.-traits plan) cursor/sorted-items))
    plan
    (staged plan cursor/sorted-items (bit-or cursor/ordered (if natural? cursor/sorted-items 0)) identity
            (fn [sink]
              (let [items (ArrayList.)]
                (fn ([] (.feed ^Cursor (sort-items items) sink) (sink))
                  ([item] (.add items item))))))))

(defn expanded
  "`expand` takes an item, and a function to call with each that replaces it."
  [plan expand]
  (staged plan all-but-order
          (fn [sink]
            (let [wanted? (volatile! true), emit #(vreset! wanted? (sink %))]
              (passing [item sink] (expand item emit) @wanted?)))))

(defn plan-in
  "Uses up any stream. `cursor-of` takes the spliterator of one that a program has implemented."
  ^Plan [^BaseStream stream cursor-of]
  (if (instance? Pipeline stream)
    (.consume ^Pipeline stream)
    (let [plan (plan-of (cursor-of (.spliterator stream)))]
      (set! (.-parallel (.-chain plan)) (.isParallel stream))
      (set! (.-closers (.-chain plan)) [#(.close stream)])
      plan)))

(defn flattened [plan stream-of cursor-of]
  (expanded plan (fn [item emit]
                   (when-some [inner (stream-of item)]
                     (with-open [^BaseStream inner inner]
                       (run-while [each (plan-in inner cursor-of)] (emit each)))))))

(defn concatenated [^BaseStream front ^BaseStream back cursor-of]
  (Objects/requireNonNull back)
  (let [plan (plan-of (cursor/joined (as-cursor (plan-in front cursor-of)) (as-cursor (plan-in back cursor-of))))]
    (set! (.-parallel (.-chain plan)) (or (.isParallel front) (.isParallel back)))
    (set! (.-closers (.-chain plan)) [#(.close front) #(.close back)])
    plan))

;; What the builders of streams share.
(defclass ^:abstract Builder [^:unsynchronized-mutable ^ArrayList items]
  (new [_] (set! items (ArrayList.)))
  (^:private ^ArrayList unbuilt [_] (or items (throw (IllegalStateException.))))
  (^:final ^void append [this item] (.add (.unbuilt this) item))
  (^:final ^Plan finish [this]
    (let [built (.unbuilt this)]
      (set! items nil)
      (plan-of (cursor/of-list cursor/ordered built)))))
