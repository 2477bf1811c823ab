(ns build-files.loads
  "The last step: makes the `load` of Kiln's rules name those that the file uses."
  (:require [build-files.edit :as edit]
            [build-files.package :as package]
            [build-files.starlark :as starlark]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(def ^:private rules ["clj_binary" "clj_import" "clj_library" "clj_repl" "clj_test"])

(defn- loaded-file [call]
  (str (:value (second (:children call)))))

(defn- load-of-rules [statements]
  (first (filter #(re-matches #"(@[\w.-]*kiln[\w.-]*)?//rules:defs\.bzl" (loaded-file %))
                 (package/loads statements))))

(defn- load-order
  "Buildifier puts the files of other repositories first."
  [file]
  [(cond (str/starts-with? file "@") 0, (str/starts-with? file "//") 1, :else 2) (edit/label-order file)])

(defn- insert-load [text statements file symbols]
  (let [line (str "load(" (str/join ", " (map edit/quoted (cons file symbols))) ")\n")
        loads (package/loads statements)
        earlier (last (filter #(neg? (compare (load-order (loaded-file %)) (load-order file))) loads))
        successor (or (first loads) (first (remove #(= :string (:type %)) statements)))
        above (starlark/start-of-comments-above text (:start successor))
        ;; Comments at the very top are the file's own, if a load follows them.
        offset (cond earlier (min (count text) (inc (starlark/line-end text (:end earlier))))
                     (and (seq loads) (zero? above)) (starlark/line-start text (:start successor))
                     :else above)]
    (edit/splice text offset offset (if (seq loads) line (str line "\n")))))

(defn- updated-text [default-file {:keys [text original statements symbols]}]
  (let [used? (set (keep :name (mapcat starlark/descendants-of statements)))
        missing (filter #(and (used? %) (not (symbols %))) rules)
        {:keys [start end] :as call} (load-of-rules statements)
        unused (when (not= text original)
                 (for [{:keys [key value]} (rest (:elements call))
                       :when (and (nil? key) (some #{(:value value)} (vals package/rule-names))
                                  (not (used? (:value value))))]
                   (:value value)))]
    (cond call (edit/replace-statement text call
                                       (reduce #(some-> %1 (edit/remove-symbol %2))
                                               (reduce edit/add-symbol (subs text start end) missing)
                                               unused))
          (seq missing) (insert-load text statements default-file missing)
          :else text)))

(defn update-loads [{:keys [packages] :as workspace}]
  (let [files (frequencies (map loaded-file (keep (comp load-of-rules :statements) (vals packages))))
        default-file (if (seq files) (key (apply max-key val (sort files))) "@kiln//rules:defs.bzl")]
    (workspace/set-texts workspace
                         (into {} (for [[folder {:keys [file text original] :as package}] packages
                                        :when (or (workspace/selected? workspace file) (not= text original))]
                                    [folder (updated-text default-file package)])))))
