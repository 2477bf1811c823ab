(ns optimizer.idioms
  "Calls that the optimiser spells out or does in line must keep their results, errors and order of effects."
  (:import (clojure.lang Associative Counted IDeref IFn IHashEq ILookup IMeta IPersistentStack)
           (java.util ArrayList Iterator LinkedList List PriorityQueue)))

(def ^:private log (atom []))
(defn- noted [label value] (swap! log conj label) value)

(defmacro ^:private show [& forms]
  `(do ~@(for [form forms]
           `(let [result# (try (pr-str ~form) (catch Throwable t# (.getSimpleName (class t#))))]
              (println '~form "=>" result# (first (reset-vals! log [])))))))

(deftype Spy [label inner]
  ILookup
  (valAt [_ k] (noted [label :get k] (get inner k)))
  (valAt [_ k fallback] (noted [label :get-or k] (get inner k fallback)))
  Associative
  (assoc [_ k v] (noted [label :assoc k] (assoc inner k v))))

(defn- paths [m i]
  (show (get-in m [:a :b]) (get-in m [:a i 1]) (get-in m ["s" 0]) (get-in m [(noted 1 :a) (noted 2 i)])
        (get-in m [:x :y :z :w]) (get-in m [:x :y :z :w :v]) (count (get-in m [])) (get-in m [:a :none] :fallback)
        (assoc-in m [:a :b] 2) (assoc-in m [:a i 2] 9) (assoc-in m [:a i 7] 9) (assoc-in m [:n i nil] 1)
        (assoc-in m ["s" 0] \x) (assoc-in m [(noted 1 :k)] (noted 2 3))
        (update-in m [:a :b] inc) (update-in m [:a :b] + 1 2) (update-in m [:a :b] + 1 2 3 4) (update-in m [:a i] pop)
        (update-in m [:a :none] inc) (update-in m [:a] :b) (update-in m [:a] (fn [_ _] 1)) (update-in m [:a] nil)))

(defn- spied [spy]
  (show (get-in spy [:a :b]) (assoc-in spy [:a :b] 2) (update-in spy [:a :b] (fn [n] (noted :f (inc n))))))

(defn- loud [i] (reify Object (toString [_] (noted [:text i] (str i)))))
(defn- unchunked [n] (map #(noted [:made %] (loud %)) (apply list (range n))))

(defn- joins [nothing text]
  (show (apply str nothing) (apply str []) (apply str [nothing]) (apply str [1 nothing]) (apply str [\a nothing :b 2.5])
        (identical? text (apply str [text])) (apply str text) (apply str (reverse text)) (apply str {:a 1 :b 2})
        (apply str (unchunked 1)) (apply str (unchunked 2)) (apply str (unchunked 5))
        (apply str (map (fn [n] (noted n n)) [1 2 3 4])) (apply str (filter odd? (range 70)))
        (apply str (int-array [1 2])) (apply str (ArrayList. [1 2 3 4])) (apply str 5)))

(defn- sorts [rows]
  (show (map :id (sort-by (juxt :group :rank) rows)) (map :id (sort-by (juxt :group (comp - :rank)) rows))
        (map :id (sort-by (comp - :rank) (filter :id rows))) (sort-by (juxt (comp - val) key) {:b 1 :a 1 :c 2})
        (sort-by (juxt count first) ["bb" "c" "ab" ""]) (sort-by (juxt :id) []) (sort-by (comp - :none) [{}])
        (sort-by (comp - :none) rows) (sort-by (juxt :k) [{:k 1} {:k "a"}])
        (count (sort-by (juxt :k) [(Spy. 1 {:k 2}) (Spy. 2 {:k 1})]))))

(defn- seq-steps [& colls]
  (doseq [coll colls]
    (show [(seq coll) (first coll) (next coll) (rest coll) (cons 0 coll) (meta coll)] (peek coll) (pop coll))))

(deftype Own [x]
  Object (equals [_ other] (= x other)) (hashCode [_] -7) (toString [_] nil)
  IHashEq (hasheq [_] (inc x))
  Counted (count [_] x)
  IDeref (deref [_] [x])
  IMeta (meta [_] {:x x})
  IPersistentStack (peek [_] :top) (equiv [_ other] (= x other))
  IFn (invoke [_] 0) (invoke [_ a] (+ x a)) (invoke [this a b] (if (zero? a) b (this (dec a) (inc b))))
  (invoke [_ a b c d] (list a b c d)) (invoke [_ a b c d e] e))

(defn- own-methods [own wide]
  (show (.equals ^Object own 3) (= own 3) (.hashCode ^Object own) (hash own) (count own) @own (meta own) (peek own)
        (pop own) (own) (own 1) (own 4 0) (own 1 2 3) (own 1 2 3 4) (own 1 2 3 4 5) (map own [1 2]) (count wide)
        @(volatile! 1) @(atom 2) @(delay 3) @(future 4) (deref (:none own)) @(count own)))

(defn- drain [^Iterable items]
  (let [it (.iterator items)]
    (loop [all []] (if (.hasNext it) (recur (conj all (.next it))) all))))

(defn- lists [^List items]
  (show (dotimes [i 40] (.add items i)) (.add items nil) (.get items 0) (.get items 40) (.get items 41) (.get items -1)
        (do (.remove items (int 0)) (.add items 0 :front) (.add items 0 :before) (drain items))
        (drain (.subList items 1 4)) (boolean (seq items))
        (let [it (.iterator items)] (.next it) (.add items 1) [(.hasNext it) (.next it)])
        (let [it (.iterator items)] (.next it) (.remove it) (.next it))
        (do (.clear items) [(drain items) (if (seq items) :some :none)]) (.next (.iterator items))))

(defn- heap-iterator []
  (let [^Iterator it (.iterator (PriorityQueue. [1 10 2 11 12 3 4]))]
    (show (loop [seen []]
            (if (.hasNext it) (let [x (.next it)] (when (= x 11) (.remove it)) (recur (conj seen x))) seen)))))

(deftype Seed [^long state])

(defn- scalars [values]
  (show (mapv (fn [v] (= "ab" v)) values) (mapv (fn [v] (= v "")) values)
        (mapv int [\a \uffff (int -5) (short 3) 4 2.5])
        (mapv (fn [n] (.-state (Seed. n))) [1 Long/MIN_VALUE (int 2)])
        (filterv (fn [n] (Character/isWhitespace (char n))) (range 0x2100))
        (filterv (fn [n] (Character/isDigit (char n))) (range 0x700))))

(defn -main [& _]
  (paths {:a {:b 1 0 [5 6]} "s" "text"} 0)
  (spied (Spy. :outer {:a (Spy. :inner {:b 1})}))
  (joins nil "tëxt")
  (sorts (mapv (fn [id] {:id id :group (nth [:b :a :c] (mod id 3)) :rank (mod (* id 7) 4)}) (range 40)))
  (seq-steps nil () '(1) (with-meta '(1 2) {:a 1}) (cons 1 nil) (cons 1 (lazy-seq nil)) [] [1 2] (range 2) "a" {:a 1} 5)
  (own-methods (Own. 3) (Own. 3000000000))
  (run! lists [(ArrayList.) (LinkedList.)])
  (heap-iterator)
  (scalars ["ab" (str \a \b) "abc" "" "ba" nil :ab 'ab (StringBuilder. "ab") 1])
  (shutdown-agents))
