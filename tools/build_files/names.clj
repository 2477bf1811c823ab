(ns build-files.names
  "Names for new targets: the shortest end of the namespace's name that is free in the package."
  (:require [build-files.paths :as paths]
            [build-files.source :as source]
            [clojure.string :as str]))

(defn- candidates
  "For a library of shop.tax-rules: tax_rules, shop_tax_rules, tax_rules_lib, tax_rules_lib_2..."
  [{:keys [kind source]}]
  (let [parts (str/split (str/replace (source/stem (:ns source)) #"[^\w/]" "_") #"/")
        parts (if (and (= :binary kind) (next parts) (#{"main" "core"} (peek parts))) (pop parts) parts)
        names (for [n (range 1 (inc (count parts)))
                    :let [name (str/join "_" (take-last n parts))]]
                (if (and (= :test kind) (not (str/ends-with? name "_test"))) (str name "_test") name))
        suffixed (str (first names) ({:library "_lib" :binary "_bin"} kind))]
    {:preferred names
     :fallbacks (cons suffixed (map #(str suffixed "_" %) (iterate inc 2)))}))

(defn- taken-names
  "A program's file must not have the path of a package's folder, either. `all` is Bazel's own."
  [workspace folder]
  (let [{:keys [targets files]} (get-in workspace [:packages folder])]
    (set (concat ["all"]
                 (map :name targets)
                 files
                 (for [other (keys (:packages workspace))
                       :when (and (not= folder other) (paths/within? folder other))]
                   (first (str/split (paths/relative folder other) #"/")))))))

(defn assign
  "Gives a :name to each new target of a package, a map of :kind and :source. Programs choose first."
  [workspace folder plans]
  (let [wishes (frequencies (for [plan plans, name (:preferred (candidates plan))] [(:kind plan) name]))]
    (first (reduce (fn [[named taken] {:keys [kind] :as plan}]
                     (let [{:keys [preferred fallbacks]} (candidates plan)
                           unshared (filter #(= 1 (wishes [kind %])) preferred)
                           name (first (remove taken (concat unshared (reverse preferred) fallbacks)))]
                       [(conj named (assoc plan :name name)) (conj taken name)]))
                   [[] (taken-names workspace folder)]
                   (sort-by (comp {:binary 0 :test 1 :library 2} :kind) plans)))))
