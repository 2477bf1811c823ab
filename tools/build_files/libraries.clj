(ns build-files.libraries
  "Asks the resolver for a project's libraries, and opens their jars and folders."
  (:require [build-files.resolver.api :as resolver]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (java.io File IOException)
           (java.util.zip ZipEntry ZipFile)))

(defn- open-jar
  "The jar stays open, since few of its entries will be read, and the command soon ends."
  [name ^File file]
  (try
    (let [jar (ZipFile. file)]
      {:entries (into #{} (comp (remove ZipEntry/.isDirectory) (map ZipEntry/.getName))
                      (enumeration-seq (.entries jar)))
       :read #(slurp (.getInputStream jar (.getEntry jar ^String %)))})
    (catch IOException e
      (throw (ex-info (str "cannot read " file ", the jar of " name ": " (ex-message e)) {} e)))))

(defn- open-folders
  "Sees what rules/private/library_repository.bzl does."
  [folders]
  (let [entered? #(and (File/.isDirectory %) (not (re-matches #"\.git|bazel-.*" (File/.getName %))))
        files (into {} (for [^File folder (reverse folders)
                             ^File file (mapcat #(tree-seq entered? File/.listFiles %) (.listFiles folder))
                             :when (.isFile file)]
                         [(str/replace-first (str file) (str folder "/") "") file]))]
    {:entries (set (keys files))
     :read #(slurp (files %))}))

(defn resolve-project
  "What the resolver says of the project in a folder, with each library as build-files.class-path takes it."
  [folder options]
  (update (resolver/resolve-project folder options) :libraries
          (partial mapv (fn [{:keys [name file folders] :as library}]
                          (merge library (if file (open-jar name file) (open-folders (map io/file folders))))))))
