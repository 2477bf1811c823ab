(ns differential.generate
  "Writes a program that runs generated functions and prints what they do.

  A plan is EDN. `{:seed 1, :count 150}` asks for the cases with 150 seeds from 1, labelled by seed.
  `{:seed 7, :steps [3 0]}` asks for the smaller forms of a case, labelled by position, after taking
  the fourth of its smaller forms and then the first of that one's. With
  `:focus <array-loop>`, or another hole, the body of each function is a form of that type."
  (:require [clojure.edn :as edn]
            [differential.grammar :as grammar]
            [differential.trees :as trees]))

;; Each namespace has its own budget for cloning, which a single one would soon use up.
(def ^:private part-names (mapv #(str "part" %) (range 5)))

(def ^:private max-candidates 100)

(defn- labelled-cases [{:keys [seed steps focus], total :count}]
  (if steps
    (let [tree (reduce #(nth (trees/smaller %1) %2) (trees/grow-case seed focus) steps)]
      (map-indexed (fn [label candidate] [label seed candidate]) (take max-candidates (trees/smaller tree))))
    (for [seed (range seed (+ seed total))]
      [seed seed (trees/grow-case seed focus)])))

;; Names of inline functions, of C++, and of what generated C++ declares. No form uses them otherwise.
(def ^:private awkward-locals
  '[{}
    {n name, a key, l type, i meta, d class, v val, f bit-or, g reduced?}
    {n return, a default, l int64_t, i sites, d thrown, v Value, m kNil, p items_1, f goto}
    {n n_1, a n-2, l n_3, i n?, d n_QMARK, v n', m *n*, p <n, f n!, g ñ}])

(defn- case-forms
  "The forms of a case, by the namespace that they go into. Two helpers in three are in the library.
  The base has the name of its helper, so only their namespaces tell them apart."
  [[label seed tree]]
  (let [[base helper subject calls] (trees/code tree)
        labelled                    #(symbol %1 (str %2 "-" label))
        helper-name                 (some grammar/helper-names (tree-seq coll? seq helper))
        locals                      (awkward-locals (mod seed (count awkward-locals)))
        rename                      (fn [homes form]
                                      (cond (= form 'subject)    [(labelled nil form)]
                                            (= form 'Cell)       [(symbol (str form label))]
                                            (= form 'base)       [(labelled (:base homes) helper-name)]
                                            (= form helper-name) [(labelled (:helper homes) form)]
                                            (locals form)        [(with-meta (locals form) (meta form))]))
        renamed                     #(trees/rewrite (partial rename %1) %2)
        homes                       {:base "base", :helper (when (pos? (mod seed 3)) "helpers")}
        own-forms                   [(renamed homes subject)
                                     (list 'defn (labelled nil 'run) [] (list 'lib/report label (renamed homes calls)))]]
    (merge-with into
                {:base [(renamed {} base)]}
                {(if (:helper homes) :helpers :part) [(renamed (dissoc homes :helper) helper)]}
                {:part own-forms})))

(defn- write-namespace [folder simple-name requires forms]
  (let [header (list 'ns (symbol (str "generated." simple-name)) (cons :require requires))]
    (spit (str folder "/" simple-name ".clj")
          (binding [*print-meta* true]
            (apply str (map #(prn-str (trees/rewrite (constantly nil) %)) (cons header forms)))))))

(defn -main
  "Writes the namespaces generated.base, generated.helpers, generated.partN and generated.main into `folder`."
  [plan-file folder]
  (let [cases    (labelled-cases (edn/read-string (slurp plan-file)))
        part-of  #(part-names (mod (first %) (count part-names)))
        forms    (mapv #(assoc (case-forms %) :part-name (part-of %)) cases)
        support  '[differential.support :as lib]
        requires [support '[clojure.string] '[generated.base :as base]]]
    (write-namespace folder "base" [support] (mapcat :base forms))
    (write-namespace folder "helpers" requires (concat grammar/prelude (mapcat :helpers forms)))
    (doseq [part part-names]
      (write-namespace folder part (conj requires '[generated.helpers :as helpers])
                       (concat grammar/prelude (mapcat :part (filter #(= part (:part-name %)) forms)))))
    (write-namespace folder "main" (map #(vector (symbol (str "generated." %))) part-names)
                     [(list* 'defn '-main []
                             (for [[label :as one-case] cases]
                               (list (symbol (str "generated." (part-of one-case)) (str "run-" label)))))])))
