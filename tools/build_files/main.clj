(ns build-files.main
  "The command that writes BUILD files from `ns` forms. docs/build-files.md describes it."
  (:require [build-files.diff :as diff]
            [build-files.disk :as disk]
            [build-files.generate :as generate]
            [build-files.libraries :as libraries]
            [build-files.paths :as paths]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (clojure.lang ExceptionInfo)
           (java.io File IOException)))

(def ^:private usage
  "Usage: bazel run @kiln//tools/build_files -- [OPTION]... [FOLDER]...

Writes and updates the Clojure targets of the workspace, or of the folders given, from the ns forms
of its sources. For a deps.edn or a project.clj it also writes the lock, and imports the libraries.

  --check                 Writes nothing. Prints what would change, and fails if anything would.
  --update                Resolves again, and asks what ranges and snapshots now mean.
  --aliases=A,B           The aliases or profiles that tests get. At first they are dev and test.
  --program-aliases=A,B   Those that the program gets too. At first there are none.

The lock remembers the aliases.")

(defn- complain [& words]
  (binding [*out* *err*]
    (println (str/join words))))

(defn- workspace-root ^File [^File working-folder]
  (or (->> (iterate #(.getParentFile ^File %) working-folder)
           (take-while some?)
           (filter disk/workspace-root?)
           first)
      (throw (ex-info (str "there is no MODULE.bazel or WORKSPACE in or above " working-folder) {}))))

(defn- selected-folder
  "The path in the workspace of a folder that is given as a path, or as //folder."
  [^File root ^File working-folder visited? argument]
  (let [given (str/replace argument #"(^|(?<=/))\.\.\.$" "")
        folder (.getCanonicalFile (cond (str/starts-with? given "//") (io/file root (subs given 2))
                                        (str/starts-with? given "/") (io/file given)
                                        :else (io/file working-folder given)))
        refuse #(throw (ex-info (str argument " " %) {}))]
    (cond (not (.isDirectory folder)) (refuse "is not a folder")
          (= root folder) ""
          (not (paths/within? (str root) (str folder))) (refuse (str "is outside the workspace " root))
          :else (or (visited? (paths/relative (str root) (str folder)))
                    (refuse "is hidden, is in .bazelignore or belongs to another workspace")))))

(defn- parse-option
  "An entry of the options. All but :check? are the resolver's."
  [argument]
  (let [[_ option value] (re-matches #"--([\w-]+)(?:=(.*))?" argument)]
    (cond (and value (#{"aliases" "program-aliases"} option))
          [(keyword option) (mapv keyword (re-seq #"[^,:\s]+" value))]

          (and (nil? value) (#{"check" "update"} option)) [(keyword (str option "?")) true])))

(defn- update-workspace [working-folder folders {:keys [check?] :as options}]
  (let [root (workspace-root working-folder)
        listing (disk/listing root)
        folders (mapv #(selected-folder root working-folder (:visited listing) %) (or folders ["//"]))
        resolve-project #(libraries/resolve-project (io/file root %) (assoc (dissoc options :check?) :log complain))
        {:keys [changes problems]} (generate/generate (assoc listing :folders folders :resolve resolve-project))]
    (when-not check?
      (disk/write-changes root changes))
    (doseq [{:keys [path before] :as change} changes]
      (print (if (or check? before) (diff/unified change) (str "Created " path "\n"))))
    (flush)
    (doseq [{:keys [severity path line message]} problems]
      (complain path ":" line ": " (name severity) ": " message))
    (when (and check? (seq changes))
      (complain "These files are out of date. Run this again without --check to update them."))
    (if (or (and check? (seq changes)) (some #(= :error (:severity %)) problems)) 1 0)))

(defn run
  "Carries out a command line in a folder, and returns the exit status. `env` is a map of strings."
  [working-folder env arguments]
  (let [{options true, folders false} (group-by #(str/starts-with? % "-") arguments)
        unknown (first (remove parse-option options))]
    (cond (some #{"--help" "-h"} options) (do (println usage) 0)
          unknown (do (complain "error: unknown option " unknown "\n\n" usage) 2)
          :else (try
                  (update-workspace (.getCanonicalFile (io/file working-folder)) folders
                                    (into {:env env} (map parse-option) options))
                  (catch ExceptionInfo e
                    (complain "error: " (ex-message e) "\nNothing was written.")
                    2)
                  (catch IOException e
                    (complain "error: " (ex-message e))
                    2)))))

(defn -main [& arguments]
  ;; `bazel run` starts a program in its runfiles, and names the user's folder in this variable.
  (let [status (run (or (System/getenv "BUILD_WORKING_DIRECTORY") ".") (into {} (System/getenv)) arguments)]
    (flush)
    (System/exit status)))
