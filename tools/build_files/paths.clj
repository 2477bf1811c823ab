(ns build-files.paths
  "Paths relative to the workspace's root, which is the empty string, and Bazel's labels and globs."
  (:require [clojure.string :as str]))

(defn join [& parts]
  (str/join "/" (remove empty? parts)))

(defn parent [path]
  (subs path 0 (or (str/last-index-of path "/") 0)))

(defn file-name [path]
  (subs path (inc (or (str/last-index-of path "/") -1))))

(defn without-extension [path]
  (str/replace path #"\.[^./]*$" ""))

(defn normalize
  "The path without its `.` and `..` parts."
  [path]
  (apply join (reduce #(case %2 ("" ".") %1, ".." (vec (butlast %1)) (conj %1 %2))
                      []
                      (str/split path #"/"))))

(defn folders-above
  "The folders that hold a path, from the nearest to the root."
  [path]
  (when (seq path)
    (cons (parent path) (folders-above (parent path)))))

(defn within? [folder path]
  (or (= "" folder) (= folder path) (str/starts-with? path (str folder "/"))))

(defn relative [folder path]
  (if (= "" folder) path (subs path (inc (count folder)))))

(defn folder-from
  "A folder as an attribute of a target in `package` names it."
  [package folder]
  (cond (= package folder) "."
        (within? package folder) (relative package folder)
        :else (str "//" folder)))

(defn nearest
  "Those of the items whose `path-of` shares the most folders with `path`."
  [path path-of items]
  (let [shared (fn [item] (count (filter #(within? % (path-of item)) (folders-above path))))]
    (some->> (seq items) (group-by shared) (apply max-key key) val)))

(defn glob-matcher
  "A predicate for the paths that match one of the patterns."
  [patterns]
  (let [regex-of (fn [pattern]
                   (str/replace pattern #"\*\*/|\*\*|\*|\W"
                                #(case % "**/" "(?:.*/)?", "**" ".*", "*" "[^/]*" (str "\\" %))))
        regex (re-pattern (str/join "|" (map regex-of patterns)))]
    #(some? (re-matches regex %))))

(defn label [package name]
  (str "//" package ":" name))

(defn absolute-label
  "What `text` means in a package, as //package:name. A label of another repository stays as it is."
  [package text]
  (let [text (str/replace text #"^@@?(?=//)" "")]
    (cond (str/starts-with? text "@") text
          (not (str/starts-with? text "//")) (label package (str/replace text #"^:" ""))
          (str/includes? text ":") text
          :else (str text ":" (file-name text)))))

(defn split-label
  "The package and the name of an absolute label, or nil if it is of another repository."
  [label]
  (next (re-matches #"//([^:]*):(.*)" label)))

(defn short-label
  "An absolute label as buildifier writes it in `from-package`."
  [from-package label]
  (let [[package name] (split-label label)]
    (cond (= package from-package) (str ":" name)
          (= name (file-name package)) (str "//" package)
          :else label)))
