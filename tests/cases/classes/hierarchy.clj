(ns classes.hierarchy
  "Built-in classes have the JVM's supertypes, and each kind of dispatch sees them."
  (:import (java.time Duration Instant LocalDate Month Period)
           (java.time.temporal Temporal TemporalAccessor TemporalAmount)
           (java.util AbstractList AbstractMap ArrayList HashMap LinkedHashMap LinkedList NavigableMap Queue
                      SequencedCollection SortedMap SortedSet TreeMap TreeSet)
           (java.util.concurrent BlockingQueue ConcurrentHashMap ConcurrentMap Executor LinkedBlockingQueue)
           (java.util.concurrent.locks Condition Lock ReentrantLock)
           (java.util.function Supplier)))

(defn names [classes] (sort (map #(.getName ^Class %) classes)))

(defprotocol Kind (kind [x]))
(extend-protocol Kind
  SortedMap (kind [_] :sorted)
  ConcurrentMap (kind [_] :concurrent)
  java.util.Map (kind [_] :map)
  AbstractList (kind [_] :list)
  TemporalAmount (kind [_] :amount)
  Object (kind [_] :other))

(defmulti describe class)
(defmethod describe SortedSet [_] :sorted-set)
(defmethod describe Lock [_] :lock)
(defmethod describe Supplier [_] :supplier)
(defmethod describe :default [_] :other)

(deftype Cell [] clojure.lang.IDeref (deref [_] 1))

(defn -main []
  (doseq [c [String Long Double Character Class TreeMap TreeSet LinkedHashMap LinkedList ArrayList java.util.Stack
             StringBuilder ConcurrentHashMap LinkedBlockingQueue java.util.concurrent.ThreadPoolExecutor
             ReentrantLock LocalDate Period Month java.io.PrintStream java.io.PushbackReader clojure.lang.Atom
             clojure.lang.Var clojure.lang.PersistentVector clojure.lang.PersistentHashMap NavigableMap
             java.util.function.UnaryOperator]]
    (println (.getName ^Class c) (.isInterface ^Class c) (.getSuperclass ^Class c) (names (supers c))))
  (doseq [c [TreeMap String java.util.List clojure.lang.IDeref BlockingQueue LocalDate]]
    (println (map #(.getSimpleName ^Class %) (bases c))))
  (let [samples [(TreeMap.) (HashMap.) (ConcurrentHashMap.) {} (ArrayList.) [] (range 2) (TreeSet.) (atom 1) (Cell.)
                 (ReentrantLock.) (.newCondition (ReentrantLock.)) Duration/ZERO Instant/EPOCH Month/MAY
                 (LinkedBlockingQueue.) (.keySet (HashMap.)) (.subList (ArrayList.) 0 0) "s" 1 nil]]
    (doseq [c [SortedMap AbstractMap ConcurrentMap SequencedCollection AbstractList java.util.AbstractSet Queue
               Supplier Lock Condition Temporal TemporalAccessor clojure.lang.IMapIterable
               java.lang.constant.Constable]]
      (println (apply str (map #(if (instance? c %) "x" ".") samples)) (.getSimpleName ^Class c)))
    (println (map kind (butlast samples)))
    (println (map describe samples)))
  (println (map kind [(reify SortedMap) (reify ConcurrentMap) (reify java.util.Map)]))
  (derive SortedMap ::ordered)
  (println (isa? TreeMap ::ordered) (isa? HashMap ::ordered) (contains? (ancestors TreeMap) ::ordered)
           (isa? java.util.concurrent.ExecutorService Executor) (isa? Executor Lock))
  (let [^NavigableMap m (TreeMap. {1 :a 5 :b})]
    (println (.firstKey m) (.floorKey m 4) (inc (.size m)) (str (.headMap m 5))))
  (let [^Queue q (LinkedBlockingQueue. 2)]
    (println (.offer q 1) (.add q 2) (.offer q 3) (.peek q) (.element q) (.contains q 2) (vec q) (count q)
             (vec (ArrayList. q)) (.poll q) (.remove q) (.poll q) (.isEmpty q)
             (try (.remove q) (catch java.util.NoSuchElementException _ :empty)))))
