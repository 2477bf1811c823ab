(ns optimizer.call-sites
  "One site meets many kinds of value, so that each short path and each cache must give way.")

(defmacro attempt [form]
  `(try ~form (catch Throwable e# (class e#))))

(defrecord Point [a b])
(deftype Table []
  clojure.lang.ILookup
  (valAt [_ k] [:one k])
  (valAt [_ k fallback] [:two k fallback]))

(defn- three [m] [(:a m) (:b m) (:c m :none) (:a m 0)])
(defn- ten [{:keys [a b c d e f g h i j] :or {c 3 j 10}}] [a b c d e f g h i j])
(defn- lone [m] (:b m))

(defn- lookups []
  (let [maps [{:a 1 :b 2} {:b 3 :c nil} {} nil 7 :a "s" #{:a :c} (->Point 1 2) (assoc (->Point 1 2) :c 3)
              (with-meta {:c 4} {:m 1}) {:a 1 "b" 2} (sorted-map :b 5) (Table.) (transient {:b 6})
              (java.util.HashMap. {:a 8}) (zipmap [:j :i :h :g :f :e :d :c :b :a] (range))]]
    (dotimes [_ 2]
      (doseq [m maps] (prn (three m) (lone m) (ten m)))))
  (let [shapes (for [i (range 600)] (assoc {(keyword (str "k" i)) 0} (if (odd? i) :a :b) i))]
    (prn (hash (mapv three shapes)) (hash (mapv lone shapes)))))

(defn- indexed [v ^long i]
  [(attempt (v i)) (attempt (nth v i)) (attempt (nth v i :none)) (attempt (count v))])

(defn- indexes []
  (doseq [v [[1 2] [] (first {:k :v}) (vec (range 40)) (subvec [1 2 3] 1) '(1 2) "ab" {1 :one} #{1} inc nil]
          i [-1 1 2 39 4294967297]]
    (prn (indexed v i)))
  (prn (for [x [1 1.0 1N]] (attempt ([:a :b :c] (+ x x))))))

(deftype Agreeable [] Object (equals [_ _] true) (hashCode [_] 1))

(defn- tokens [x] [(= x :k) (= :k x) (= x \k) (= x nil) (= nil x) (= x true)])
(defn- members [x] [(#{:k :l} x) (contains? #{\k :l} x) (#{\k \l} x)])
(defn- order [a b] [(min a b) (max a b) (compare a b)])

(defn- comparisons []
  (doseq [x [:k :z \k \z nil true false 107 1.5 "k" 'k (Agreeable.)]] (prn (tokens x) (members x)))
  (prn (tokens (lazy-seq (println "realised") nil)))
  (prn (members (lazy-seq (println "hashed") nil)))
  (doseq [[a b] [[1 2] [-1 -2] [3 3] [1 1.0] [-5 Long/MAX_VALUE] [1/2 0]]] (prn (order a b))))

(definterface Marked)
(deftype Mark [] Marked)

(defn- classes [x]
  [(char? x) (boolean? x) (double? x) (instance? Long x) (instance? Integer x) (instance? Comparable x)
   (instance? java.io.Serializable x) (instance? Marked x) (instance? Number x) (instance? Exception x)
   (attempt (.charValue ^Character x)) (attempt (.isNaN ^Double x))])

(defprotocol Named (label [x]))
(extend-protocol Named Object (label [_] :object) nil (label [_] :nil) Long (label [_] :long))
(deftype Own [] Named (label [_] :own))
(defn- labels [xs] (into (sorted-set) (map #(label %)) (mapcat #(repeat 20 %) xs)))

(defn- extensions []
  (let [xs ["s" :k nil 1 2.5 \c (Own.)]]
    (prn (labels xs))
    (extend-protocol Named String (label [_] :string))
    (prn (labels xs))
    (extend-protocol Named String (label [_] :text) Object (label [_] :other))
    (prn (labels xs))))

(deftype Callee []
  clojure.lang.IFn
  (invoke [_] 0)
  (invoke [_ a b] [a b])
  (invoke [_ a b c d] [a b c d]))

(defn- optional-parts [c]
  (let [[a b] (when c [c 2])
        {:keys [x y] :or {y :none}} (when c {:x c :y nil})
        {:keys [z]} (when c {:z c})
        v (when c [c])]
    [a b x y z (count v) (attempt (nth (when c {:x c}) 0 nil))]))

(def ^:dynamic *a* 0)
(def ^:dynamic *b* 0)

(defn- made-in-a-branch [c]
  (let [v [c] f (fn [] c)]
    (loop [seen []]
      (if (< (count seen) 2)
        (recur (conj seen v))
        (if c [(identical? (seen 0) (seen 1)) (f)] :unused)))))

(defn- nested-bindings []
  (binding [*a* 1 *b* 1 *print-length* 9 *print-level* 9 *print-meta* false *flush-on-newline* true]
    [(binding [*a* 2]
       (set! *b* 3)
       (binding [*print-level* 8]
         [*a* *b* (map (get-thread-bindings) [#'*a* #'*b* #'*print-level*]) @(future [*a* *b* *print-length*])]))
     *a* *b*]))

(defn- belied-hints [[x whole items failure]]
  (prn (attempt (.longValue ^Long x)) (attempt (Long/.longValue x)) (attempt (.longValue ^Number x))
       (attempt (.doubleValue ^Double x)) (attempt (.intValue ^Integer whole)))
  (prn (attempt (.toString ^String whole)) (attempt (.getClass ^String whole))
       (attempt (.toString ^java.util.List whole)))
  (prn (attempt (.size ^java.util.List items)) (attempt (.size ^java.util.Set items))
       (attempt (.count ^clojure.lang.PersistentVector items))
       (attempt (.count ^clojure.lang.IPersistentVector items))
       (attempt (.getMessage ^RuntimeException failure))))

(defn- short-sources []
  (doseq [tail [nil () '(3 4) [3 4] (keys {:a 1}) ((fn [& xs] xs) 3 4) (range 7) (map inc [2])]
          cells [1 6 8 9]
          :let [items (nth (iterate #(cons 0 %) tail) cells)]]
    (prn (count items) (vec items) (mapv str items) (every? some? items)))
  (doseq [n [0 1 6 7 33 70]
          :let [items (java.util.ArrayList. ^java.util.Collection (range n))]]
    (prn (= (vec items) (range n)) (= (vec (repeat n :a)) (repeat n :a)) (nil? (seq items))
         (nth items 6 :none) (nth items -1 :none) (reduce + 0 items))))

(defn -main []
  (belied-hints [1.5 1 #{1} (Error. "failed")])
  (short-sources)
  (lookups)
  (indexes)
  (comparisons)
  (doseq [x [\a true 1.5 (float 1) 1 Long/MIN_VALUE (int 1) nil (Mark.) (ex-info "" {}) []]] (prn (classes x)))
  (extensions)
  (let [f (Callee.)]
    (dotimes [_ 2] (prn (f) (attempt (f 1)) (f 1 2) (f 1 2 3 4))))
  (prn (optional-parts nil) (optional-parts 1))
  (prn (apply + [1 2]) (apply + []) (apply list [1 2 3]) (apply (fn [a & r] [a r]) (first {:k :v})))
  (prn (binding [*a* 1 *b* 2 optimizer.call-sites/*a* 3] [*a* *b*]) (binding [] *a*))
  (prn (made-in-a-branch 1) (made-in-a-branch nil) (nested-bindings))
  (shutdown-agents))
