(ns sweep.unseen
  "More everyday operations of clojure.core, its companion namespaces and common host classes."
  (:require [clojure.set :as set]
            [clojure.string :as str]
            [clojure.walk :as walk]
            [sweep.data :refer :all]
            [sweep.harness :as harness :refer [operations]])
  (:import (java.util ArrayList Arrays Collection Collections HashMap LinkedHashSet List Map Objects TreeMap)))

(def ^:private large (vec (range (* 50 n))))
(def ^:private rows (mapv vec (partition 4 numbers)))
(def ^:private ages (into (sorted-set) (map :age people)))
(def ^:private residents (set (map #(select-keys % [:id :city]) people)))
(def ^:private regions (set (map-indexed (fn [i s] {:town (keyword s) :region (mod i 3)}) syllables)))
(def ^:private forms (mapv (fn [[a b c d]] (list '+ a (list '* b (list '- c d)))) rows))

(defn- leaf-paths [prefix x]
  (if (map? x) (mapcat (fn [[k v]] (leaf-paths (conj prefix k) v)) x) [prefix]))

(def all
  (operations
    leaf-paths (set (leaf-paths [] tree))
    dissoc-nested (mapv #(update % :address dissoc :zip) people)
    assoc-many (mapv #(assoc % :a 1 :b 2 :c 3 :d 4) people)
    average-by (into {} (for [[city ps] (group-by :city people)] [city (quot (apply + (map :age ps)) (count ps))]))
    filter-keys (into {} (filter (fn [[k _]] (even? k))) by-number)
    sort-entries (vec (sort by-word))
    swap-items (mapv #(assoc % 0 (% 3) 3 (% 0)) rows)
    pad-partitions (mapv #(mapv vec (partition 3 3 (repeat 0) %)) rows)
    pairs-while (vec (for [[i x] (map-indexed vector (subvec numbers 0 100)) y numbers :while (> y (* 50 i))] (- x y)))
    lazy-cat (mapv #(reduce + (lazy-cat % [1 2] %)) rows)
    not-empty (vec (keep #(not-empty (filterv odd? %)) rows))
    not-any (count (filter #(and (not-any? zero? %) (not-every? even? %)) rows))
    same-kind (mapv #(into (empty %) (reverse %)) (interleave rows (map set rows)))
    conditional-steps (mapv #(cond->> % (odd? (first %)) (map inc) (even? (peek %)) (remove odd?) true vec) rows)
    gcd (mapv #(loop [a %1 b %2] (if (zero? b) a (recur b (rem a b)))) numbers (rest numbers))
    large-reverse (vec (reverse large))
    large-transduce (transduce (comp (drop 10) (keep #(when (odd? %) (* % %))) (take-while #(< % 9000000000))) + large)
    large-pop (loop [v large] (if (> (count v) 10) (recur (pop v)) v))
    descending-range (mapv #(first (rsubseq ages <= (mod % 80))) numbers)
    bit-flags (reduce #(if (bit-test %2 3) (bit-flip %1 (mod %2 60)) (bit-set %1 (mod %2 7))) 0 numbers)
    run-lengths (mapv #(apply str (mapcat (juxt count first) (partition-by identity %))) lines)
    caesar (apply str (map #(if (<= 97 (int %) 122) (char (+ 97 (mod (- (int %) 84) 26))) %) text))
    kebab-keywords (mapv #(keyword (str/lower-case (str/replace % #"(?<=[a-z])(?=[A-Z])" "-"))) words)
    query-string (mapv #(str/join "&" (for [[k v] (:address %)] (str (name k) "=" v))) people)
    indent-lines (str/join "\n" (map-indexed #(str (inc %1) "  " %2) (str/split-lines text)))
    extract-numbers (mapv #(mapv parse-long (re-seq #"\d+" %)) csv-lines)
    make-pattern (mapv #(re-find (re-pattern (str % "\\s\\w+")) (first lines)) (subvec words 0 200))
    common-prefix (mapv #(count (take-while true? (map = %1 %2))) words (rest words))
    sort-ignoring-case (vec (sort-by str/lower-case words))
    join-on-keys (set/join residents regions {:city :town})
    superset (count (filter #(set/superset? number-set (set %)) rows))
    difference-tiny (mapv #(set/difference (:tags %) #{:a} #{:ka :lo}) people)
    power-set (reduce (fn [sets x] (into sets (map #(conj % x)) sets)) #{#{}} (subvec numbers 0 10))
    postwalk-evaluate (mapv (partial walk/postwalk #(if (seq? %) (apply ({'+ + '- - '* *} (first %)) (rest %)) %))
                            forms)
    prewalk-prune (walk/prewalk #(if (map? %) (dissoc % :street) %) tree)
    walk-collect (let [found (atom [])] (walk/postwalk #(do (when (symbol? %) (swap! found conj %)) %) forms) @found)
    string-strip (mapv #(.strip (.substring ^String % 3 30)) lines)
    string-matches (count (filter #(.matches ^String % "[a-z]+(ka|lo)") words))
    string-compare (mapv #(Integer/signum (.compareToIgnoreCase ^String %1 %2)) words (rest words))
    string-join (mapv #(String/join "/" ^Iterable (map str %)) rows)
    builder-edit (mapv #(str (doto (StringBuilder. ^String %) (.setCharAt 0 \X) (.deleteCharAt 2))) words)
    builder-replace (mapv #(let [b (StringBuilder. ^String %) i (.indexOf b ",")] (str (.replace b 0 i "id")))
                          csv-lines)
    math-powers (mapv #(long (Math/ceil (* (Math/pow 1.05 (double (mod % 40))) (Math/log10 (+ % 2.5))))) numbers)
    math-exact (reduce #(Math/addExact (long %1) (Math/multiplyExact (long %2) (long %2))) 0 numbers)
    linked-set (vec (LinkedHashSet. ^Collection words))
    iterator-remove (let [l (ArrayList. ^Collection numbers) it (.iterator l)]
                      (while (.hasNext it) (when (odd? (.next it)) (.remove it)))
                      (vec l))
    head-map (let [m (TreeMap. ^Map by-number)] (mapv #(.size (.headMap m %)) (subvec numbers 0 20)))
    collections-extremes (mapv (fn [^List row] [(Collections/min row) (Collections/max row)]) rows)
    array-copy-fill (let [a (long-array numbers) b (Arrays/copyOfRange a 100 1100)] (Arrays/fill b 0 500 7) (vec b))
    map-round-trip (mapv #(into {} (doto (HashMap. ^Map (:address %)) (.put :id (Objects/toString (:id %))))) people)))

(defn -main [& names]
  (harness/main all names))
