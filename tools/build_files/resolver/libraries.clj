(ns build-files.resolver.libraries
  "Works out the libraries of a lock, and finds the files of those that a lock has."
  (:require [build-files.resolver.coordinates :as coordinates]
            [build-files.resolver.files :as files]
            [build-files.resolver.folders :as folders]
            [build-files.resolver.git :as git]
            [build-files.resolver.maven :as maven]
            [build-files.resolver.nearest :as nearest]
            [build-files.resolver.newest :as newest]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.urls :as urls])
  (:import (clojure.lang ExceptionInfo)))

(defn- in-parallel [session f items]
  (let [results (mapv #(delay (f %)) items)]
    (doseq [result results]
      (session/ahead session #(deref result)))
    (mapv deref results)))

(defn- expand [session strategy basis]
  (let [declared (set (concat (map first (:dependencies basis)) (keys (:pinned basis))))]
    (->> ((case strategy :newest newest/expand, :nearest nearest/expand) (assoc session :declared declared) basis)
         (remove #(= :clojure (:kind %))))))

(defn- for-aliases
  "Calls `f`. Aliases count without being asked for, so its error says how to do without them."
  [f]
  (try
    (f)
    (catch ExceptionInfo e
      (fail (ex-message e) "\n  Only the tests' aliases need this. The option --aliases= chooses others, or none"))))

(defn- alias-nodes
  "What the aliases add to the program's nodes. A test links the program's own targets, so it cannot have other
  versions than the program: where an alias would change one, the rest is chosen to fit the program's."
  [session strategy program basis]
  (let [by-library (into {} (map (juxt :library identity)) program)
        free (expand session strategy basis)
        changed (for [node free
                      :let [kept (by-library (:library node))]
                      :when (and kept (not= (:id kept) (:id node)))]
                  [kept node])]
    (doseq [[kept node] changed]
      (session/warn session "the aliases would make " (:library node) " " (coordinates/summary node)
                    ", but tests get the program's " (coordinates/summary kept)))
    (remove (comp by-library :library)
            (if (seq changed)
              (expand session strategy (assoc basis :pinned (update-vals by-library :coordinate)))
              free))))

(defn choose
  "The lock's libraries for the bases of the program and of its tests. Those that only tests need come last."
  [session strategy program-basis test-basis]
  (when-let [library (first (:replaced-files program-basis))]
    (fail ":classpath-overrides is not supported. Give " library " a :local/root in :override-deps"))
  (doseq [library (:replaced-files test-basis)]
    (session/warn session "the :classpath-overrides for " library " does not apply: tests get the program's libraries"))
  (let [program (expand session strategy program-basis)
        added (for-aliases #(alias-nodes session strategy program test-basis))
        nodes (concat program (map #(assoc % :alias-only? true) added))
        names #(set (map :library %))
        visible {false (names program), true (names nodes)}]
    (in-parallel session
                 (fn [{:keys [library alias-only?] :or {alias-only? false} :as node}]
                   (assoc (if alias-only?
                            (for-aliases #(coordinates/entry session node))
                            (coordinates/entry session node))
                          :name (str library)
                          :alias-only? alias-only?
                          :dependencies (->> (map first (coordinates/dependencies session node))
                                             (filter (disj (visible alias-only?) library))
                                             (map str)
                                             distinct
                                             sort
                                             vec)))
                 nodes)))

(defn- files-of [session git-urls {:keys [name kind url commit path paths jar sha256] :as library}]
  (if (= :maven kind)
    (when path {:file (maven/locked-jar session library)})
    (let [place (if (= :git kind)
                  {:base (git/checkout session (git-urls url url) commit) :path "." :git {:git/url url}}
                  {:base (:project session) :path "."})
          file #(folders/file-of (folders/move place %))]
      (cond (nil? jar) {:folders (mapv file paths)}
            (= sha256 (files/sha256 (file jar))) {:file (file jar)}
            :else (fail "wrong checksum for " jar " of " name ": it is not the lock's")))))

(defn with-files
  "Adds its :file or :folders to each library of a lock. The bases have the credentials that its git URLs lack."
  [session bases libraries]
  (let [git-urls (into {} (for [basis bases
                                [_ {:git/keys [url]}] (mapcat basis [:dependencies :overrides :defaults])
                                :when (string? url)]
                            [(urls/without-credentials url) url]))]
    (in-parallel session #(merge % (files-of session git-urls %)) libraries)))
