(ns java.util.stream.collectors
  "The standard collectors."
  (:require [java.util.function.binary-operator]
            [java.util.function.templates :refer [as-fn with-primitive-members]]
            [java.util.list]
            [java.util.map]
            [java.util.set]
            [java.util.stream.collector :refer [collector-of]]
            [java.util.stream.views :as views]
            [kiln.class :refer [defclass]])
  (:import (java.util ArrayList Collection Collections Comparator DoubleSummaryStatistics HashMap HashSet
                      IntSummaryStatistics LinkedHashMap List LongSummaryStatistics Map Objects Optional Set)
           (java.util.concurrent ConcurrentHashMap)
           (java.util.function BiConsumer BiFunction BinaryOperator Function Predicate Supplier
                               ToDoubleFunction ToIntFunction ToLongFunction)
           (java.util.stream Collector Collector$Characteristics Stream)))

(defn- unordered [] [Collector$Characteristics/UNORDERED])
(defn- concurrent [] [Collector$Characteristics/CONCURRENT Collector$Characteristics/UNORDERED])

(defn- starter [^Collector collector] (as-fn (.supplier collector) Supplier get 0))
(defn- adder [^Collector collector] (as-fn (.accumulator collector) BiConsumer accept 2))
(defn- combiner [^Collector collector] (as-fn (.combiner collector) BinaryOperator apply 2))
(defn- finisher
  "Nil if the container is the result."
  [^Collector collector]
  (when-not (.contains (.characteristics collector) Collector$Characteristics/IDENTITY_FINISH)
    (as-fn (.finisher collector) Function apply 1)))
(defn- finished [collector container] ((or (finisher collector) identity) container))

(defn- unary [f] (as-fn f Function apply 1))

