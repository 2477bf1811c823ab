(ns build-files.disk
  "Lists, reads and writes the files of a workspace."
  (:require [build-files.paths :as paths]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (java.io File IOException)))

(defn workspace-root? [folder]
  (some #(.isFile (io/file folder %)) ["MODULE.bazel" "REPO.bazel" "WORKSPACE" "WORKSPACE.bazel"]))

(defn- decode
  "The :text of a file with plain line ends and no byte order mark, and what `encode` needs to give
  the same bytes again. Bazel also takes files that are not UTF-8."
  [file]
  (let [utf-8 (slurp file)
        encoding (if (str/includes? utf-8 "\uFFFD") "ISO-8859-1" "UTF-8")
        whole (if (= "UTF-8" encoding) utf-8 (slurp file :encoding encoding))
        mark (re-find #"^(?:\uFEFF|\xEF\xBB\xBF)?" whole)
        crlf? (and (str/includes? whole "\r\n") (not (re-find #"(?<!\r)\n" whole)))]
    {:encoding encoding
     :mark mark
     :crlf? crlf?
     :text (cond-> (subs whole (count mark)) crlf? (str/replace "\r\n" "\n"))}))

(defn- encode [{:keys [mark crlf?]} text]
  (str mark (cond-> text crlf? (str/replace "\n" "\r\n"))))

(defn- ignored-paths [root]
  (let [file (io/file root ".bazelignore")]
    (set (when (.isFile file)
           (map (comp paths/normalize str/trim) (str/split-lines (:text (decode file))))))))

(defn- tool-folder?
  "Whether a folder is one that tools fill: a hidden one, or the output of Leiningen or npm."
  [^File folder]
  (let [name (.getName folder)]
    (or (str/starts-with? name ".")
        (= "node_modules" name)
        (and (= "target" name)
             (some #(.isFile (io/file (.getParentFile folder) %)) ["project.clj" "deps.edn"])))))

(defn- entries
  "Pairs of :files, :visited or :links, and a path. `folder` is canonical."
  [ignored? ^File folder path]
  (mapcat (fn [^File file]
            (let [path (paths/join path (.getName file))]
              (cond (ignored? path) nil
                    (.isFile file) [[:files path]]
                    (or (not (.isDirectory file)) (tool-folder? file) (workspace-root? file)) nil
                    (= file (.getCanonicalFile file)) (cons [:visited path] (entries ignored? file path))
                    (not (str/starts-with? (.getName file) "bazel-")) [[:links path]])))
          (or (.listFiles folder) (throw (IOException. (str "cannot list the folder " folder))))))

(defn listing
  "What `generate` needs to know of the workspace at a canonical root, and the folders :visited."
  [root]
  (let [found (group-by first (entries (ignored-paths root) root ""))
        paths-of #(into (sorted-set) (map second) (found %))]
    {:files (paths-of :files)
     :links (paths-of :links)
     :visited (conj (paths-of :visited) "")
     :read (memoize #(:text (decode (io/file root %))))
     :exists? #(.exists (io/file root %))}))

(defn- write-draft [^File file ^File draft text]
  (let [style (if (.exists file) (decode file) {:encoding "UTF-8"})]
    (when (and (.exists file) (not (.canWrite file)))
      (throw (IOException. (str file " is read-only"))))
    (io/make-parents draft)
    (spit draft (encode style text) :encoding (:encoding style))
    (when (.canExecute file)
      (.setExecutable draft true false))))

(defn write-changes
  "Writes every new text beside its file, and only then renames each into place. So a full disk or a
  read-only folder changes nothing, and no file is ever half written. A link stays a link."
  [root changes]
  (let [moves (vec (for [{:keys [path after]} changes
                         :let [file (.getCanonicalFile (io/file root path))
                               hidden-name (str "." (.getName file) "." (random-uuid))]]
                     [file (io/file (.getParentFile file) hidden-name) after]))]
    (try
      (doseq [[file draft text] moves]
        (write-draft file draft text))
      (doseq [[file ^File draft] moves]
        (when-not (.renameTo draft file)
          (throw (IOException. (str "cannot replace " file)))))
      (finally
        (doseq [[_ ^File draft] moves]
          (.delete draft))))))
