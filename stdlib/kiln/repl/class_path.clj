(ns kiln.repl.class-path
  "The folders and jars that the command line adds to the program's own sources."
  (:require [clojure.java.io :as io]
            [clojure.string :as string])
  (:import (java.io File IOException)
           (java.net URI)
           (java.util.zip ZipFile)))

(def ^:private entries
  "Maps of a :file, with its open :jar if it is one. A folder that :is-root holds nothing but code and resources."
  (atom []))

(defn- entry-for [^File file]
  (if (.isFile file)
    {:file file
     :jar (try (new ZipFile file)
               (catch IOException e
                 (throw (new IOException (str "The class path has " file ", which is no jar: " (ex-message e))))))}
    {:file file :is-root true}))

(defn- expand
  "As on the JVM, FOLDER/* stands for the jars in the folder."
  [^File file]
  (if (= "*" (.getName file))
    (sort (filter #(re-find #"(?i)\.jar$" (str %)) (.listFiles (.getParentFile file))))
    [file]))

(defn set-given
  "Takes paths with colons between their entries. as-file gives the absolute File for an entry."
  [paths as-file]
  (reset! entries (vec (for [path paths
                             entry (string/split path #":" -1)
                             ^File file (expand (as-file entry))]
                         (entry-for (.getCanonicalFile file))))))

(defn set-for-script
  "A script finds what lies beside it, wherever it is started from, and also through a link."
  [^File script]
  (reset! entries (when-let [folder (.getParentFile (.getCanonicalFile script))] [{:file folder}])))

(defn set-for-project
  "The usual layout of a project in this folder."
  [^File folder]
  (let [folder (.getCanonicalFile folder)]
    (reset! entries (conj (mapv (fn [name] {:file (io/file folder name) :is-root true}) ["src" "resources" "test"])
                          {:file folder}))))

(defn files
  "The folders and jars that exist."
  []
  (filter File/.exists (map :file @entries)))

(defn roots
  "The folders in which to seek a project's namespaces. A working folder may hold anything, so it is not among them."
  []
  (map :file (filter :is-root @entries)))

(defn- find-in [{:keys [file ^ZipFile jar]} ^String name]
  (if jar
    (when (.getEntry jar name)
      (io/as-url (str "jar:" (.toURI ^File file) "!" (.toASCIIString (new URI nil nil (str "/" name) nil)))))
    (let [found (new File ^File file name)]
      (when (.exists found) found))))

(defn find-all
  "A File, or the URL of a jar's entry, for each place that has a name such as my/app.clj."
  [name]
  (keep #(find-in % name) @entries))

(defn find-in-roots
  "As find-all, but not in a folder that merely holds a script or is the working one."
  [name]
  (keep #(when (or (:jar %) (:is-root %)) (find-in % name)) @entries))
