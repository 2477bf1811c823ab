(ns further.namespaces
  "Reads ns declarations and works out what to reload in which order, with tools.namespace."
  (:require [bench.harness :as harness]
            [clojure.string :as str]
            [clojure.tools.namespace.dependency :as dep]
            [clojure.tools.namespace.parse :as parse]
            [clojure.tools.namespace.track :as track]))

(defn- module [i]
  (symbol (str "app.module" i)))

(defn- source [project i]
  (let [needed (when (pos? i) (distinct (for [k [3 7 11]] (mod (+ project (* k k 13)) i))))]
    (str "(ns " (module i) " \"A module.\" (:require [clojure.string :as str] "
         (str/join " " (for [j needed] (str "[" (module j) " :as m" j "]")))
         "))\n(defn start [] :started)")))

(defn- dependencies [text]
  (let [declaration (parse/read-ns-decl (java.io.PushbackReader. (java.io.StringReader. text)))]
    [(second declaration) (parse/deps-from-ns-decl declaration)]))

(defn- analyse [project]
  (let [needs (into {} (for [i (range 40)] (dependencies (source project i))))
        graph (reduce (fn [g [from to]] (dep/depend g from to))
                      (dep/graph)
                      (for [[from tos] needs, to tos] [from to]))
        tracker (-> (track/tracker)
                    (track/add needs)
                    (dissoc ::track/load ::track/unload)
                    (track/add (select-keys needs [(module (mod project 10))])))]
    (+ (count (dep/topo-sort graph))
       (count (::track/load tracker))
       (reduce + (map #(count (dep/transitive-dependents graph %)) (keys needs))))))

(defn run [n]
  (reduce + (map analyse (range n))))

(defn -main [& args]
  (harness/main run 50 args))
