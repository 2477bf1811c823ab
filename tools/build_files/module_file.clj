(ns build-files.module-file
  "Reads and extends the lines of MODULE.bazel that give each project's lock a repository."
  (:require [build-files.edit :as edit]
            [build-files.paths :as paths]
            [build-files.starlark :as starlark]
            [clojure.string :as str]))

(def file-name "MODULE.bazel")

(def ^:private extension "clojure_deps")

(defn- statements [path text]
  (try
    (:statements (starlark/parse text))
    (catch clojure.lang.ExceptionInfo e
      (throw (starlark/located e path text)))))

(defn- string-argument [call key]
  (:value (:value (starlark/argument call key))))

(defn declared-locks
  "The locks that MODULE.bazel and the files that it includes name, as maps of :label, :repository, :path and :line."
  [{:keys [files read]}]
  (for [path files
        :when (or (= file-name path) (str/ends-with? path (str "." file-name)))
        :let [text (read path)]
        call (statements path text)
        :when (and (= :call (:type call))
                   (str/ends-with? (subs text (:start call) (:open call)) ".project")
                   (string-argument call "lock"))]
    {:label (paths/absolute-label "" (string-argument call "lock"))
     :repository (string-argument call "name")
     :path path
     :line (starlark/line-number text (:start call))}))

(defn repository-for
  "A name that is not `taken?`, for the repository of the project in a folder."
  [taken? folder]
  (let [plain (str/join "_" (cons extension (re-seq #"[A-Za-z0-9]+" folder)))]
    (first (remove taken? (cons plain (map #(str plain "_" %) (iterate inc 2)))))))

(defn declare-lock
  "The text of MODULE.bazel with a repository for the lock that has this label."
  [text repository label]
  (let [statements (statements file-name text)
        kiln (some #(when (and (= "bazel_dep" (:function %)) (= "kiln" (string-argument % "name")))
                      (string-argument % "repo_name"))
                   statements)
        variable (some (fn [{:keys [type name] [call] :children}]
                         (when (and (= :assignment type)
                                    (= "use_extension" (:function call))
                                    (some #(= extension (:value %)) (:children call)))
                           name))
                       statements)]
    (edit/append-statement
     text
     (str (when-not variable
            (str extension " = use_extension(\"@" (or kiln "kiln") "//rules:extensions.bzl\", \"" extension "\")\n"))
          (edit/add-attribute (edit/new-rule (str (or variable extension) ".project") repository)
                              "lock" (edit/quoted label))
          "\nuse_repo(" (or variable extension) ", " (edit/quoted repository) ")"))))
