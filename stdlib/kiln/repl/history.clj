(ns kiln.repl.history
  "The entries of earlier sessions. The file has one string a line, and each REPL appends to it."
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [clojure.string :as string]
            [kiln.repl.native :as native])
  (:import (java.io File IOException)))

(def ^:private entries-kept 1000)

(def ^:private file
  "An atom of the File, or of nil if there is to be none."
  (atom (some-> (or (System/getenv "KILN_HISTORY") (some-> (System/getenv "HOME") (io/file ".kiln_history")))
                str
                not-empty
                io/file)))

(defn- with-file [f]
  (try
    (some-> @file f)
    (catch IOException e
      (binding [*out* *err*] (println "The history will not be kept in" (str @file ":") (ex-message e)))
      (reset! file nil))))

(defn- make-private [^File created]
  (doto created (.setReadable false false) (.setWritable false false) (.setReadable true) (.setWritable true)))

(defn- parse-entry [line]
  (try (edn/read-string line) (catch RuntimeException _ nil)))

(defn restore
  "Gives the line editor the latest entries."
  []
  (with-file (fn [^File file]
               (when (.createNewFile file) (make-private file))
               (let [lines (string/split-lines (slurp file))
                     latest (take-last entries-kept lines)]
                 (run! native/add-to-history (filter string? (map parse-entry latest)))
                 (when (> (count lines) (* 2 entries-kept))
                   (spit file (str (string/join "\n" latest) "\n")))))))

(defn- as-one-line
  "Lines are easier to edit with spaces between them, but a comment or a string needs its line break."
  [lines]
  (if (some #(re-find #"[;\"\\]" (string/replace % #"\"(?:[^\"\\]++|\\.)*+\"" "")) (butlast lines))
    (string/join "\n" lines)
    (string/join " " (map string/trim lines))))

(defn remember
  "Makes one entry of the lines of a form."
  [lines]
  (when-not (every? string/blank? lines)
    (let [entry (as-one-line lines)]
      (native/add-to-history entry)
      (with-file #(spit % (binding [*print-readably* true] (prn-str entry)) :append true)))))
