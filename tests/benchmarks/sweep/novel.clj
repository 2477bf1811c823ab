(ns sweep.novel
  "Further everyday operations of clojure.core, its companion namespaces and common host classes."
  (:require [clojure.set :as set]
            [clojure.string :as str]
            [clojure.walk :as walk]
            [sweep.data :refer :all]
            [sweep.harness :as harness :refer [operations]])
  (:import (java.time LocalTime YearMonth)
           (java.util ArrayList Arrays Collections HashMap List Optional TreeSet)
           (java.util.regex Pattern)))

(def ^:private large (vec (range (* 50 n))))
(def ^:private rows (mapv vec (partition 5 numbers)))
(def ^:private tag-sets (mapv :tags people))
(def ^:private some-people (subvec people 0 300))
(def ^:private orders (set (map (fn [i x] {:order i :buyer (mod x 300)}) (range 500) numbers)))
(def ^:private buyers (set (map #(select-keys % [:id :name]) some-people)))

(def all
  (operations
    ;; clojure.core
    nearest-by-min-key (mapv (fn [row] (apply min-key #(abs (- % 50000)) row)) rows)
    halt-when-found (transduce (halt-when #(> % (* 40 n))) + large)
    bounded-counts (mapv #(bounded-count 3 (filter even? %)) rows)
    split-vectors (mapv #(mapv vec (splitv-at 2 %)) rows)
    vector-windows (mapv peek (partitionv 4 1 numbers))
    paged-iteration (into [] cat (iteration #(when (< % n) [% (+ % 20)]) :initk 0 :kf second :vf #(apply subvec numbers %)))
    transient-disj (persistent! (reduce disj! (transient number-set) (filter odd? numbers)))
    transient-dissoc (persistent! (reduce dissoc! (transient by-word) (take-nth 2 words)))
    transient-pop (persistent! (reduce (fn [v _] (pop! v)) (transient large) (range (* 25 n))))
    compare-and-set (let [a (atom 0)] (doseq [x numbers] (let [old @a] (compare-and-set! a old (max old x)))) @a)
    validated-atom (let [a (atom 0 :validator nat-int?)] (mapv #(first (reset-vals! a %)) numbers))
    some-thread-last (mapv #(some->> % :age (get by-number) count (* 2)) people)
    as-thread (mapv #(as-> % p (assoc p :n (count (:name p))) (vals (select-keys p [:n :age])) (reduce + p)) people)
    when-some-lookups (into [] (keep #(when-some [w (by-number %)] (if-some [x (by-word w)] (- x %) 0))) large)
    nested-firsts (mapv (fn [row] (let [pairs (map vector row (rest row))] [(ffirst pairs) (fnext pairs) (nthnext row 3)])) rows)
    sorted-map-descending (vec (take 100 (into (sorted-map-by >) by-number)))
    parse-flags (mapv #(parse-boolean (str (even? %))) numbers)
    printed-lines (mapv #(print-str (:id %) (:name %) (:address %)) some-people)
    large-max-drawdown (second (reduce (fn [[top worst] i] (let [x (numbers (mod i n))] [(max top x) (max worst (- top x))])) [0 0] large))
    large-run-boundaries (count (filter true? (map #(not= (quot %1 7) (quot %2 7)) large (rest large))))
    histogram-bars (mapv (fn [[decade c]] (str decade " " (apply str (repeat (quot c 10) \*)))) (sort (frequencies (map #(quot (:age %) 10) people))))
    ;; clojure.string
    quoted-replacement (mapv #(str/replace % #"mir" (str/re-quote-replacement "$1.00")) lines)
    swap-groups (mapv #(str/replace % #"(\d{4})-(\d\d)-(\d\d)" "$3/$2/$1") csv-lines)
    initials (mapv (fn [line] (str/upper-case (str/join "." (map first (str/split line #" "))))) lines)
    mask-middles (mapv #(str (subs % 0 2) (str/join (repeat (- (count %) 4) "*")) (subs % (- (count %) 2))) words)
    split-before-capitals (mapv #(str/split % #"(?=[A-Z])") words)
    wrap-text (reduce (fn [out w] (if (< (+ (count (peek out)) (count w)) 72) (conj (pop out) (str (peek out) " " w)) (conj out w))) [""] words)
    strip-vowels-large (str/join (remove #{\a \e \i \o \u} text))
    grep-with-numbers (vec (for [[i line] (map-indexed vector (str/split-lines text)) :when (str/includes? (str/lower-case line) "nalbe")] (str (inc i) ":" line)))
    ;; clojure.set
    symmetric-difference (set/union (set/difference number-set other-set) (set/difference other-set number-set))
    jaccard-small (mapv #(/ (count (set/intersection %1 %2)) (double (count (set/union %1 %2)))) tag-sets (rest tag-sets))
    merge-tags-by-age (apply merge-with set/union (map (fn [p] {(:age p) (:tags p)}) people))
    join-then-index (update-vals (set/index (set/join orders buyers {:buyer :id}) [:name]) count)
    intersect-many (apply set/intersection (map (fn [k] (set (remove #(zero? (mod % k)) numbers))) [2 3 5 7]))
    ;; clojure.walk
    walk-redact (walk/postwalk #(if (and (map? %) (:street %)) (assoc % :street "hidden") %) some-people)
    walk-sort-maps (pr-str (walk/postwalk #(cond (map? %) (into (sorted-map) %) (set? %) (into (sorted-set) %) :else %) some-people))
    walk-scale-large (walk/prewalk #(if (number? %) (* 2 %) %) tree)
    walk-sets-to-vectors (mapv (fn [p] (walk/postwalk #(if (set? %) (vec (sort %)) %) p)) some-people)
    ;; Host classes
    code-points (let [^String s accented] (reduce + (map #(.codePointAt s (int %)) (range (count s)))))
    region-matches (count (filter (fn [^String w] (.regionMatches w true 2 "MIR" 0 3)) words))
    quoted-patterns (mapv #(count (re-seq (Pattern/compile (Pattern/quote %) Pattern/CASE_INSENSITIVE) text)) syllables)
    radix-round-trip (mapv #(Integer/parseInt (Integer/toString (int %) 36) 36) numbers)
    leading-zeros (reduce + (map #(Long/numberOfLeadingZeros (long %)) large))
    bearings (mapv (fn [[x y]] (Math/round (Math/toDegrees (Math/atan2 (double y) (double x))))) points)
    array-copy-equals (let [a (long-array large) b (long-array (count large))] (System/arraycopy a 0 b 0 (alength a)) [(Arrays/equals a b) (Arrays/hashCode b)])
    rotate-and-count (let [l (ArrayList. ^List words)] (Collections/rotate l 700) [(Collections/frequency l (first words)) (vec (.subList l 0 20))])
    map-merge-counts (let [m (HashMap.)] (doseq [w words] (.merge m w 1 +)) (into {} m))
    tree-set-ceiling (let [s (TreeSet. ^List numbers)] (mapv #(.ceiling s (inc %)) numbers))
    optionals (mapv #(.orElse (Optional/ofNullable (by-number (inc %))) "none") numbers)
    months-and-times (mapv (fn [x] [(.lengthOfMonth (YearMonth/of (int (+ 2000 (mod x 30))) (int (inc (mod x 12))))) (str (LocalTime/ofSecondOfDay (mod x 86400)))]) numbers)))

(defn -main [& names]
  (harness/main all names))
