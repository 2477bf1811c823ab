(ns differential.generate
  "Writes a program that runs generated functions and prints what they do.

  A plan is EDN. `{:seed 1, :count 150}` asks for the cases with 150 seeds from 1, labelled by seed.
  `{:seed 7, :steps [3 0]}` asks for the smaller forms of a case, labelled by position, after taking
  the fourth of its smaller forms and then the first of that one's."
  (:require [clojure.edn :as edn]
            [differential.grammar :as grammar]
            [differential.trees :as trees]))

;; Each namespace has its own budget for cloning, which a single one would soon use up.
(def ^:private part-names (mapv #(str "part" %) (range 5)))

(def ^:private max-candidates 100)

(defn- labelled-cases [{:keys [seed steps], total :count}]
  (if steps
    (let [tree (reduce #(nth (trees/smaller %1) %2) (trees/grow-case seed) steps)]
      (map-indexed (fn [label candidate] [label seed candidate]) (take max-candidates (trees/smaller tree))))
    (for [seed (range seed (+ seed total))]
      [seed seed (trees/grow-case seed)])))

(defn- case-forms
  "The forms of a case, by the namespace that they go into. Two helpers in three are in the library."
  [[label seed tree]]
  (let [[helper subject calls] (trees/code tree)
        labelled               #(symbol %1 (str %2 "-" label))
        renamed                (fn [home form]
                                 (trees/rewrite #(cond (= % 'subject) [(labelled nil %)]
                                                       (= % (second helper)) [(labelled home %)])
                                                form))
        home                   (when (pos? (mod seed 3)) "helpers")
        own-forms              [(renamed home subject)
                                (list 'defn (labelled nil 'run) [] (list 'lib/report label (renamed home calls)))]]
    (if home
      {:library [(renamed nil helper)], :part own-forms}
      {:part (cons (renamed nil helper) own-forms)})))

(defn- write-namespace [folder simple-name requires forms]
  (let [header (list 'ns (symbol (str "generated." simple-name)) (cons :require requires))]
    (spit (str folder "/" simple-name ".clj")
          (binding [*print-meta* true]
            (apply str (map #(prn-str (trees/rewrite (constantly nil) %)) (cons header forms)))))))

(defn -main
  "Writes the namespaces generated.helpers, generated.partN and generated.main into `folder`."
  [plan-file folder]
  (let [cases    (labelled-cases (edn/read-string (slurp plan-file)))
        part-of  #(part-names (mod (first %) (count part-names)))
        forms    (mapv #(assoc (case-forms %) :part-name (part-of %)) cases)
        requires '[[clojure.string] [differential.support :as lib]]]
    (write-namespace folder "helpers" requires (concat grammar/prelude (mapcat :library forms)))
    (doseq [part part-names]
      (write-namespace folder part (conj requires '[generated.helpers :as helpers])
                       (concat grammar/prelude (mapcat :part (filter #(= part (:part-name %)) forms)))))
    (write-namespace folder "main" (map #(vector (symbol (str "generated." %))) part-names)
                     [(list* 'defn '-main []
                             (for [[label :as one-case] cases]
                               (list (symbol (str "generated." (part-of one-case)) (str "run-" label)))))])))
