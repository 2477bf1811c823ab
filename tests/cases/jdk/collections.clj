(ns jdk.collections
  "The collections of java.util and java.util.concurrent, and the synchronizers."
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream)
           (java.math RoundingMode)
           (java.util ArrayDeque ArrayList Arrays Base64 BitSet Collection Collections EnumMap EnumSet HashMap HashSet Hashtable
                      IdentityHashMap LinkedHashMap LinkedHashSet LinkedList Objects Stack TreeMap TreeSet Vector)
           (java.util.concurrent ArrayBlockingQueue BlockingQueue ConcurrentHashMap ConcurrentLinkedDeque
                                 ConcurrentLinkedQueue ConcurrentSkipListMap ConcurrentSkipListSet CopyOnWriteArrayList
                                 CopyOnWriteArraySet CyclicBarrier Delayed DelayQueue Exchanger Future$State
                                 LinkedBlockingDeque LinkedBlockingQueue LinkedTransferQueue Phaser PriorityBlockingQueue
                                 SynchronousQueue TimeUnit)
           (java.util.concurrent.atomic AtomicInteger AtomicLong AtomicLongArray AtomicMarkableReference AtomicReference
                                        AtomicStampedReference DoubleAdder LongAccumulator LongAdder)
           (java.util.concurrent.locks StampedLock)))

