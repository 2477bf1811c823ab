(ns optimizer.peeks
  "Results that are only tested or taken apart, slots that a site calls itself, and closures that read captures late.
  Each site meets every kind of value.")

(defmacro attempt [form]
  `(try ~form (catch Throwable e# (class e#))))

(def calls (atom []))
(defn- note [what] (swap! calls conj what))

(defrecord Point [a b])

(deftype Entry [k v]
  clojure.lang.IMapEntry
  (key [_] k)
  (val [_] v)
  (getKey [_] k)
  (getValue [_] (note :get-value) v))

(deftype Table []
  clojure.lang.Associative
  (entryAt [_ k] (note [:entry-at k]) (when (= k :a) (Entry. k :own)))
  (containsKey [_ k] (note [:contains k]) (= k :a))
  (valAt [_ k] [:one k])
  (valAt [_ k fallback] [:two k fallback])
  (assoc [_ k v] {:assoced [k v]})
  (cons [_ item] [:consed item])
  (seq [_] (note :seq) nil))

(def wide (zipmap [:a :b :c :d :e :f :g :h :i :j] (cons nil (cons false (range)))))

(defn- values []
  [nil {} {:a 1 :b nil} {:b false} (with-meta {:a 2} {:m 1}) wide {"a" 1 0 :zero :a 3} (sorted-map :a 4)
   (zipmap (range 20) (range 20)) (->Point 5 nil) [] [:x] (vec (range 40)) (with-meta [] {:m 1}) (subvec [1 2] 1)
   (first {:k :v}) #{} #{:a} (hash-map) (dissoc wide :a :b :c :d :e :f :g :h :i :j) () '(1) (range 0) (range 2)
   (lazy-seq (note :realised) nil) (map inc [1]) "" "s" (object-array 0) (long-array 1) (java.util.ArrayList.)
   (java.util.HashMap. {:a 6}) (Table.) 7 :a true])

(defn- shown [value]
  (cond (instance? Table value) :table
        (some-> value class .isArray) :array
        :else value))

(defn- tested [coll]
  [(attempt (if (seq coll) :some :none)) (attempt (nil? (seq coll))) (attempt (not (seq coll)))
   (attempt (boolean (seq coll))) (attempt (empty? coll)) (attempt (or (seq coll) :kept))])

(defn- found [m k]
  [(attempt (if-let [entry (find m k)] [(val entry)] :none))
   (attempt (nil? (find m k)))
   (attempt (val (find m k)))
   (attempt (when-some [entry (find m k)] (note :between) [(val entry) (val entry)]))
   (attempt (when-let [entry (find m k)] [(key entry) (val entry)]))])

(defn- looked-up [m k]
  [(attempt (get m k)) (attempt (get m k :none)) (attempt (contains? m k))
   (attempt (.valAt ^clojure.lang.ILookup m k)) (attempt (.valAt ^clojure.lang.ILookup m k :none))])

(defn- changed [m k]
  (mapv #(if (coll? %) (count %) (shown %))
        [(attempt (assoc m k 9)) (attempt (dissoc m k)) (attempt (conj m [k 9]))]))

(defn- by-keyword [m] [(:a m) (:a m :none) (let [{:keys [a b] :or {b :default}} [m]] [a b])])

(defn- classified [value]
  (mapv #(if % 1 0)
        [(instance? Number value) (instance? clojure.lang.APersistentMap value) (instance? Object value)
         (instance? clojure.lang.ASeq value) (instance? java.util.AbstractList value) (number? value)
         (integer? value) (int? value)]))

(defn- reduced-parts [m]
  [(reduce (fn [seen k] (if (= k :stop) (reduced (conj seen :stopped)) (conj seen k))) [] (keys m))
   (reduce (fn [seen v] (conj seen v)) [] (vals m))
   (reduce (fn [seen k] (conj seen k)) [] (rest (keys m)))
   (vec (vals m))])

(defn- from-empty [k m]
  (let [merged (merge {} m)]
    [(assoc {} k 1) (assoc nil k 1) (dissoc (assoc {} k 1) k) (meta (assoc ^:m {} k 1))
     merged (meta merged) (class merged) (meta (conj ^:m {} m))]))

(defn- chooser [test yes no]
  (fn [x] (try (if (test x) (yes x) (no x)) (catch ArithmeticException _ [(test x) (no x)]))))

(defn- late-captures []
  (letfn [(even [n a b] (if (zero? n) a ((odd-of a b) (dec n))))
          (odd-of [a b] (fn [n] (if (zero? n) b (even (dec n) a b))))]
    (prn (even 4 :even :odd) (even 3 :even :odd)))
  (prn (mapv (first (shuffle [(chooser even? #(/ 8 %) -)])) [0 1 2])))

(defn -main []
  (doseq [value (values)]
    (reset! calls [])
    (prn (mapv #(if (seq? %) (count %) %) (tested value)) (by-keyword value))
    (doseq [k [:a :b 0]]
      (prn k (found value k) (looked-up value k) (changed value k)))
    (prn @calls))
  (dotimes [_ 2]
    (prn (map (comp (partial apply str) classified)
              (concat (values) [1.5 1/2 1N 1M (int 1) (float 1) Long/MAX_VALUE \c]))))
  (doseq [m [nil {} {:a 1} {:a 1 :stop 2 :z 3} {"a" 1 "b" 2} wide (with-meta {:a 1 :b 2} {:own 1})]]
    (prn (reduced-parts m) (from-empty :k m) (from-empty "k" m)))
  (prn (.hashCode ()) (= (hash String) (hash String)) (count (set [String Long Double Object String])))
  (late-captures))
