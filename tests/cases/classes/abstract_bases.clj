(ns classes.abstract-bases
  "Proxies of the abstract classes that have no state, and all that they inherit."
  (:import (clojure.lang AFn AFunction AMapEntry APersistentMap APersistentSet APersistentVector ASeq IPersistentMap
                         Obj RestFn)
           (java.util AbstractCollection AbstractList AbstractMap AbstractMap$SimpleEntry AbstractMap$SimpleImmutableEntry
                      AbstractQueue AbstractSequentialList AbstractSet ArrayDeque ArrayList Collection Collections
                      HashMap HashSet LinkedHashMap List Map Map$Entry Queue TreeSet)))

(defmacro show
  "Prints the value of each form as it is then, or the class of what it throws."
  [label & forms]
  `(println (str ~label ":")
            ~@(for [form forms] `(try (pr-str ~form) (catch Exception e# (.getSimpleName (class e#)))))))

(defn functions []
  (let [^AFn f (proxy [AFn] [] (invoke ([] :none) ([a b] [a b])))
        ^AFn bare (proxy [AFn] [])]
    (show "AFn" (f) (f 1 2) (apply f [1 2]) (.call f) (.run f) (f 1) (bare) (apply bare (range 30)) (ifn? f) (fn? f)
          (try (bare 1 2 3 4 5 6 7 8 9) (catch clojure.lang.ArityException e (.-actual e)))))
  (let [^AFunction f (proxy [AFunction] [] (invoke [a b] (> a b)))]
    (show "AFunction" (fn? f) (sort f [1 3 2]) (.compare f 1 1) (meta f) (meta (with-meta f {:a 1})) ((with-meta f {}) 2 1)))
  (let [f (proxy [RestFn] [] (getRequiredArity [] 1) (doInvoke [a more] [a more]))]
    (show "RestFn" (f) (f 1) (f 1 2 3) (apply f [1]) (apply f nil) (take 2 (second (apply f (range)))) (fn? f)
          (f 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22)))
  (let [make (fn make [m] (proxy [Obj] [m] (withMeta [m] (make m))))]
    (show "Obj" (meta (make {:a 1})) (meta (vary-meta (make nil) assoc :b 2)) (meta (proxy [Obj] [])))))

(defn reading-collection [label ^Collection c]
  (show label c (str c) (seq c) (count c) (vec c) (into #{} c) (reduce + c) (.size c) (.isEmpty c) (.contains c 2) (.contains c (int 2))
        (.containsAll c [1 2]) (.containsAll c [1 9]) (vec (.toArray c)) (vec (.toArray c (object-array [0 0 0 0 0 0])))
        (ArrayList. c) (with-out-str (.forEach c pr))))

(defn reading-list [label ^List l]
  (reading-collection label l)
  (show "  as a list" (.get l 1) (.get l 9) (nth l 2) (.indexOf l 2) (.lastIndexOf l 2) (.indexOf l 9) (.subList l 1 3) (.subList l 2 9)
        (.getFirst l) (.getLast l) (.previous (.listIterator l 3)) (.next (.listIterator l)))
  (show "  equality" (.equals l [1 2 3 2]) (.equals l [1 2 3]) (.equals l (ArrayList. [1 2 3 2])) (.equals [1 2 3 2] l) (= l [1 2 3 2])
        (= '(1 2 3 2) l) (= l [1 2 3 2 1]) (= l #{1}) (.hashCode l) (hash l)))

(defn refusing [^Collection c]
  (show "  changes" (.add c 1) (.addAll c []) (.remove c 1) (.removeAll c []) (.retainAll c [1]) (.clear c))
  (when (instance? List c)
    (let [^List l c] (show "  by index" (.set l 0 1) (.add l 0 1) (.remove l (int 0)) (.addAll l 0 [1])))))

(defn seq-of [[x & more] m]
  (proxy [ASeq] [m] (first [] x) (next [] (when more (seq-of more nil))) (withMeta [m] (seq-of (cons x more) m))))

(defn vector-of* [v]
  (proxy [APersistentVector] []
    (count [] (count v))
    (nth ([i] (nth v i)) ([i not-found] (proxy-super nth i not-found)))
    (assocN [i x] (vector-of* (assoc v i x)))
    (cons [x] (vector-of* (conj v x)))))

(defn map-of [^IPersistentMap m]
  (proxy [APersistentMap] []
    (count [] (count m))
    (seq [] (seq m))
    (iterator [] (.iterator m))
    (containsKey [k] (contains? m k))
    (entryAt [k] (find m k))
    (valAt ([k] (get m k)) ([k not-found] (get m k not-found)))
    (assoc [k v] (map-of (assoc m k v)))
    (without [k] (map-of (dissoc m k)))))

(defn reading-map [label ^Map m]
  (show label m (str m) (count m) (get m :a) (get m :z 0) (:b m) (contains? m :b) (keys m) (vals m) (into {} m) (HashMap. (dissoc (into {} m) :b)))
  (show "  as a Map" (.size m) (.isEmpty m) (.get m :a) (.getOrDefault m :z 0) (.containsKey m :b) (.containsValue m 1) (.containsValue m 5)
        (str (.keySet m)) (str (.values m)) (.contains (.keySet m) :a) (.contains (.entrySet m) (first {:a 1})) (.size (.entrySet m))
        (with-out-str (.forEach m pr)))
  (show "  equality" (.equals m {:a 1 :b nil}) (.equals m {:a 1 :c nil}) (.equals {:a 1 :b nil} m) (= m {:a 1 :b nil}) (= {:a 1 :b nil} m)
        (= m {:a 2 :b nil}) (= m []) (== (.hashCode m) (.hashCode {:a 1 :b nil})) (== (hash m) (hash {:a 1 :b nil}))))

(defn persistent []
  (let [s (seq-of [1 2 3 2] {:m 1})]
    (reading-list "ASeq" s)
    (refusing s)
    (show "  as a seq" (meta s) (meta (with-meta s {:n 2})) (rest s) (rest (seq-of [1] nil)) (conj s 0) (empty s) (seq? s) (identical? s (seq s))
          (first (proxy [ASeq] []))))
  (let [v (vector-of* [1 2 3 2])]
    (reading-list "APersistentVector" v)
    (refusing v)
    (show "  as a vector" (vector? v) (v 1) (v :a) (v 1 2) (get v 2) (get v :a 0) (nth v 9 :none) (contains? v 3) (contains? v 4) (find v 0) (peek v)
          (rseq v) (count (seq v)) (conj v 5) (assoc v 0 :x) (assoc v :a 1) (subvec v 1 3) (compare v [1 2 4 0]) (compare v [9]) (compare [1 2 3 2] v)
          (seq (vector-of* [])) (peek (vector-of* [])) (pop v) (let [[a _ & more] v] [a more])))
  (let [e (proxy [AMapEntry] [] (key [] :k) (val [] 1) (getKey [] :k) (getValue [] 1))]
    (show "AMapEntry" e (key e) (val e) (map-entry? e) (nth e 2) (conj e 2) (assoc e 1 2) (pop e) (empty e) (into {} [e]) (= e [:k 1])
          (== (hash e) (hash [:k 1])) (.setValue ^Map$Entry e 2)))
  (let [s (proxy [APersistentSet] [{1 1 2 2}])]
    (reading-collection "APersistentSet" s)
    (refusing s)
    (show "  as a set" (set? s) (s 1) (s 3) (get s 2) (contains? s 2) (= s #{1 2}) (= #{1 2} s) (= s #{1 3}) (.equals ^Object s (HashSet. [1 2]))
          (.hashCode ^Object s) (== (hash s) (hash #{1 2})) (conj s 3)))
  (let [^Map m (map-of {:a 1 :b nil})]
    (reading-map "APersistentMap" m)
    (show "  as a map" (map? m) (m :a) (m :z 0) (m) (conj m [:c 3]) (conj m {:c 3} nil (first {:d 4})) (conj m [1]) (merge m m) (update m :a inc)
          (dissoc m :a) (reduce-kv #(conj %1 %2 %3) [] m) (.put m 1 2) (.remove m :a) (.putAll m {}) (.clear m))))

(defn list-over ^List [^List store]
  (proxy [AbstractList] []
    (size [] (.size store))
    (get [i] (.get store i))
    (set [i x] (.set store i x))
    (add ([x] (.add store x)) ([i x] (.add store i x)))
    (remove [i] (.remove store (int i)))))

(defn changing-list [^List l]
  (show "  changes" (.add l 5) (.add l 0 0) (.addAll l [6 7]) (.addAll l 1 [8 9]) (.addAll l 99 [1]) l (.set l 0 -1) (.remove l (int 1)) (.removeAll l [2])
        (.retainAll l [-1 1 3 5 6 9]) (.removeIf l neg?) l (.sort l >) l (.replaceAll l inc) l (Collections/reverse l) l)
  (let [part (.subList l 1 4)]
    (show "  a view" part (.add part 0) (.remove part (int 0)) (.set part 0 :x) (.get part 3) l (.clear (.subList part 0 2)) part l (.subList l 2 1)))
  (let [cursor (.listIterator l)]
    (show "  a cursor" (.remove cursor) (.hasPrevious cursor) (.previous cursor) (.next cursor) (.set cursor :a) (.add cursor :b) (.set cursor :c)
          (.nextIndex cursor) (.previous cursor) (.remove cursor) (.previousIndex cursor) l (.listIterator l 9) (.clear l) l)))

(defn java-collections []
  (let [c (proxy [AbstractCollection] [] (size [] 2) (iterator [] (.iterator [1 2])))]
    (show "AbstractCollection" (str c) (seq c) (count c) (.contains ^Collection c 2) (vec (.toArray ^Collection c)) (.equals ^Object c [1 2]))
    (refusing c))
  (let [l (proxy [AbstractList] [] (size [] 4) (get [i] (nth [1 2 3 2] i)))]
    (reading-list "AbstractList" l)
    (refusing l)
    (show "  types" (mapv #(instance? % l) [AbstractList AbstractCollection List AbstractSet]) (.size ^List (proxy [AbstractList] []))))
  (changing-list (list-over (ArrayList. [1 2 3 2])))
  (let [store (list-over (ArrayList. [1 2 3 2]))
        ^List l (proxy [AbstractSequentialList] []
                  (size [] (.size store))
                  (listIterator ([] (.listIterator store)) ([i] (.listIterator store i))))]
    (reading-list "AbstractSequentialList" l)
    (show "  by value" (.add l :x) (.remove l :x) (.remove l :x) (.get l 4))
    (changing-list l))
  (let [store (TreeSet. [1 2 3])
        ^Collection s (proxy [AbstractSet] [] (size [] (.size store)) (iterator [] (.iterator store)) (add [x] (.add store x)))]
    (reading-collection "AbstractSet" s)
    (show "  as a set" (= s #{1 2 3}) (= #{1 2 3} s) (.equals s #{1 2 4}) (.hashCode s) (contains? s 1) (.addAll s [3 4 5]) (.addAll s [3])
          (.remove s 1) (.removeAll s [2]) (.removeAll s [3 7 8 9]) s (.clear s) s))
  (let [store (ArrayDeque.)
        ^Queue q (proxy [AbstractQueue] []
                   (size [] (.size store))
                   (iterator [] (.iterator store))
                   (offer [x] (and (< (.size store) 3) (.offer store x)))
                   (peek [] (.peek store))
                   (poll [] (.poll store)))]
    (show "AbstractQueue" (.element q) (.remove q) (.add q 1) (.addAll q [2 3]) (.add q 4) (.addAll q q) (str q) (.element q) (.remove q) (.remove q 3)
          (seq q) (.clear q) (.isEmpty q)))
  (let [store (doto (LinkedHashMap.) (.put :a 1) (.put :b nil))
        ^Map m (proxy [AbstractMap] [] (entrySet [] (.entrySet store)) (put [k v] (.put store k v)))]
    (reading-map "AbstractMap" m)
    (show "  changes" (.putAll m {:c 3 :d 4}) (.remove m :a) (.remove m :z) (.putIfAbsent m :e 5) (.merge m :c 1 +) (.computeIfAbsent m :f name)
          (.remove (.keySet m) :b) (.remove (.values m) 5) (str m) (.put m :self m) (str m) (.clear m) (str m)
          (.put ^Map (proxy [AbstractMap] [] (entrySet [] #{})) 1 2)))
  (let [entry (AbstractMap$SimpleEntry. :k nil), fixed (AbstractMap$SimpleImmutableEntry. (first {1 2}))]
    (show "entries" (str entry) (.setValue entry 1) (key entry) (val entry) (into {} [entry fixed]) (.setValue fixed 3) (.hashCode fixed)
          (= fixed (AbstractMap$SimpleEntry. 1 2)) (= fixed entry) (str fixed))))

(defn -main []
  (functions)
  (persistent)
  (java-collections))
