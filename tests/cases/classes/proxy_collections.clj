(ns classes.proxy-collections
  "Proxies of the collections of java.util: which of their own methods they call, and what core calls."
  (:import (java.util ArrayDeque ArrayList Collection Collections Deque HashMap HashSet
                      IdentityHashMap LinkedHashMap LinkedHashSet LinkedList List ListIterator Map
                      PriorityQueue Queue Stack TreeMap TreeSet WeakHashMap)
           (java.util.concurrent ArrayBlockingQueue ConcurrentHashMap ConcurrentLinkedQueue
                                 LinkedBlockingQueue)))

(defmacro thrown [form]
  `(try ~form :nothing (catch Throwable e# (class e#))))

(defmacro spy
  "A proxy of `base` that notes in `log` each call of these methods, and then does as `base` does."
  [log base arguments & methods]
  `(proxy [~base] ~arguments
     ~@(for [[method & parameters] methods]
         `(~method [~@parameters]
           (swap! ~log conj '~method)
           (let [~(with-meta 'this {:tag base}) ~'this]
             (proxy-super ~method ~@parameters))))))

(def log (atom []))

(defn show [& values]
  (apply prn (concat values [(first (reset-vals! log []))])))

(defn lru ^Map [limit by-access?]
  (proxy [LinkedHashMap] [16 (float 0.75) (boolean by-access?)]
    (removeEldestEntry [_] (> (.size ^Map this) limit))))

(defn linked-maps []
  (doseq [by-access? [false true]
          :let [cache (lru 3 by-access?)]]
    (doto cache (.put :a 1) (.put :b 2) (.put :c 3) (.get :a) (.containsKey :b) (.put :d 4))
    (show (keys cache))
    (doto cache (.computeIfAbsent :e name) (.merge :d 1 +) (.putIfAbsent :f 6) (.getOrDefault :e 0))
    (show (str cache))
    (.putAll cache (sorted-map 1 1 2 2))
    (show (vec (keys cache)) (thrown (run! #(get cache %) (.keySet cache)))))
  (let [plain (LinkedHashMap. 4 (float 0.5) true)]
    (doto plain (.put 1 1) (.put 2 2) (.put 1 3))
    (show plain (thrown (HashMap. 1 (float 0))) (keys (doto (HashMap. 2 (float 4)) (.put 3 0) (.put 1 0) (.put 2 0))))))

(defn maps []
  (let [^Map defaulting (proxy [HashMap] [{:a 1}]
                          (get [k] (let [^HashMap this this] (or (proxy-super get k) :none))))]
    (show (get defaulting :a) (:b defaulting) (get defaulting :b 0) (.getOrDefault defaulting :b 0)
          (count defaulting) (contains? defaulting :b) (= {:a 1} defaulting) (into {} defaulting) defaulting))
  (doseq [^Map m [(spy log HashMap [] (put k v) (get k)) (spy log TreeMap [] (put k v) (get k))
                  (spy log ConcurrentHashMap [] (put k v) (get k))]]
    (doto m (.put 1 1) (.putIfAbsent 2 2) (.merge 1 1 +) (.computeIfAbsent 3 inc) (.computeIfPresent 3 +)
      (.putAll {4 4}))
    (show (str m) (get m 1)))
  (let [^TreeMap tree (spy log TreeMap [(sorted-map 1 :a 2 :b 3 :c)] (firstKey))]
    (show (.firstKey tree) (.headMap tree 3) (.firstKey (.descendingMap tree)) (key (.pollFirstEntry tree)) tree))
  (doseq [^Map m [(spy log IdentityHashMap [] (size)) (spy log WeakHashMap [] (size))]]
    (.put m :k 1)
    (show (count m) (get m :k)))
  (let [^Map m (proxy [HashMap clojure.lang.Counted clojure.lang.IFn] [{1 2}]
                 (count [] (inc (.size ^Map this)))
                 (invoke [k] (get this k)))]
    (show (count m) (m 1) (thrown (nth m 0)) (.computeIfAbsent m 2 inc) (keys m))))

(defn lists []
  (let [^List list (spy log ArrayList [[3 1]] (add x) (get i))]
    (doto list (.add 2) (.addAll [5]))
    (show (nth list 1) (vec list) (reduce + list) (.contains list 5) (= [3 1 2 5] list) list (.subList list 0 2)))
  (let [^ArrayList sorted (proxy [ArrayList Runnable] [[3 1 2]]
                            (iterator [] (.iterator ^Iterable (sort (.toArray ^List this))))
                            (run [] (.clear ^List this)))
        ^List copy (.clone sorted)]
    (show (seq sorted) (nth sorted 0) (.contains sorted 2) (.indexOf sorted 1))
    (.run ^Runnable sorted)
    (show (count sorted) (seq copy) (= (class copy) (class sorted))))
  (doseq [^Deque deque [(spy log ArrayDeque [] (addLast x) (addFirst x) (pollFirst) (peekFirst) (removeFirst))
                        (spy log LinkedList [] (addLast x) (addFirst x) (pollFirst) (peekFirst) (removeFirst))]]
    (doto deque (.add 1) (.offer 2) (.push 0) (.offerLast 3))
    (show (.peek deque) (.poll deque) (.pop deque) (.remove deque) (.element deque) (vec deque)))
  (let [^Stack stack (spy log Stack [] (peek))]
    (show (.push stack 1) (.pop stack) (thrown (.pop stack))))
  (let [iterator (.listIterator (ArrayList. [1 2]))]
    (show (instance? ListIterator iterator) (instance? ListIterator (.iterator (ArrayList.)))
          (.next ^ListIterator iterator) (.previous ^ListIterator iterator) (thrown (.remove iterator)))))

(defn sets []
  (doseq [^Collection set [(spy log HashSet [] (add x) (contains x)) (spy log LinkedHashSet [] (add x) (contains x))
                           (spy log TreeSet [] (add x) (contains x))]]
    (.addAll set [2 1 2])
    (show (contains? set 1) (.containsAll set [1 3]) (vec set) (.remove set 1) set)))

(defn queues []
  (doseq [^Queue queue [(spy log PriorityQueue [] (offer x) (poll) (peek))
                        (spy log LinkedBlockingQueue [] (offer x) (poll) (peek))
                        (spy log ArrayBlockingQueue [4] (offer x) (poll) (peek))
                        (spy log ConcurrentLinkedQueue [] (offer x) (poll))]]
    (doto queue (.add 2) (.addAll [1]) (.offer 3))
    (show (.element queue) (.remove queue) (count queue) (vec queue)))
  (let [^Queue refusing (proxy [LinkedBlockingQueue] [] (offer [_] false))]
    (show (thrown (.add refusing 1)) (.isEmpty refusing)))
  (let [^List view (Collections/synchronizedList (spy log ArrayList [] (add x)))]
    (.add view 1)
    (show (vec view))))

(defn -main []
  (linked-maps)
  (maps)
  (lists)
  (sets)
  (queues))
