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

(defn- skip-byte-order-mark [^java.io.BufferedReader in]
  (.mark in 1)
  (when-not (= 0xFEFF (.read in))
    (.reset in))
  in)

(defn- check-header [header]
  (when (and (= 1 (count header)) (re-find #"[;\t]" (first header)))
    (throw (ex-info "the header has semicolons or tabs, but cells must be separated by commas"
                    {:header header})))
  (doseq [[column times] (frequencies header)
          :when (> times 1)]
    (throw (ex-info (format "the header has %d columns named %s; it must be the first row, with distinct names"
                            times (pr-str column))
                    {:header header}))))

(defn- check-encoding
  "A reader gives U+FFFD for bytes that it cannot decode."
  [text]
  (when (str/includes? text "\uFFFD")
    (throw (ex-info (str "the input is not UTF-8 here: " text) {:text text})))
  text)

(defn- blank-row?
  "data.csv makes a last row of U+FFFF if the input ends in a lone carriage return."
  [[cell & more]]
  (and (nil? more) (or (str/blank? cell) (= cell "\uFFFF"))))

(defn csv->json
  "Reads CSV from the buffered reader `in`, and writes each row to `out` as it goes."
  [in ^java.io.Writer out]
  (let [[header & rows] (->> (csv/read-csv (skip-byte-order-mark in))
                             (remove blank-row?)
                             (map #(mapv check-encoding %)))]
    (check-header header)
    (doseq [[index row] (map-indexed vector rows)]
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
  (let [objects (->> (line-seq (skip-byte-order-mark in))
                     (remove str/blank?)
                     (map (comp read-object check-encoding)))
        header (into (sorted-set) (mapcat keys) objects)]
    (when (seq header)
      (csv/write-csv out (cons header (for [object objects]
                                        (map (comp value->cell object) header)))))))
