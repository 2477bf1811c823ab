(ns build-files.test-macros
  "Recognises the tests that a macro of the project or of a library makes."
  (:require [build-files.namespaces :as namespaces]
            [build-files.projects :as projects]
            [build-files.source :as source]
            [build-files.vars :as vars]
            [build-files.workspace :as workspace]))

(defn- makes-tests?
  "Whether a source calls a macro or a function that leads, through any others, to the making of a test."
  [sources-of source]
  (let [sources-of (memoize sources-of)
        locate (fn [source symbols]
                 (for [given symbols
                       :let [located (vars/locate sources-of source given)]
                       :when (and located (not (source/bundled? (namespace located))))]
                   located))
        home (fn [var] (if (= (:ns source) (namespace var)) [source] (sources-of (namespace var))))
        definition #(vars/definition (home %) (name %))
        reached (workspace/reachable #(locate (first (home %)) (:symbols (definition %)))
                                     (locate source (:top-calls source)))]
    (some (fn [{:keys [symbols gives-test?]}]
            (or gives-test? (some (comp source/test-forms name) symbols)))
          (keep definition reached))))

(defn mark-tests
  "The step that finds further sources with :tests?. In the program's own code such a macro is usually one that can
  also make a test, so only the roots and the names of tests count."
  [workspace]
  (update workspace :sources into
          (for [[path source] (:sources workspace)
                :when (and (:ns source)
                           (not (:tests? source))
                           (or (projects/for-tests? workspace source) (namespaces/named-as-test? source))
                           (makes-tests? #(namespaces/visible-sources workspace path %) source))]
            [path (assoc source :tests? true)])))
