(ns build-files.libraries
  "Asks the resolver for a project's libraries, and opens their jars and folders."
  (:require [build-files.resolver.api :as resolver]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (java.io File IOException)
           (java.util.zip ZipEntry ZipFile)))

(defn- open-jar
  "The jar stays open, since few of its entries will be read, and the command soon ends. As on the JVM, one
  that is no archive is passed over."
  [name ^File file]
  (try
    (let [jar (ZipFile. file)]
      {:entries (into #{} (comp (remove ZipEntry/.isDirectory) (map ZipEntry/.getName))
                      (enumeration-seq (.entries jar)))
       :read #(slurp (.getInputStream jar (.getEntry jar ^String %)))})
    (catch IOException e
      {:entries #{} :warning (str "the jar of " name " cannot be read: " (ex-message e))})))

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
  (let [resolved (resolver/resolve-project folder options)
        libraries (for [{:keys [name file folders] :as library} (:libraries resolved)]
                    (merge library (if file (open-jar name file) (open-folders folders))))]
    (-> (assoc resolved :libraries libraries)
        (update :warnings into (keep :warning libraries)))))
