(ns more.analyzer
  "Analyzes forms, renames their locals and emits them again, with tools.analyzer."
  (:require [bench.harness :as harness]
            [clojure.tools.analyzer :as analyzer]
            [clojure.tools.analyzer.ast :as ast]
            [clojure.tools.analyzer.env :as env]
            [clojure.tools.analyzer.passes.emit-form :refer [emit-form]]
            [clojure.tools.analyzer.passes.uniquify :refer [uniquify-locals]]))

(defn- form [i]
  (list 'fn* 'walk '[xs f]
        (list 'let* ['limit i 'seen {:count 0 :tags #{:a}}]
              '(loop* [xs xs total 0]
                 (if (f xs limit)
                   (recur (f xs) (f total [seen xs]))
                   (do (f seen) total))))))

(defn run [n]
  (binding [analyzer/macroexpand-1 (fn [form _] form)
            analyzer/parse analyzer/-parse
            analyzer/create-var (fn [name _] name)
            analyzer/var? var?]
    (env/with-env (atom {:namespaces {'user {:mappings {} :aliases {} :ns 'user}}})
      (reduce + (for [i (range n)
                      :let [tree (uniquify-locals (analyzer/analyze (form i) (analyzer/empty-env)))]]
                  (+ (count (ast/nodes tree)) (count (flatten (emit-form tree)))))))))

(defn -main [& args]
  (harness/main run 1200 args))