(defmacro show
  "Prints the value of each form as it is then, or the class of what it throws."
  [label & forms]
  `(println (str ~label ":")
            ~@(for [form forms] `(try (pr-str ~form) (catch Exception e# (.getSimpleName (class e#)))))))

(def ms TimeUnit/MILLISECONDS)
(defn eventually [holds?] (while (not (holds?)) (Thread/sleep 1)) true)

(defn enums []
  (let [units (EnumSet/of TimeUnit/DAYS TimeUnit/SECONDS), table (EnumMap. Future$State)]
    (show "enums" (.isEnum Future$State) (.getEnumConstants String) (count (.getEnumConstants RoundingMode))
          (str (Enum/valueOf Future$State "FAILED")) (Enum/valueOf TimeUnit "x") (str units)
          (count (EnumSet/complementOf units)) (.add units Future$State/FAILED) (.add units nil) (.contains units 1)
          (str (EnumSet/range TimeUnit/MINUTES TimeUnit/DAYS)) (.remove units TimeUnit/DAYS) (= units #{TimeUnit/SECONDS})
          (.put table Future$State/FAILED 1) (.put table Future$State/RUNNING nil) (str (EnumMap. table))
          (.merge table Future$State/FAILED 2 +) (.removeIf (.values table) nil?) (str table))))

(defn legacy []
  (let [table (Hashtable.), items (Vector. [1 2 3])]
    (dotimes [i 12] (.put table (str "k" i) i))
    (show "Hashtable" (.remove table "k2") (.put table 1 nil) (.computeIfAbsent table "z" count) (str table)
          (str (.clone table)) (take 2 (enumeration-seq (.elements table))) (= table (into {} table)))
    (show "Vector" (.addElement items 1) (.insertElementAt items 0 0) items (.indexOf items 1 2) (.elementAt items 9)
          (.setSize items 6) (.lastElement items) (.removeElement items 2) (str (.clone items)) (= items (vec items))
          (.firstElement (Vector.)) (.elementAt (doto (Stack.) (.push :a)) 0))))

(defn bits []
  (let [a (doto (BitSet.) (.set 3) (.set 60 130) (.clear 62 128) (.flip 0 4)), b (BitSet/valueOf (byte-array [5 -128]))
        with (fn [f] (str (doto (.clone a) f)))]
    (show "BitSet" (str a) (str b) (.size a) (.length a) (.cardinality a) (.hashCode a) (.nextSetBit a 62)
          (.nextClearBit a 128) (.previousSetBit a 127) (.previousClearBit a 2) (.nextSetBit a 130) (str (.get a 1 61))
          (with #(.and % b)) (with #(.xor % b)) (with #(.andNot % b)) (.intersects a b) (vec (.toByteArray b))
          (= a (BitSet/valueOf (.toLongArray a))) (.sum (.stream b)) (.get a -1) (.set a 2 1))))

(defn sequenced []
  (let [items (ArrayList. [1 2 3]), deque (ArrayDeque. [1 2 1]), linked (LinkedHashSet. [:a :b]), sorted (TreeSet. [1 2 3])
        table (doto (LinkedHashMap.) (.put :a 1) (.put :b 2))]
    (show "lists" (.reversed items) (.add (.reversed items) 0) items (.reversed [1 2]) (vec (.reversed (LinkedList. [1 2])))
          (.remove (doto (.descendingIterator deque) .next)))
    (show "deques" (vec deque) (.pollFirst (.reversed deque)) (iterator-seq (.descendingIterator (LinkedList. [1 2]))))
    (show "sets" (.addFirst linked :b) (.addLast linked :c) (.reversed linked) (.removeLast linked) (.getFirst linked)
          (.getLast (LinkedHashSet.)) (.reversed sorted) (.removeFirst sorted) (.getLast sorted) (.clone sorted))
    (show "maps" (.putFirst table :c 3) (.putLast table :a 4) (.reversed table) (str (.pollLastEntry table))
          (str (.firstEntry table)) (.getLast (.sequencedKeySet table)) (vec (.reversed (.sequencedValues table)))
          (.clone table) (.reversed (TreeMap. {1 2, 3 4})) (.clone (HashSet. [17 2])) (HashMap/newHashMap 3))))

(defn views []
  (let [fixed (Collections/unmodifiableNavigableMap (TreeMap. {1 2, 3 4}))
        shared (Collections/synchronizedSortedSet (TreeSet. [2 1]))]
    (show "views" (.tailMap fixed 2) (.put (.headMap fixed 2) 0 0) (.pollFirst (.navigableKeySet fixed)) (.add shared 0)
          (.headSet shared 2) (Collections/emptySortedMap) (doto (Collections/newSetFromMap (IdentityHashMap.)) (.add :a))
          (vec (doto (Collections/asLifoQueue (ArrayDeque.)) (.add 1) (.add 2))) (Objects/deepEquals (int-array 1) (int-array 1))))
  (let [a (int-array [1 2 -3]), b (int-array [2 -3 4])]
    (show "Arrays" (Arrays/equals a 1 3 b 0 2) (Arrays/mismatch a 1 3 b 0 3) (Arrays/compare a 0 1 b 0 1)
          (Arrays/compare a 0 4 b 0 1) (Arrays/compareUnsigned (byte-array [-1]) (byte-array [1]))
          (vec (doto a Arrays/parallelSort)) (vec (doto b (Arrays/parallelPrefix +))) (vec (doto (long-array 3) (Arrays/setAll -)))
          (Arrays/binarySearch (object-array [9 5 3 1]) 1 4 2 >) (class (Arrays/copyOf (object-array ["a"]) 2 String/1)))))

(defn utilities []
  (let [encoded (fn [^java.util.Base64$Encoder encoder]
                  (let [out (ByteArrayOutputStream.)]
                    (with-open [stream (.wrap encoder out)]
                      (dotimes [_ 2] (.write stream (.getBytes "abcdefg"))))
                    (str out)))
        decoded #(slurp (.wrap ^java.util.Base64$Decoder %1 (ByteArrayInputStream. (.getBytes ^String %2))))]
    (show "Base64" (encoded (Base64/getEncoder)) (encoded (Base64/getMimeEncoder 8 (.getBytes "|")))
          (decoded (Base64/getMimeDecoder) "YW|JjZA==") (decoded (Base64/getDecoder) "YWJjZA")
          (decoded (Base64/getDecoder) "YW|j"))))

(defrecord Alarm [due]
  Delayed
  (getDelay [_ unit] (.convert unit (- due (System/nanoTime)) TimeUnit/NANOSECONDS))
  (compareTo [_ other] (compare due (:due other))))

(defn queues []
  (doseq [^java.util.Queue queue [(LinkedBlockingQueue. [1 2 3 4 5]) (ArrayBlockingQueue. 5 true [1 2 3 4 5])
                                  (ConcurrentLinkedQueue. [1 2 3 4 5]) (PriorityBlockingQueue. [1 2 3 4 5])
                                  (LinkedBlockingDeque. [1 2 3 4 5]) (ConcurrentLinkedDeque. [1 2 3 4 5])
                                  (LinkedTransferQueue. [1 2 3 4 5])]]
    (show (.getSimpleName (class queue)) (.remove queue 5) (.remove queue 5) (.removeIf queue #(= % 2)) (.add queue nil)
          (do (doto (.iterator queue) .next .remove) (str queue)) (.offer queue 6) (.peek queue) (.remove queue)
          (count queue) (.clear queue) (.poll queue) (.element queue)))
  (doseq [^BlockingQueue queue [(SynchronousQueue.) (SynchronousQueue. true) (LinkedBlockingDeque. 2)
                                (LinkedTransferQueue.) (PriorityBlockingQueue.)]]
    (let [takers (doall (repeatedly 2 (fn [] (future (reduce + (repeatedly 50 #(.take queue)))))))]
      (dotimes [n 100] (.put queue n))
      (show "handed" (reduce + (map deref takers)) (.poll queue 1 ms) (.offer queue 1 1 ms) (.remainingCapacity queue)
            (.drainTo queue (ArrayList.)) (do (.interrupt (Thread/currentThread)) (.take queue)))))
  (let [deque (LinkedBlockingDeque. 2), transfers (LinkedTransferQueue.), taker (future (.take transfers))
        soon (->Alarm (+ (System/nanoTime) 5000000)), alarms (DelayQueue. [(->Alarm (+ (System/nanoTime) 600000000000)) soon])]
    (show "others" (.push deque 1) (.putFirst deque 2) (.offerFirst deque 3 1 ms) (.addLast deque 3) (.takeLast deque)
          (eventually #(.hasWaitingConsumer transfers)) (.tryTransfer transfers 1) @taker (.tryTransfer transfers 2 1 ms)
          (count transfers) (= soon (.take alarms)) (.poll alarms 1 ms) (count alarms))))

(defn concurrent-collections []
  (let [items (CopyOnWriteArrayList. [1 2]), before (.iterator items)
        table (ConcurrentSkipListMap. ^java.util.Comparator >), sorted (ConcurrentSkipListSet. ^Collection (range 5))
        hashed (ConcurrentHashMap. {1 2, 3 4})]
    (show "copy on write" (.addIfAbsent items 2) (.addAllAbsent items [3 3]) (.remove items (int 0)) (.sort items >) items
          (iterator-seq before) (.remove (doto (.iterator items) .next)) (= items [3 2]) (CopyOnWriteArraySet. [2 1 2]))
    (show "skip lists" (.putAll table {1 :a, 2 :b, 3 :c}) (.put table 4 nil) (.putIfAbsent table 1 :z) (.headMap table 1)
          (instance? java.util.concurrent.ConcurrentMap (.tailMap table 2)) (str (.pollFirstEntry table)) (.compute table 2 (fn [_ _])) (.add (.keySet table) 1) table
          (doseq [n sorted] (.remove sorted (inc n))) (.ceiling sorted 0) (.descendingSet (ConcurrentSkipListSet. ^Collection [1 2])))
    (show "bulk" (.reduceValues hashed 1 +) (.search hashed 1 #(when (= %2 4) %1)) (.reduceKeysToLong hashed 1 - 0 +)
          (enumeration-seq (.keys hashed)) (ConcurrentHashMap. 1 0.5 0))))

(defn atomics []
  (let [adder (doto (LongAdder.) (.add 5) .decrement), stamped (AtomicStampedReference. :a 1)]
    (show "numbers" (inc (AtomicLong. 1)) (* 0.5 (AtomicInteger. 3)) (number? adder) (integer? adder) adder (long adder)
          (= 4 adder) (compare adder 5) (double (doto (DoubleAdder.) (.add 1.5))) (.floatValue (AtomicLong. 2))
          (.getThenReset (doto (LongAccumulator. max 0) (.accumulate 7))) (.sumThenReset adder) (zero? adder))
    (show "references" (.compareAndExchange (AtomicReference. :a) :b :c) (.compareAndExchange (AtomicLongArray. 1) 0 0 1)
          (.compareAndSet stamped :a :b 2 3) (.attemptStamp stamped :a 2) (.getStamp stamped)
          (.isMarked (doto (AtomicMarkableReference. :a false) (.attemptMark :a true))))))

(defn synchronizers []
  (let [trips (atom 0), barrier (CyclicBarrier. 2 #(swap! trips inc)), other (future (.await barrier))]
    (show "barrier" (eventually #(= 1 (.getNumberWaiting barrier))) (.await barrier) @other @trips (.await barrier 1 ms)
          (.isBroken barrier) (.await barrier) (.reset barrier) (.isBroken barrier)))
  (let [phaser (Phaser. 2), other (future (.arriveAndAwaitAdvance phaser) (.arriveAndDeregister phaser))]
    (show "phaser" (.arriveAndAwaitAdvance phaser) @other (.getRegisteredParties phaser)
          (.awaitAdvanceInterruptibly phaser 1 1 ms) (.arriveAndDeregister phaser) (.getPhase phaser) (.arrive (Phaser.))))
  (let [exchanger (Exchanger.), other (future (.exchange exchanger :a))]
    (show "exchanger" (.exchange exchanger nil) @other (.exchange exchanger 1 1 ms)))
  (let [lock (StampedLock.), glance (.tryOptimisticRead lock), reading (.readLock lock)]
    (show "stamps" (.validate lock glance) (.tryWriteLock lock 1 ms) (.unlock lock (.tryConvertToWriteLock lock reading))
          (.validate lock glance) (.unlockRead lock reading) (.tryLock (.asWriteLock lock)) (.tryOptimisticRead lock))))

(defn -main []
  (enums)
  (legacy)
  (bits)
  (sequenced)
  (views)
  (utilities)
  (queues)
  (concurrent-collections)
  (atomics)
  (synchronizers)
  (shutdown-agents))
