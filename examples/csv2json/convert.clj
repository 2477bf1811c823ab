(ns csv2json.convert
  "Between CSV with a header row, and JSON with one object on each line."
  (:require [clojure.data.csv :as csv]
            [clojure.data.json :as json]
            [clojure.string :as str]
            [csv2json.padding :refer [without-padding]]))

(def ^:private number
  "An exponent needs a sign or a fraction before it, so that a code such as 12E3 stays text."
  #"-?(0|[1-9]\d*)(\.\d+([eE][-+]?\d{1,4})?|[eE][-+]\d{1,4})?|-?\.\d+")

(defn- cell->value
  "A number keeps all its digits. Text such as a postcode with a leading zero stays text."
  [cell]
  (cond
    (empty? cell) nil
    (re-matches number cell) (bigdec cell)
    :else cell))

(defn- formatted-number?
  "Whether a cell such as 1,200 or (12.50) has an amount that only its writer's habits explain."
  [cell]
  (and (re-matches #"[-+−(]?[\p{Sc}\h]*[-−]?\p{Nd}[\p{Nd}.,．'’\h]*[\p{Sc}%]?[-)]?" cell)
       (not (re-matches number cell))
       (not (re-matches #"\d+|\d+\.\d{1,2}\.\d+" cell))))

(defn- note-kept-as-text [row column cell]
  (binding [*out* *err*]
    (println (format "csv2json: row %d has %s under %s, which stays text. Write a number as -1234.5."
                     row (pr-str cell) (pr-str column)))))

(defn- value->cell [value]
  (if (coll? value) (json/write-str value :escape-unicode false) (str value)))

(defn- skip-byte-order-mark [^java.io.BufferedReader in]
  (.mark in 1)
  (when-not (= 0xFEFF (.read in))
    (.reset in))
  in)

(def ^:private longest-header 65536)

(defn- peek-separator
  "The header's first comma or semicolon outside quotes, or else a tab."
  [^java.io.BufferedReader in]
  (.mark in longest-header)
  (let [start (->> (repeatedly longest-header #(.read in)) (take-while nat-int?) (map char) str/join)
        header (re-find #"\S[^\r\n]*" (str/replace start #"\"[^\"]*\"" "cell"))]
    (.reset in)
    (or (some #{\, \;} header) (some #{\tab} header) \,)))

(defn- check-header [header]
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
  [row]
  (or (every? str/blank? row) (= row ["\uFFFF"])))

(defn- without-trailing-commas
  "Drops the empty cells at the end of a row, but leaves at least `width` cells."
  [width row]
  (if (and (> (count row) width) (empty? (peek row)))
    (recur width (pop row))
    row))

(defn csv->json
  "Reads CSV from the buffered reader `in`, and writes each row to `out` as it goes."
  [in ^java.io.Writer out]
  (let [separator (peek-separator (skip-byte-order-mark in))
        [first-row & rows] (->> (csv/read-csv (without-padding in separator) :separator separator)
                                (remove blank-row?)
                                (map #(mapv check-encoding %)))
        header (without-trailing-commas 0 first-row)
        noted-columns (volatile! #{})]
    (check-header header)
    (doseq [[index row] (map-indexed vector rows)
            :let [row (without-trailing-commas (count header) row)]]
      (when (not= (count row) (count header))
        (throw (ex-info (format "row %d has %d cells, but the header, which must come first, has %d"
                                (inc index) (count row) (count header))
                        {:row row})))
      (doseq [[column cell] (map vector header row)
              :when (and (not (@noted-columns column)) (formatted-number? cell))]
        (vswap! noted-columns conj column)
        (note-kept-as-text (inc index) column cell))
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
                                        (map (comp value->cell object) header)))
                     :quote? #(re-find #"[,\"\r\n]|^[ \t]|[ \t]$" %)))))
