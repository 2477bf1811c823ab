(ns jdk.stream-pipelines
  "Streams, collectors and spliterators: their results, their errors and the order of their effects."
  (:import (java.io BufferedReader StringReader)
           (java.util ArrayList Arrays Comparator DoubleSummaryStatistics IntSummaryStatistics LongSummaryStatistics
                      Optional OptionalDouble OptionalInt OptionalLong Random Spliterator Spliterators
                      Spliterators$AbstractSpliterator SplittableRandom TreeMap TreeSet)
           (java.util.function Consumer IntConsumer IntPredicate IntUnaryOperator)
           (java.util.regex MatchResult)
           (java.util.stream Collector Collector$Characteristics Collectors DoubleStream Gatherer Gatherer$Downstream
                             Gatherers IntStream LongStream Stream StreamSupport)))

(defmacro show
  "Prints the value of each form, or the class of what it throws."
  [label & forms]
  `(println (str ~label ":")
            ~@(for [form forms] `(try (pr-str ~form) (catch Exception e# (.getSimpleName (class e#)))))))

(defn of ^Stream [& items] (.stream (ArrayList. ^java.util.Collection (vec items))))
(defn naturals ^Stream [] (Stream/iterate 0 inc))
(defn all [stream] (stream-into! [] stream))

(defn effects
  "What `f` gives, and what it noted on the way."
  [f]
  (let [notes (atom [])] [(f #(do (swap! notes conj %) %)) @notes]))

(defn objects []
  (show "sources" (all (Stream/empty)) (all (^[Object] Stream/of nil)) (all (Stream/ofNullable nil))
        (all (Stream/of (object-array [1 2]))) (all (Stream/iterate 1 #(< % 20) #(* 2 %)))
        (all (.limit (Stream/generate (constantly :x)) 2)) (all (Stream/concat (of 1) (.limit (naturals) 2)))
        (all (.build (.add (.add (Stream/builder) 1) nil))) (all (.stream #{1})) (all (.stream (map inc [1 2])))
        (all (.stream (Optional/of 1))) (all (.stream (Optional/empty))) (all (.parallelStream [1 2]))
        (all (Arrays/stream (object-array [1 2 3]) 1 2)) (Arrays/stream (object-array 1) 0 2))
  (show "stages" (-> (naturals) (.filter odd?) (.map #(* % %)) (.skip 1) (.limit 3) .toList)
        (-> (of 3 1 nil 3 nil) .distinct .toList) (-> (of 3 1 2) .sorted .toList) (-> (of 3 1 2) (.sorted >) .toList)
        (-> (naturals) (.dropWhile #(< % 3)) (.takeWhile #(< % 6)) .toList)
        (-> (of 1 2 3) (.flatMap #(when (odd? %) (naturals))) (.limit 3) .toList)
        (-> (of 1 2) (.mapMulti (fn [x ^Consumer out] (.accept out x) (.accept out x))) (.limit 3) .toList)
        (.limit (of) -1) (.skip (of) -1) (.map (of) nil) (.add (.toList (of)) 1) (-> (of 1 :a) .sorted .toList))
  (show "ends" (.count (of 1 2)) (str (.findFirst (of))) (str (.findAny (of 1))) (.findFirst (of nil))
        (.anyMatch (naturals) #(= % 5)) (.allMatch (naturals) #(< % 5)) (.noneMatch (of) any?) (.reduce (of 1 2) 10 +)
        (str (.reduce (of 1 2) -)) (.reduce (of 1 2) [] conj into) (str (.min (of 2 1) compare))
        (str (.max (of "a" "b") (Comparator/comparing count))) (vec (.toArray (of 1 2)))
        (class (.toArray (of "a") #(make-array String %))) (.toArray (of "a") (fn [_] (object-array 3))))
  (show "effects" (effects #(-> (of 1 2 3) (.peek %) (.map -) (.peek %) (.limit 2) .toList))
        (effects #(-> (of 2 1) (.peek %) .sorted (.peek %) .findFirst .get))
        (effects #(-> (of 1 2 3) (.peek %) (.skip 1) .count)) (effects #(-> (of 1 2) (.peek %) (.filter odd?) .count))
        (effects #(-> (naturals) (.peek %) (.limit 0) .toList)) (effects #(-> (naturals) (.peek %) .iterator .next))
        (effects #(-> (IntStream/range 0 2) (.peek %) .sorted (.peek %) .sum))
        (let [items (ArrayList.), stream (.stream items)] (.add items 1) (all stream)))
  (show "closing" (effects (fn [note] (-> (of) (.onClose #(note 1)) (.map inc) (.onClose #(note 2)) (doto .close) .close)))
        (effects (fn [note] (-> (of 1 2) (.flatMap (fn [x] (.onClose (of x) #(note x)))) .toList)))
        (try (-> (of) (.onClose #(throw (Exception. "a"))) (.onClose #(throw (Exception. "b"))) .close)
             (catch Exception e (map ex-message (cons e (.getSuppressed e)))))
        (.count (doto (of) .close)) (.count (doto (of) (.map inc))) (.isParallel (.map ^Stream (.parallel (of)) inc))))

(defn primitives []
  (show "ints" (.sum (IntStream/rangeClosed 1 100)) (.sum (IntStream/of (int-array [Integer/MAX_VALUE 1])))
        (map class (all (IntStream/range 0 1))) (map class (all (.boxed (IntStream/range 0 1))))
        (all (.mapToObj (IntStream/range 0 1) class)) (all (.map (IntStream/range 1 2) #(* % 10000000000)))
        (vec (.toArray (.sorted (.distinct (Arrays/stream (int-array [3 1 3])))))) (str (.max (IntStream/range 0 3)))
        (str (.average (IntStream/range 0 4))) (str (.average (IntStream/empty))) (.reduce (IntStream/range 1 5) 1 *)
        (all (.flatMap (IntStream/range 1 3) #(IntStream/range 0 %))) (all (.asDoubleStream (IntStream/range 0 2)))
        (all (.mapMulti (IntStream/range 0 2) (fn [x ^IntConsumer out] (.accept out (int (- x))))))
        (str (.summaryStatistics (.mapToInt (of "a" "bcd") count))) (all (.build (.add (IntStream/builder) 4))))
  (show "longs" (all (LongStream/rangeClosed (dec Long/MAX_VALUE) Long/MAX_VALUE)) (.count (LongStream/range 0 1e12))
        (all (.takeWhile (LongStream/iterate 1 #(* 3 %)) #(< % 30))) (str (.summaryStatistics (LongStream/empty)))
        (str (.min (LongStream/concat (LongStream/of 5) (LongStream/range 7 9)))) (all (LongStream/range 3 1)))
  (show "doubles" (.sum (.limit (DoubleStream/generate (constantly 0.1)) 10))
        (.sum (DoubleStream/of (double-array [##Inf 1]))) (str (.min (DoubleStream/of (double-array [1 ##NaN]))))
        (all (.sorted (DoubleStream/of (double-array [##NaN 0.0 -0.0])))) (all (.mapToLong (DoubleStream/of 2.5) long))
        (str (.summaryStatistics (.mapToDouble (of 1 2) #(/ % 2)))))
  (show "optionals" (= (OptionalInt/of 1) (OptionalInt/of 1)) (.getAsLong (OptionalLong/empty))
        (.orElse (OptionalDouble/empty) 2.0) (.hashCode (OptionalLong/of -1)) (all (.stream (OptionalInt/of 3))))
  (show "statistics" (str (doto (IntSummaryStatistics. 2 1 3 4) (.combine (IntSummaryStatistics.))))
        (LongSummaryStatistics. -1 0 0 0) (DoubleSummaryStatistics. 1 ##NaN 0.0 0.0))
  (show "functions" (.applyAsInt (.andThen (IntUnaryOperator/identity) inc) 1)
        (let [^IntPredicate p odd?] (.test (.or (.negate p) #(= % 1)) 3))))

(defn collectors []
  (let [collect #(.collect (of "a" "bb" "cc" "d") ^Collector %)]
    (show "collections" (collect (Collectors/toList)) (collect (Collectors/toSet))
          (collect (Collectors/toCollection #(TreeSet.))) (.add (collect (Collectors/toUnmodifiableList)) 1)
          (collect (Collectors/joining)) (collect (Collectors/joining ", " "<" ">")))
    (show "numbers" (collect (Collectors/counting)) (class (collect (Collectors/summingInt count)))
          (collect (Collectors/summingDouble count)) (collect (Collectors/averagingLong count))
          (str (collect (Collectors/maxBy compare))) (collect (Collectors/reducing 0 count +))
          (collect (Collectors/teeing (Collectors/counting) (Collectors/joining) vector)))
    (show "maps" (collect (Collectors/toMap identity count)) (collect (Collectors/toMap count identity))
          (collect (Collectors/toMap count identity str #(TreeMap.))) (collect (Collectors/groupingBy count))
          (collect (Collectors/groupingBy count (Collectors/mapping first (Collectors/counting))))
          (collect (Collectors/groupingBy :none)) (collect (Collectors/toConcurrentMap count identity str))
          (collect (Collectors/partitioningBy #(= % "a") (Collectors/filtering #(= % "d") (Collectors/joining))))
          (collect (Collectors/flatMapping #(of % %) (Collectors/collectingAndThen (Collectors/toList) count))))
    (show "own" (collect (Collector/of #(atom []) #(swap! %1 conj %2) (fn [a _] a) deref
                                       (make-array Collector$Characteristics 0)))
          (str (.characteristics (Collectors/toSet))))))

(defn gatherers []
  (show "gatherers" (all (.gather (of 1 2 3) (Gatherers/windowFixed 2))) (Gatherers/windowFixed 0)
        (all (.gather (of 1 2 3) (Gatherers/windowSliding 2))) (all (.gather (of 1) (Gatherers/windowSliding 2)))
        (all (.gather (of 1 2 3) (Gatherers/fold (constantly 0) +)))
        (all (.limit (.gather (naturals) (.andThen (Gatherers/scan (constantly 0) +) (Gatherers/windowFixed 2))) 2))
        (all (.gather (of 1 2 3 4 5) (Gatherers/mapConcurrent 2 -)))
        (all (.gather (of 1 0) (Gatherers/mapConcurrent 2 /)))
        (all (.gather (naturals) (Gatherer/of (fn [_ x ^Gatherer$Downstream out] (and (< x 2) (.push out x))))))))

(defn spliterators []
  (let [rest-of #(all (StreamSupport/stream ^Spliterator % false))
        items (Arrays/spliterator (object-array [1 2 3 4]))
        left (atom 3)
        ^Spliterator
        own (proxy [Spliterators$AbstractSpliterator] [Long/MAX_VALUE 0]
              (tryAdvance [^Consumer action] (and (pos? @left) (do (.accept action (swap! left dec)) true))))]
    (show "spliterators" (.characteristics items) (rest-of (.trySplit items)) (.getExactSizeIfKnown items)
          (effects #(.tryAdvance items %)) (effects #(.forEachRemaining items %)) (.getComparator items)
          (.tryAdvance own identity) (rest-of (.trySplit own)) (.trySplit own)
          (rest-of (Spliterators/spliteratorUnknownSize (.iterator [1 2]) Spliterator/ORDERED))
          (.hasCharacteristics (.spliterator (TreeSet. [1])) Spliterator/SORTED) (.estimateSize (.spliterator [1 2]))
          (.nextInt (Spliterators/iterator (.spliterator (IntStream/range 4 5)))) (.next (.iterator (of))))))

(defn sources []
  (show "text" (all (.lines "a\r\n\nb\rc\n")) (all (.lines "")) (all (.chars "a😀")) (all (.codePoints "a😀"))
        (all (.chars (StringBuilder. "a"))) (all (.lines (BufferedReader. (StringReader. "a\nb"))))
        (all (.lines (doto (BufferedReader. (StringReader. "a")) .close))) (all (.splitAsStream #"," "a,,b,,"))
        (all (.map (.results (re-matcher #"\d" "1a2")) #(.start ^MatchResult %))) (.test (.asPredicate #"b") "abc")
        (.replaceAll (re-matcher #"\d" "1a2") (reify java.util.function.Function (apply [_ _] "<$0>"))))
  (show "random" (all (.ints (Random. 1) 3 0 10)) (all (.limit (.longs (Random. 1)) 1)) (.ints (Random.) -1)
        (all (.doubles (SplittableRandom. 1) 1)) (.ints (Random.) 2 1))
  (show "core" (stream-seq! (of)) (take 2 (stream-seq! (naturals))) (stream-reduce! + (of))
        (stream-reduce! #(if (> %2 3) (reduced %1) (+ %1 %2)) 0 (naturals))
        (stream-transduce! (take 3) + (naturals)) (meta (stream-into! ^:a [] (map inc) (of 1)))))

(defn -main []
  (objects)
  (primitives)
  (collectors)
  (gatherers)
  (spliterators)
  (sources))
