(ns classes.overloads
  "Which overload a call means, with hints and without, and functions as functional interfaces."
  (:require [clojure.java.io :as io])
  (:import (java.io File FileFilter FilenameFilter PrintWriter StringWriter)
           (java.time Duration LocalDate)
           (java.time.temporal ChronoField ChronoUnit TemporalField TemporalUnit)
           (java.util ArrayList Collection Date HashMap List Objects Optional SortedMap TreeMap)
           (java.util.concurrent Callable CompletableFuture ExecutorService Executors)
           (java.util.concurrent.atomic AtomicInteger AtomicLong AtomicReference)
           (java.util.function Consumer Function IntPredicate LongSupplier Predicate Supplier ToIntFunction)))

(defmacro show
  "Prints the value of each form, or the class of what it throws."
  [& forms]
  `(prn ~@(for [form forms] `(try ~form (catch Exception e# (class e#))))))

(defn opaque [x] (first [x]))

(defn hinted-functions []
  (let [^ExecutorService pool (Executors/newSingleThreadExecutor)
        one (fn [] 1)]
    (show @(.submit pool ^Runnable (fn [] 1)) @(.submit pool ^Callable (fn [] 1))
          @(.submit pool ^Runnable #(inc 0)) @(.submit pool ^Callable #(inc 0))
          @(.submit pool ^Runnable one) @(.submit pool ^Callable one)
          @(^[Runnable] ExecutorService/.submit pool one) @(^[Callable] ExecutorService/.submit pool one))
    (.shutdown pool)))

(defn boxes-and-primitives []
  (let [numbers #(ArrayList. [5 0 1])
        without (fn [remove!] (let [items (numbers)] [(remove! items) (vec items)]))]
    (show (without #(.remove ^List % 0)) (without #(.remove ^List % (int 0)))
          (without #(.remove ^List % (Long/valueOf 0))) (without #(.remove ^List % ^Long (opaque 0)))
          (without #(.remove ^List % (Integer/valueOf 0))) (without #(.remove ^List % (opaque 0)))
          (without #(.remove % 0)) (without #(.remove ^Collection % 0))
          (without #(^[int] List/.remove % (opaque 0))) (without #(^[Object] List/.remove % 0))))
  (show (str (.append (StringBuilder.) ^Character (opaque nil))) (str (.append (StringBuilder.) ^Long (opaque nil)))
        (String/valueOf ^Boolean (opaque nil)) (String/valueOf (opaque nil)) (String/valueOf nil)
        (String/valueOf (char-array "ab")) (str (.insert (StringBuilder. "ab") 1 ^CharSequence (StringBuilder. "x"))))
  (show (class (Math/abs (int -1))) (class (Math/abs -1)) (class (Math/round (float 1.5))) (Math/round 1.5)
        (Math/multiplyExact 3000000000 (int 2)) (class (Objects/checkIndex 1 2)) (Objects/checkIndex 3000000000 4000000000))
  (show (clojure.lang.Numbers/add 1 2) (clojure.lang.Numbers/add (opaque 1) 2.5) (clojure.lang.Numbers/divide 1.0 0.0)
        (clojure.lang.Numbers/and (opaque 6) 3) (clojure.lang.Numbers/not (opaque 6))
        (class (clojure.lang.RT/intCast 1)) (clojure.lang.Util/equiv 1 1)))

(defn no-overload-fits []
  (show (Thread/sleep 0.5) (Thread/sleep (opaque 0.5)) (Thread/sleep (opaque "1")) (Thread/sleep (opaque (int 0)))
        (Date. (opaque :now)) (.getTime (Date. (opaque 5))) (.charAt "abc" 1.9) (.charAt (opaque "abc") 1.9)
        (.indexOf "abc" (opaque 98.0)) (.compareTo "a" (opaque 1))
        (ArithmeticException. (opaque (Exception.))) (ex-message (ArithmeticException. nil))))

(defn printing []
  (let [text (StringWriter.)]
    (doto (PrintWriter. text)
      (.print (char-array "ab")) (.print ^String (opaque nil)) (.print 1) (.print (float 0.1)) (.print \c)
      (.print true) (.print (opaque :k)) (-> (.printf "%s" (object-array [2])) (.print 3)) .flush)
    (prn (str text))))

(defn result-types
  "Each inner call decides the overload of the outer one."
  []
  (let [items (ArrayList. [5 0 1])
        tree (TreeMap. {1 :a 2 :b 3 :c})]
    (show (.remove items (.size (ArrayList.))) (.remove items (.get (ArrayList. [1]) 0)) (vec items)
          (.lastKey (.headMap tree 3)) (.firstKey (.descendingMap tree))
          (keys (TreeMap. ^SortedMap (.descendingMap tree)))
          (.join (.thenApply (.thenApply (CompletableFuture/completedFuture 1) inc) str)))))

(defn interfaces-as-parameters []
  (let [day (LocalDate/of 2020 2 28)
        ^TemporalUnit unit ChronoUnit/DAYS
        ^TemporalField field ChronoField/DAY_OF_MONTH]
    (show (str (.plus day 2 unit)) (.get day field) (.isSupported day unit) (.isSupported day field)
          (.isSupported (opaque day) ChronoUnit/HOURS) (str (Duration/of 2 unit))
          (.isBefore day ^java.time.chrono.ChronoLocalDate (.plusDays day 1)))))

(definterface Visitor
  (visit [^java.util.function.Function f]))

(deftype Countdown [n]
  Visitor
  (visit [_ f] (.apply f n))
  Iterable
  (iterator [_] (.iterator ^Iterable (range n 0 -1)))
  (forEach [_ action] (.accept action n)))

(defn functional-interfaces []
  (let [^Predicate even even?
        ^Function named :name
        ^Supplier boxed (atom 3)
        ^LongSupplier rounded (constantly 2.5)
        ^ToIntFunction size count
        ^IntPredicate small #(< % 3)
        ^Consumer ignore identity
        ^Function absent nil]
    (show (.test even 2) (.test even 1) (.apply named {:name "n"}) (.get boxed) (.getAsLong rounded)
          (class (.applyAsInt size "ab")) (.test small 2) (.accept ignore 1) absent
          (instance? Predicate even) (ifn? even) (instance? clojure.lang.Atom boxed)))
  (let [table (HashMap.)]
    (show (.computeIfAbsent table 1 inc) (.merge table 1 5 +) (.compute (opaque table) 1 vector)
          (mapv #(.computeIfAbsent (opaque table) % {2 :two 3 :three}) [2 3 4])
          (.computeIfAbsent table 9 (opaque "no function")) (.computeIfAbsent (opaque table) 9 (opaque 1))
          (.computeIfAbsent table 8 (reify Function (apply [_ k] (- k))))))
  (show (let [items (ArrayList. [1 2 3])] (.removeIf (opaque items) #{2}) (.replaceAll items inc) (vec items))
        (.updateAndGet (AtomicLong. 1) inc) (.accumulateAndGet (AtomicInteger. 1) 2 +)
        (.updateAndGet (AtomicReference. []) #(conj % 1)) (.get (.map (Optional/of 1) inc))
        (.get (ThreadLocal/withInitial (constantly 4))) (.transform "a" keyword))
  (let [seen (atom [])
        note #(swap! seen conj %)]
    (.forEach ^Iterable (Countdown. 2) note)
    (show (.visit (Countdown. 3) inc) (.visit (opaque (Countdown. 4)) inc) @seen))
  (let [thread (Thread. #(do))]
    (.setUncaughtExceptionHandler thread (fn [_ _]))
    (show (instance? Thread$UncaughtExceptionHandler (.getUncaughtExceptionHandler thread)))))

(defn filters []
  (let [folder (doto (File/createTempFile "overloads" "") .delete .mkdir)
        names #(sort (map File/.getName %))]
    (run! #(spit (io/file folder %) "") ["a.txt" "b.csv"])
    (show (names (.listFiles folder ^FileFilter (fn [file] (= "a.txt" (File/.getName file)))))
          (names (.listFiles folder ^FilenameFilter (fn [& arguments] (= "b.csv" (second arguments)))))
          (names (.listFiles folder (reify FilenameFilter (accept [_ _ name] (= "a.txt" name))))))
    (run! io/delete-file (reverse (file-seq folder)))))

(defn -main []
  (hinted-functions)
  (boxes-and-primitives)
  (no-overload-fits)
  (printing)
  (result-types)
  (interfaces-as-parameters)
  (functional-interfaces)
  (filters))
