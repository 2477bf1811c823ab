(ns build-files.class-path
  "Looks things up in the libraries of a lock, as a class loader would.

  A library has the :name, :dependencies and :alias-only? of the lock, the set of its :entries, and a function that
  will :read one."
  (:require [build-files.source :as source]
            [clojure.string :as str]))

(defn- source-entry? [entry]
  (and (re-find #"\.cljc?$" entry)
       (not (re-find #"^(META-INF/|project\.clj$|data_readers\.)" entry))))

(defn- class-entry? [entry]
  (str/ends-with? entry ".class"))

(defn- classify [position {:keys [entries] :as library}]
  (assoc library
         :position position
         :clojure? (some source-entry? entries)
         :java? (and (some class-entry? entries) (not-any? #(str/ends-with? % "__init.class") entries))))

(defn- data-readers [{:keys [name entries read]}]
  (for [entry (filter entries ["data_readers.clj" "data_readers.cljc"])
        [tag reader-ns] (:readers (source/facts entry (read entry)))]
    {:tag tag :ns reader-ns :library name}))

(defn- as-compiled
  "An import compiles Kiln's own core.async in place of the jar's, and so needs nothing that the jar's does."
  [facts]
  (cond-> facts
    (= "clojure.core.async" (:ns facts)) (assoc :requires [] :names #{} :classes #{} :loads-by-name? false)))

(defn- read-namespace [holders stem]
  (let [facts-of (fn [stem]
                   (some #(when-let [{:keys [name read]} (first (holders %))]
                            (assoc (source/facts % (read %)) :library name))
                         [(str stem ".clj") (str stem ".cljc")]))
        main (facts-of stem)]
    (when-let [ns-name (first (filter #(= stem (source/stem %)) (:declares main)))]
      (source/with-parts facts-of (as-compiled (assoc main :ns ns-name))))))

(defn of
  "The class path of these libraries, in their order."
  [libraries]
  (let [libraries (vec (map-indexed classify libraries))
        holders (reduce (fn [holders library]
                          (reduce #(update %1 %2 (fnil conj []) library) holders (:entries library)))
                        {}
                        libraries)]
    {:libraries libraries
     :by-name (into {} (map (juxt :name identity)) libraries)
     :holders holders
     :readers (mapcat data-readers libraries)
     :read-namespace (memoize #(read-namespace holders %))}))

(defn library [class-path name]
  (get-in class-path [:by-name name]))

(defn holders
  "The names of the libraries that have an entry."
  [class-path entry]
  (map :name (get-in class-path [:holders entry])))

(defn sources-of
  "The facts of a namespace's file and of its parts, each with its :library. Kiln's own namespaces come before any jar."
  [class-path ns-name]
  (when (and class-path (not (source/bundled? ns-name)))
    ((:read-namespace class-path) (source/stem ns-name))))

(defn compiled-in
  "The library that has a namespace as class files."
  [class-path ns-name]
  (first (holders class-path (str (source/stem ns-name) "__init.class"))))

(defn holder-of-class [class-path class-name]
  (first (holders class-path (str (str/replace class-name \. \/) ".class"))))

(defn companions
  "The libraries that one needs whatever it requires: those of its dependencies that are Java or only resources."
  [class-path name]
  (let [{:keys [java? dependencies]} (library class-path name)]
    (loop [[next-name & more :as pending] dependencies, seen #{name}, found []]
      (let [{:keys [entries clojure?] :as dependency} (library class-path next-name)]
        (cond (empty? pending) found
              (seen next-name) (recur more seen found)
              (empty? entries) (recur (concat (:dependencies dependency) more) (conj seen next-name) found)
              :else (recur more
                           (conj seen next-name)
                           (cond-> found (or (not clojure?) (and java? (:java? dependency))) (conj next-name))))))))

(defn ambient
  "The libraries that the project lists although no code need name them: those of resources, and providers of services."
  [{:keys [libraries] :as class-path}]
  (let [indirect? (set (mapcat #(companions class-path (:name %)) (filter (comp seq :entries) libraries)))]
    (for [{:keys [name entries clojure?] :as library} libraries
          :when (not (or clojure? (indirect? name)))
          :when (if (some class-entry? entries)
                  (some #(str/starts-with? % "META-INF/services/") entries)
                  (some #(not (re-find #"^META-INF/(?!resources/)|^project\.clj$|\.cljs$" %)) entries))]
      library)))
