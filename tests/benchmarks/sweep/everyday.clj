(ns sweep.everyday
  "Everyday operations of clojure.core, its companion namespaces and common host classes."
  (:require [clojure.set :as set]
            [clojure.string :as str]
            [clojure.walk :as walk]
            [sweep.data :refer :all]
            [sweep.harness :as harness :refer [operations]])
  (:import (java.util ArrayList Arrays Collection Collections HashMap HashSet LinkedList Map Map$Entry StringJoiner)))

(def ^:private large (vec (range (* 50 n))))
(def ^:private rows (mapv vec (partition 5 numbers)))
(def ^:private staff (set (map #(select-keys % [:id :name :age :city]) people)))
(def ^:private padded (mapv #(str "  " % " \n") words))
(def ^:private documents (mapv (fn [p] {"id" (:id p) "address" {"street" (:name p) "zip" (:age p)}}) people))

(defn- deep-merge [a b]
  (if (and (map? a) (map? b)) (merge-with deep-merge a b) b))

(def all
  (operations
    index-by-id (into {} (map (juxt :id identity)) people)
    deep-merge (mapv #(deep-merge % {:address {:country :nz :zip 1} :active true}) people)
    remove-nil-values (mapv #(into {} (remove (comp nil? val)) %) wide-people)
    top-counts (vec (take 10 (sort-by (juxt (comp - val) key) (frequencies (map :age people)))))
    group-into-sets (reduce (fn [m p] (update m (:age p) (fnil conj #{}) (:city p))) {} people)
    nested-destructuring (mapv (fn [{{:keys [zip]} :address :keys [id rank] :or {rank 1}}] (+ zip id rank)) people)
    remove-at-index (mapv #(into (subvec % 0 2) (subvec % 3)) rows)
    rotate (mapv #(let [[front back] (split-at 2 %)] (vec (concat back front))) rows)
    sort-tiny (mapv (comp vec sort) rows)
    all-distinct (count (filter #(apply distinct? %) rows))
    ascending (count (filter #(apply <= %) rows))
    add-vectors (reduce #(mapv + %1 %2) points)
    stop-early (reduce (fn [s x] (if (> s 2000000000) (reduced s) (+ s x))) 0 large)
    large-filterv (filterv #(zero? (mod % 3)) large)
    large-group-by (update-vals (group-by #(mod % 100) large) count)
    into-cat (into [] cat rows)
    stepped-range (mapv #(reduce + (range (mod % 50) 0 -3)) numbers)
    transient-counts (persistent! (reduce #(assoc! %1 %2 (inc (get %1 %2 0))) (transient {}) text))
    find-first (mapv (fn [id] (some #(when (= id (:id %)) (:name %)) people)) (range 0 n 50))
    swap-vals (let [a (atom [])] (mapv #(count (first (swap-vals! a conj %))) numbers))
    digits (mapv (fn [x] (reduce + (map #(Character/digit (char %) 10) (str x)))) numbers)
    anagrams (count (group-by #(apply str (sort %)) words))
    trim-sides (mapv (juxt str/triml str/trimr str/trim-newline) padded)
    split-limit (mapv #(str/split % #"," 2) csv-lines)
    slug (mapv #(-> % str/lower-case (str/replace #"[^a-z0-9]+" "-")) lines)
    title-case (mapv #(str/join " " (map str/capitalize (str/split % #" "))) lines)
    pad-left (mapv #(str (apply str (repeat (- 14 (count %)) " ")) %) words)
    fill-template (mapv #(str/replace "Dear {name} of {city}" #"\{(\w+)\}" (fn [[_ k]] (name (% (keyword k))))) people)
    all-positions (loop [from 0 found []]
                    (if-let [i (str/index-of text "mir" from)] (recur (inc i) (conj found i)) found))
    set-select (set/select #(> (:age %) 40) staff)
    set-rename (set/rename staff {:name :label})
    union-many (apply set/union (map :tags people))
    toggle-members (reduce #(if (contains? %1 %2) (disj %1 %2) (conj %1 %2)) #{} words)
    keywordize-keys (walk/keywordize-keys documents)
    postwalk-replace (walk/postwalk-replace {0 :zero 1 :one} points)
    walk-one-level (mapv #(walk/walk inc (partial apply max) %) rows)
    string-split (mapv #(vec (.split ^String % ",")) csv-lines)
    string-repeat (mapv #(.repeat "=-" (int (mod % 20))) numbers)
    string-hash-code (mapv #(.hashCode (.concat ^String % "!")) words)
    char-array-sort (mapv #(let [a (.toCharArray ^String %)] (Arrays/sort a) (String. a)) lines)
    builder-insert (mapv #(str (.insert (StringBuilder. ^String %) 2 "--")) words)
    builder-reuse (let [b (StringBuilder.)] (mapv #(do (.setLength b 0) (str (.reverse (.append b ^String %)))) words))
    math-distance (mapv (fn [[x y]] (Math/round (Math/hypot (double x) (double y)))) points)
    math-floor-mod (mapv #(+ (Math/floorMod (- (long %)) 7) (Math/floorDiv (- (long %)) 7)) numbers)
    binary-text (mapv #(Long/parseLong (Long/toBinaryString %) 2) numbers)
    linked-list (let [l (LinkedList. ^Collection numbers)] (dotimes [_ 1500] (.addFirst l (.removeLast l))) (vec l))
    retain-all (let [s (HashSet. ^Collection number-set)] (.retainAll s other-set) (set s))
    entry-set (reduce (fn [s ^Map$Entry e] (+ s (count (.getKey e)) (.getValue e)))
                      0 (.entrySet (HashMap. ^Map by-word)))
    seeded-shuffle (let [l (ArrayList. ^Collection numbers)] (Collections/shuffle l (java.util.Random. 3)) (vec l))
    string-joiner (let [j (StringJoiner. ", " "[" "]")] (doseq [^String w words] (.add j w)) (str j))))

(defn -main [& names]
  (harness/main all names))
