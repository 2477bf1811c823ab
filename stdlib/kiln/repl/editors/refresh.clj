(ns kiln.repl.editors.refresh
  "Loading afresh the project's namespaces whose files have changed, and those that require them."
  (:require [clojure.main :as main]
            [kiln.repl.editors.queries :as queries]
            [kiln.repl.editors.traces :as traces]
            [kiln.repl.requests :refer [done reply]]
            [kiln.repl.sources :as sources])
  (:import (java.io File)))

(def ^:private start-time
  "Until its file changes, a namespace keeps the code that it was loaded with, which is faster if it is compiled."
  (System/currentTimeMillis))

(def ^:private fresh-times "When each file that a refresh has loaded was last changed. Nil if it is still due." (atom {}))

(defn- change-time [name]
  (.lastModified ^File (sources/find-file (sources/find-source (sources/path-of name)))))

(defn- stale? [name]
  (if-let [[_ time] (find @fresh-times name)]
    (not= time (change-time name))
    (or (> (change-time name) start-time) (not (find-ns name)))))

(defn- libraries-in
  "The names in a libspec or a prefix list."
  [spec]
  (cond (symbol? spec) [spec]
        (not (sequential? spec)) nil
        (or (nil? (second spec)) (keyword? (second spec))) (when-not (= :as-alias (second spec)) [(first spec)])
        :else (for [name (mapcat libraries-in (rest spec))] (symbol (str (first spec) "." name)))))

(defn- required-by [ns-form]
  (for [clause ns-form
        :when (and (sequential? clause) (#{:require :use} (first clause)))
        name (mapcat libraries-in (rest clause))]
    name))

(defn- in-load-order
  "The keys of a map from each name to those that it requires. Loading will report a cycle."
  [requirements]
  (let [met (volatile! #{})
        visit (fn visit [order name]
                (if (or (@met name) (not (contains? requirements name)))
                  order
                  (do (vswap! met conj name)
                      (conj (reduce visit order (requirements name)) name))))]
    (reduce visit [] (sort (keys requirements)))))

(defn- due-names [is-changed]
  (let [requirements (into {} (map (juxt second required-by)) (queries/project-ns-forms))]
    (reduce (fn [due name] (cond-> due (or (is-changed name) (some (set due) (requirements name))) (conj name)))
            []
            (in-load-order requirements))))

(defn- call-hook
  "Calls the function that the request names under :before or :after."
  [request moment]
  (when-let [text (moment request)]
    (if-let [hook (try (requiring-resolve (symbol text)) (catch java.io.FileNotFoundException _ nil))]
      (do (reply request {moment text :status [(str "invoking-" (name moment))]})
          (hook)
          (reply request {moment text :status [(str "invoked-" (name moment))]}))
      (reply request {moment text :status [:invoked-not-resolved]}))))

(defn- refresh [is-changed request _job]
  (let [loading (volatile! nil)]
    (try
      (call-hook request :before)
      (let [names (due-names is-changed)]
        (reply request {:reloading names})
        (swap! fresh-times into (map #(vector % nil) names))
        (run! remove-ns names)
        (doseq [name names :let [time (change-time name)]]
          (require (vreset! loading name) :reload)
          (swap! fresh-times assoc name time)))
      (vreset! loading nil)
      (reply request {:status [:ok]})
      (call-hook request :after)
      (catch Throwable e
        (set! *e e)
        (reply request {:err (main/err->msg e)})
        (reply request {:error (traces/describe-causes e) :error-ns @loading :status [:error]})))))

(defn refuse-clj-reload
  "CIDER refreshes nothing unless the server also has this operation."
  [request]
  (done request {:err "Kiln has no clj-reload. Choose tools.namespace as the editor's tool for reloading.\n"} :error))

(def session-operations
  {"refresh" (partial refresh stale?)
   "refresh-all" (partial refresh any?)
   "refresh-clear" (fn [_request _job] (reset! fresh-times (zipmap (queries/project-names) (repeat nil))))})
