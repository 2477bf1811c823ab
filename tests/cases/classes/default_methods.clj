(ns classes.default-methods
  "The default and static methods of Java's common interfaces."
  (:import (java.time Duration)
           (java.util AbstractMap$SimpleEntry ArrayList Collections Comparator Enumeration HashMap List Map Map$Entry Set TreeMap)
           (java.util.function BiConsumer BiFunction BiPredicate BinaryOperator Consumer Function Predicate ToIntFunction
                               UnaryOperator)))

(defmacro show
  "Prints the value of each form as it is then, or the class of what it throws."
  [label & forms]
  `(println (str ~label ":")
            ~@(for [form forms] `(try (pr-str ~form) (catch Exception e# (.getSimpleName (class e#)))))))

(defn comparators []
  (let [people [{:name "bo" :age 30} {:name "Al" :age 30} {:name "cyd" :age 4}]
        names (fn [order] (mapv :name (sort order people)))
        by-age (Comparator/comparing :age)
        by-length (reify ToIntFunction (applyAsInt [_ person] (count (:name person))))]
    (show "by key" (names by-age) (names (Comparator/comparing :name String/CASE_INSENSITIVE_ORDER)) (names (Comparator/comparing :age >))
          (names (.reversed (Comparator/comparingInt by-length))) (names (Comparator/comparingLong #(- (:age %))))
          (names (Comparator/comparingDouble #(/ 1.0 (:age %)))) (names (Comparator/comparing :none)) (Comparator/comparing nil))
    (show "ties" (names (.thenComparing by-age (Comparator/comparing :name)))
          (names (.thenComparing by-age (reify Function (apply [_ person] (:name person)))))
          (names (.thenComparing by-age :name (Comparator/reverseOrder))) (names (.thenComparingInt (.reversed by-age) by-length))
          (names (.thenComparingLong by-age #(long (first (:name %))))) (names (.thenComparingDouble by-age #(double (:age %))))))
  (show "natural" (sort (Comparator/naturalOrder) ["b" "a"]) (sort (Comparator/reverseOrder) [1 3 2]) (.compare (Comparator/naturalOrder) "a" "d")
        (.compare (Comparator/naturalOrder) 1 1.0) (identical? (Comparator/naturalOrder) (Comparator/naturalOrder)))
  (show "nil" (sort (Comparator/nullsFirst >) [1 nil 2]) (sort (Comparator/nullsLast (Comparator/naturalOrder)) [nil 2 nil 1])
        (sort (.reversed (Comparator/nullsFirst <)) [1 nil 2]) (sort (Comparator/nullsLast nil) [nil 2 1]))
  (let [own (reify Comparator (compare [_ a b] (compare a b)) (reversed [this] this))]
    (show "receivers" (sort (.reversed ^Comparator <) [1 3 2]) (sort (.reversed ^Comparator own) [1 3 2]) (sort (.reversed (identity own)) [1 3 2])
          (keys (doto (TreeMap. (.reversed String/CASE_INSENSITIVE_ORDER)) (.put "a" 1) (.put "B" 2)))))
  (let [m {:b 1 :a 2 :c 0}]
    (show "entries" (sort (Map$Entry/comparingByKey) m) (sort (Map$Entry/comparingByValue) m) (sort (Map$Entry/comparingByValue >) m)
          (sort (Map$Entry/comparingByKey (Comparator/reverseOrder)) m) (str (Map$Entry/copyOf (AbstractMap$SimpleEntry. 1 2)))
          (Map$Entry/copyOf (first {1 nil})))))

(defn functions []
  (let [twice (reify Function (apply [_ x] (* 2 x))), sum (reify BiFunction (apply [_ x y] (+ x y)))]
    (show "Function" (.apply (.andThen twice inc) 5) (.apply (.compose twice inc) 5) (.apply (.andThen twice twice) 5) (.andThen twice nil)
          (.apply (Function/identity) 1) (.apply (.andThen (UnaryOperator/identity) str) 1) (.apply (.andThen sum twice) 1 2)
          (.apply (.andThen (identity twice) twice) 1)))
  (show "BinaryOperator" (.apply (BinaryOperator/minBy compare) 1 2) (.apply (BinaryOperator/maxBy compare) 1 2)
        (.apply (BinaryOperator/minBy (Comparator/comparing count)) "a" "b") (.apply (BinaryOperator/maxBy (Comparator/comparing count)) "a" "b"))
  (let [big (reify Predicate (test [_ x] (> x 2)))
        kept (fn [^Predicate p] (filterv #(.test p %) (range 6)))
        less (reify BiPredicate (test [_ x y] (< x y)))]
    (show "Predicate" (kept (.negate big)) (kept (.and big even?)) (kept (.or big zero?)) (kept (Predicate/not big)) (kept (Predicate/not odd?))
          (kept (Predicate/isEqual 3)) (.test (Predicate/isEqual nil) nil) (.test (.or big #(throw (ex-info "unreached" {:x %}))) 3)
          (doto (ArrayList. [1 2 3 4]) (.removeIf (.negate big))))
    (show "BiPredicate" (.test (.negate less) 1 2) (.test (.or less =) 1 1) (.test (.and less =) 1 2)))
  (show "Consumer" (with-out-str (.forEach [1 2] (.andThen (reify Consumer (accept [_ x] (pr x))) #(pr (- %)))))
        (with-out-str (.forEach {:a 1} (.andThen (reify BiConsumer (accept [_ k _] (pr k))) #(pr [%1 %2]))))))

(defn collections []
  (show "Enumeration" (enumeration-seq (Collections/enumeration [1 2])) (Collections/list (Collections/enumeration #{1}))
        (iterator-seq (.asIterator (Collections/enumeration [1 2]))) (.nextElement (Collections/emptyEnumeration))
        (.hasNext (.asIterator (reify Enumeration (hasMoreElements [_] false)))))
  (show "List" (List/of) (List/of 1) (List/of 1 2 3 4 5 6 7 8 9 10) (List/of (object-array [1 2])) (List/copyOf #{1}) (List/of 1 nil) (.add (List/of 1) 2)
        (= (List/of 1 2) [1 2]))
  (show "Set" (Set/of) (sort (Set/of 2 1 3)) (Set/of (object-array [1])) (Set/copyOf [1 1]) (Set/of 1 1) (Set/of 1 nil) (.clear (Set/of 1)))
  (show "Map" (Map/of) (Map/of :a 1) (= (Map/of :a 1 :b 2) {:a 1 :b 2}) (Map/copyOf {:a 1}) (Map/ofEntries (into-array Map$Entry {:a 1}))
        (Map/of :a 1 :a 2) (Map/of :a nil) (.put (Map/of) 1 2) (doto (HashMap. {1 2}) (.replaceAll +)) (.replaceAll {1 2} +)))

(defn sleeping []
  (let [start (System/nanoTime)]
    (show "sleep" (Thread/sleep (Duration/ofMillis 20)) (>= (- (System/nanoTime) start) 20000000) (Thread/sleep (Duration/ofSeconds -9))
          (Thread/sleep (identity 1)) (Thread/sleep (identity Duration/ZERO))
          (do (.interrupt (Thread/currentThread)) (Thread/sleep (Duration/ofSeconds Long/MAX_VALUE))))))

(defn -main []
  (comparators)
  (functions)
  (collections)
  (sleeping))
