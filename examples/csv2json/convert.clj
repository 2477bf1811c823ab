(ns csv2json.convert
  "Between CSV with a header row, and JSON with one object on each line."
  (:require [clojure.data.csv :as csv]
            [clojure.data.json :as json]
            [clojure.string :as str]))

(def ^:private json-number #"-?(0|[1-9]\d*)(\.\d+)?")

(defn- cell->value
  "A number keeps all its digits. Text such as a postcode with a leading zero stays text."
  [cell]
  (cond
    (empty? cell) nil
    (re-matches json-number cell) (bigdec cell)
    :else cell))

(defn- value->cell [value]
  (if (coll? value) (json/write-str value :escape-unicode false) (str value)))

(defn csv->json
  "Reads CSV from the reader `in`, and writes each row to `out` as it goes."
  [in ^java.io.Writer out]
  (let [[header & rows] (csv/read-csv in)]
    (doseq [[index row] (map-indexed vector rows)
            :when (not= row [""])]
      (when (not= (count row) (count header))
        (throw (ex-info (format "row %d has %d cells, but the header has %d"
                                (inc index) (count row) (count header))
                        {:row row})))
      (json/write (apply array-map (interleave header (map cell->value row))) out
                  :escape-slash false :escape-unicode false)
      (.write out "\n"))))

(defn- read-object [line]
  (let [object (json/read-str line :bigdec true)]
    (when-not (map? object)
      (throw (ex-info (str "this line is not a JSON object: " line) {:line line})))
    object))

(defn json->csv
  "Reads JSON lines from the buffered reader `in`, and writes a column for every key, by name."
  [in out]
  (let [objects (map read-object (remove str/blank? (line-seq in)))
        header (into (sorted-set) (mapcat keys) objects)]
    (when (seq header)
      (csv/write-csv out (cons header (for [object objects]
                                        (map (comp value->cell object) header)))))))