(defn- into-collection [start finish traits]
  (collector-of start #(.add ^Collection %1 %2) #(doto ^Collection %1 (.addAll %2)) finish traits))

(defn- adapted
  "`adapt` makes an accumulator of the collector's own."
  [^Collector collector adapt]
  (collector-of (.supplier collector) (adapt (adder collector)) (.combiner collector) (.finisher collector)
                (.characteristics collector)))

(defn- folding [initial step combine finish]
  (collector-of #(volatile! initial) #(vswap! %1 step %2) #(doto %1 (vreset! (combine @%1 @%2)))
                #(finish @%) nil))

(defn- put-unique [^Map m k v]
  (when-some [earlier (.putIfAbsent m k (Objects/requireNonNull v))]
    (throw (IllegalStateException.
             (str "Duplicate key " (Objects/toString k) " (attempted merging values " earlier " and " v ")")))))

(defn- merging [^BiFunction f] (fn [^Map m k v] (.merge m k v f)))

(defn- map-combiner [put] (fn [m other] (run! #(put m (key %) (val %)) (.entrySet ^Map other)) m))

(defn- into-map [start key-function value-function put traits]
  (let [key-of (unary key-function), value-of (unary value-function)]
    (collector-of start #(put %1 (key-of %2) (value-of %2)) (map-combiner put) nil traits)))

(defn- grouping [classifier start downstream traits]
  (let [key-of (unary classifier), start-group (starter downstream), add (adder downstream)
        finish (finisher downstream)]
    (collector-of start
                  (fn [^Map groups item]
                    (let [k (Objects/requireNonNull (key-of item) "element cannot be mapped to a null key")]
                      ;; A new key's place in a HashMap's bucket depends on the method that adds it.
                      (add (or (.get groups k) (.computeIfAbsent groups k (fn [_] (start-group)))) item)))
                  (map-combiner (merging (combiner downstream)))
                  (when finish #(doto ^Map % (.replaceAll (fn [_ group] (finish group)))))
                  traits)))

(defn- paired
  "Collects in two containers at once."
  [one other add finish]
  (let [[start-one start-other] (map starter [one other])]
    (collector-of (fn [] [(start-one) (start-other)]) add
                  (fn [[a b] [c d]] [((combiner one) a c) ((combiner other) b d)])
                  (fn [[a b]] (finish (finished one a) (finished other b)))
                  nil)))

(with-primitive-members
  (defclass ^:final java.util.stream.Collectors []
    (^:private new [_])
    (^:static ^Collector toCollection [^Supplier start] (into-collection start nil nil))
    (^:static ^Collector toList [] (into-collection #(ArrayList.) nil nil))
    (^:static ^Collector toSet [] (into-collection #(HashSet.) nil (unordered)))
    (^:static ^Collector toUnmodifiableList [] (into-collection #(ArrayList.) #(List/copyOf %) nil))
    (^:static ^Collector toUnmodifiableSet [] (into-collection #(HashSet.) #(Set/copyOf %) (unordered)))

    (^:static ^Collector joining [] (Collectors/joining ""))
    (^:static ^Collector joining [^CharSequence delimiter] (Collectors/joining delimiter "" ""))
    (^:static ^Collector joining [^CharSequence delimiter ^CharSequence prefix ^CharSequence suffix]
      (into-collection #(ArrayList.)
                       #(str (.toString prefix) (String/join delimiter ^Iterable %) (.toString suffix))
                       nil))

    (^:static ^Collector mapping [^Function f ^Collector downstream]
      (let [f (unary f)] (adapted downstream (fn [add] #(add %1 (f %2))))))
    (^:static ^Collector filtering [^Predicate p ^Collector downstream]
      (let [keep? (as-fn p Predicate test 1)] (adapted downstream (fn [add] #(when (keep? %2) (add %1 %2))))))
    (^:static ^Collector flatMapping [^Function f ^Collector downstream]
      (adapted downstream (fn [add]
                            (fn [container item]
                              (when-some [inner (.apply f item)]
                                (with-open [^Stream inner inner]
                                  (.forEach inner #(add container %))))))))
    (^:static ^Collector collectingAndThen [^Collector downstream ^Function f]
      (Objects/requireNonNull f)
      (collector-of (.supplier downstream) (.accumulator downstream) (.combiner downstream)
                    #(.apply f (finished downstream %))
                    (remove #{Collector$Characteristics/IDENTITY_FINISH} (.characteristics downstream))))
    (^:static ^Collector teeing [^Collector one ^Collector other ^BiFunction merger]
      (let [add-one (adder one), add-other (adder other)]
        (paired one other (fn [[a b] item] (add-one a item) (add-other b item)) (as-fn merger BiFunction apply 2))))

    (^:static ^Collector counting [] (folding 0 (fn [n _] (inc (long n))) + identity))
    (^:static ^Collector minBy [^Comparator order] (Collectors/reducing (BinaryOperator/minBy order)))
    (^:static ^Collector maxBy [^Comparator order] (Collectors/reducing (BinaryOperator/maxBy order)))
    (^:static ^Collector reducing [^BinaryOperator operator]
      (let [step #(cond (identical? %1 ::none) %2, (identical? %2 ::none) %1, :else (.apply operator %1 %2))]
        (folding ::none step step #(Optional/ofNullable (when-not (identical? % ::none) %)))))
    (^:static ^Collector reducing [initial ^BinaryOperator operator]
      (let [step (as-fn operator BinaryOperator apply 2)] (folding initial step step identity)))
    (^:static ^Collector reducing [initial ^Function f ^BinaryOperator operator]
      (Collectors/mapping f (Collectors/reducing initial operator)))

    (^:static ^Collector groupingBy [^Function f] (Collectors/groupingBy f (Collectors/toList)))
    (^:static ^Collector groupingBy [^Function f ^Collector downstream] (grouping f #(HashMap.) downstream nil))
    (^:static ^Collector groupingBy [^Function f ^Supplier start ^Collector downstream]
      (grouping f start downstream nil))
    (^:static ^Collector groupingByConcurrent [^Function f] (Collectors/groupingByConcurrent f (Collectors/toList)))
    (^:static ^Collector groupingByConcurrent [^Function f ^Collector downstream]
      (grouping f #(ConcurrentHashMap.) downstream (unordered)))
    (^:static ^Collector groupingByConcurrent [^Function f ^Supplier start ^Collector downstream]
      (grouping f start downstream (unordered)))
    (^:static ^Collector partitioningBy [^Predicate p] (Collectors/partitioningBy p (Collectors/toList)))
    (^:static ^Collector partitioningBy [^Predicate p ^Collector downstream]
      (let [holds? (as-fn p Predicate test 1), add (adder downstream)]
        (paired downstream downstream (fn [[no yes] item] (add (if (holds? item) yes no) item))
                #(Collections/unmodifiableMap (doto (LinkedHashMap.) (.put false %1) (.put true %2))))))

    (^:static ^Collector toMap [^Function k ^Function v] (into-map #(HashMap.) k v put-unique nil))
    (^:static ^Collector toMap [^Function k ^Function v ^BinaryOperator f] (into-map #(HashMap.) k v (merging f) nil))
    (^:static ^Collector toMap [^Function k ^Function v ^BinaryOperator f ^Supplier start]
      (into-map start k v (merging f) nil))
    (^:static ^Collector toConcurrentMap [^Function k ^Function v]
      (into-map #(ConcurrentHashMap.) k v put-unique (concurrent)))
    (^:static ^Collector toConcurrentMap [^Function k ^Function v ^BinaryOperator f]
      (into-map #(ConcurrentHashMap.) k v (merging f) (concurrent)))
    (^:static ^Collector toConcurrentMap [^Function k ^Function v ^BinaryOperator f ^Supplier start]
      (into-map start k v (merging f) (concurrent)))
    (^:static ^Collector toUnmodifiableMap [^Function k ^Function v]
      (Collectors/collectingAndThen (Collectors/toMap k v) #(Map/copyOf %)))
    (^:static ^Collector toUnmodifiableMap [^Function k ^Function v ^BinaryOperator f]
      (Collectors/collectingAndThen (Collectors/toMap k v f) #(Map/copyOf %))))

  (^:static ^Collector summarizingXxx [^ToXxxFunction f]
    (let [number-of (as-fn f ToXxxFunction applyAsXxx 1)]
      (collector-of #(XxxSummaryStatistics.) #(.accept ^XxxSummaryStatistics %1 (xxx (number-of %2)))
                    #(doto ^XxxSummaryStatistics %1 (.combine %2)) nil nil)))
  (^:static ^Collector summingXxx [^ToXxxFunction f]
    (Collectors/collectingAndThen (Collectors/summarizingXxx f)
                                  #(views/xxx-box (unchecked-xxx (.getSum ^XxxSummaryStatistics %)))))
  (^:static ^Collector averagingXxx [^ToXxxFunction f]
    (Collectors/collectingAndThen (Collectors/summarizingXxx f) #(.getAverage ^XxxSummaryStatistics %))))
