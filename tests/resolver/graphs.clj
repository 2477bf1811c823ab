(ns resolver.graphs
  "Random graphs of libraries with conflicts, exclusions and cycles. A seed always gives the same one."
  (:require [resolver.support :refer [dependencies dependency exclusions library]])
  (:import (java.util Random)))

(defn- chooser
  "Functions that draw from one generator. Their callers must not be lazy."
  [seed]
  (let [random (Random. (* 7919 (long seed)))
        below #(.nextInt random (int %))]
    {:below below
     :pick #(nth % (below (count %)))
     :one-in? #(zero? (below %))}))

(defn- draw
  "The :files of a repository, and the project's choices among them as :top, with :other choices for aliases."
  [seed group wildcards?]
  (let [{:keys [below pick one-in?]} (chooser seed)
        names (mapv #(str "l" %) (range (+ 5 (below 10))))
        versions (into {} (mapv (fn [name]
                                  [name (vec (distinct (repeatedly (inc (below 4))
                                                                   #(pick ["1" "1.0.1" "1.2-rc1" "1.2" "1.10" "2"]))))])
                                names))
        cycles? (one-in? 3)
        edge (fn [name]
               {:name name
                :version (pick (versions name))
                :excluded (when (one-in? 3)
                            (vec (repeatedly (inc (below 2)) #(if (and wildcards? (one-in? 6)) "*" (pick names)))))
                :extra (when (one-in? 6)
                         (pick [{:scope "test"} {:scope "runtime"} {:scope "provided"} {:optional true}]))})
        edges (fn [choices most]
                (if (seq choices) (mapv edge (distinct (vec (repeatedly (below (inc most)) #(pick choices))))) []))
        element (fn [{:keys [name version excluded extra]}]
                  (dependency (str group ":" name ":" version) extra
                              (some->> excluded (map #(str group ":" %)) (apply exclusions))))]
    {:files (into {} (for [[index name] (map-indexed vector names)
                           version (versions name)
                           :let [later (if cycles? (filterv #(not= name %) names) (subvec names (inc index)))]
                           entry (library (str group ":" name ":" version)
                                          (apply dependencies (map element (edges later 4))))]
                       entry))
     :top (into [(edge "l0")] (if (one-in? 8) (edges (subvec names 1) 30) (edges (subvec names 1 4) 3)))
     :other (edges names 2)}))

(defn deps-edn-case [seed]
  (let [group (str "g" seed)
        {:keys [files top other]} (draw seed group false)
        declare #(into {} (for [{:keys [name version excluded]} %]
                            [(symbol group name)
                             (cond-> {:mvn/version version}
                               excluded (assoc :exclusions (mapv (partial symbol group) excluded)))]))]
    (cond-> {:name (str "graph-" seed) :repository files :deps-edn {:deps (declare top)}}
      (zero? (mod seed 4))
      (assoc-in [:deps-edn :aliases :chosen] {(if (zero? (mod seed 8)) :override-deps :extra-deps) (declare other)}))))

(defn leiningen-case [seed]
  (let [group (str "n" seed)
        {:keys [files top other]} (draw seed group true)
        entry (fn [{:keys [name version excluded]}]
                (cond-> [(symbol group name) version]
                  excluded (conj :exclusions (mapv (partial symbol group) excluded))))]
    {:name (str "nearest-" seed)
     :repository files
     :leiningen {:dependencies (mapv entry top)
                 :managed-dependencies (if (zero? (mod seed 4)) (mapv #(entry (dissoc % :excluded)) other) [])}}))

(defn version-texts
  "Versions that try the corners of Maven's order."
  [how-many]
  (let [{:keys [below pick]} (chooser 1)
        parts ["0" "0" "1" "1" "2" "10" "007" "99999999999999999999" "a" "b" "m" "alpha" "Beta" "rc" "CR" "SNAPSHOT"
               "ga" "final" "sp" "x" "jre" "min" "max" ""]]
    (vec (repeatedly how-many
                     #(apply str (pick ["1" "1" "1.0" "0" "v"])
                             (repeatedly (below 5) (fn [] (str (pick ["." "." "-" "_" ""]) (pick parts)))))))))
