(ns differential.trees
  "Grows and shrinks trees. A tree is a form of the grammar, with a tree for each of its holes."
  (:require [differential.grammar :as grammar])
  (:import (java.util Random)))

(defn- hole
  "The type that a form is a hole for and the locals that it adds, or nil if it is no hole."
  [form]
  (let [[head & locals] (if (seq? form) form [form])
        type            (when (symbol? head) (second (re-matches #"<([a-z-]+)>" (name head))))]
    ;; `(<fn> <num>)` is a call of one hole on another.
    (when (and type (every? grammar/local-types locals))
      {:type (keyword type), :locals (set locals)})))

(defn rewrite
  "Replaces, in order, each part of a form for which `f` gives `[replacement]`. Of metadata, keeps type hints."
  [f form]
  (if-let [[replacement] (f form)]
    replacement
    (let [parts #(mapv (partial rewrite f) %)]
      (cond (seq? form)    (apply list (parts form))
            (vector? form) (with-meta (parts form) (not-empty (select-keys (meta form) [:tag])))
            (map? form)    (apply array-map (parts (apply concat form)))
            :else          form))))

(def ^:private holes
  (memoize (fn [form] (keep hole (tree-seq #(and (coll? %) (not (hole %))) seq form)))))

(defn- pick [^Random random items]
  (nth items (.nextInt random (count items))))

(def ^:private leaves
  "The forms of a type that soonest come to an end: those with no holes but for constants, if any."
  (memoize (fn [type]
             (let [forms (grammar/forms type)]
               (or (not-empty (filterv #(every? (comp grammar/constant-types :type) (holes %)) forms))
                   forms)))))

(defn- choose-form [^Random random type scope size]
  (let [locals (filterv #(contains? (grammar/local-types %) type) (sort scope))
        chance #(< (.nextInt random 100) %)]
    (pick random (cond (grammar/constant-types type)                    (grammar/forms type)
                       (and (seq locals) (chance (if (< size 2) 80 15))) locals
                       (< size 2)                                       (leaves type)
                       (chance 20)                                      grammar/control
                       :else                                            (grammar/forms type)))))

(defn- grow
  "A tree of about `size` forms."
  [^Random random type form scope size]
  (let [growing (count (remove (comp grammar/constant-types :type) (holes form)))
        child   (fn [{wanted :type, :keys [locals]}]
                  (let [type  (if (= wanted :same) type wanted)
                        scope (into scope locals)
                        size  (quot (* (dec size) (+ 2 (.nextInt random 5))) (* 4 (max 1 growing)))]
                    (grow random type (choose-form random type scope size) scope size)))]
    {:type type, :form form, :children (mapv child (holes form))}))

(defn grow-case
  "The tree of the case with this seed. Its function's body is a hole like `focus`, if that is not nil."
  [seed focus]
  ;; The first numbers of neighbouring seeds are alike, unless the seeds are scrambled.
  (let [random (Random. (hash seed))
        form   (pick random grammar/cases)]
    (grow random :case (if focus (rewrite {'<result> [focus]} form) form) #{} 50)))

(defn code [{:keys [form children]}]
  (let [next-child (volatile! -1)]
    (rewrite #(when (hole %) [(code (children (vswap! next-child inc)))]) form)))

(defn- subtrees [tree]
  (tree-seq :children :children tree))

(defn- free-locals [{:keys [form children]}]
  (if (grammar/local-types form)
    [form]
    (mapcat #(remove (:locals %1) (free-locals %2)) (holes form) children)))

(defn- simplest [type]
  (let [form (first (leaves type))]
    {:type type, :form form, :children (mapv #(simplest (:type %)) (holes form))}))

(defn- simplifications
  "The trees that have one subtree replaced, by a part of itself or by a constant."
  [{:keys [type children] :as tree} scope]
  (concat (when (not= type :case)
            (cons (simplest type)
                  (filter #(and (= type (:type %)) (every? scope (free-locals %))) (subtrees tree))))
          (for [[index {:keys [locals]}] (map-indexed vector (holes (:form tree)))
                child                    (simplifications (children index) (into scope locals))]
            (assoc-in tree [:children index] child))))

(defn smaller
  "Trees that are like this one but smaller, the smallest first."
  [tree]
  (let [size #(count (pr-str (code %)))
        own  (size tree)]
    (->> (distinct (simplifications tree #{}))
         (map (juxt size identity))
         (filter #(< (first %) own))
         (sort-by first)
         (mapv second))))
