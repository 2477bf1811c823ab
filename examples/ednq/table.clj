(ns ednq.table
  "Lays values out as a table, with a row for each value and a column for each key."
  (:require [clojure.string :as str]))

(defn- cell
  "A string loses its quotes, but keeps its escapes so that a row stays on one line."
  [value]
  (let [text (pr-str value)]
    (if (string? value)
      (subs text 1 (dec (count text)))
      text)))

(defn- column
  "Returns the heading, a rule and the cells for one key, all of one width. Numbers align right."
  [rows k]
  (let [cells (map #(if (contains? % k) (cell (get % k)) "") rows)
        width (apply max 1 (map count (cons (cell k) cells)))
        numeric? (every? number? (keep #(get % k) rows))
        pattern (str "%" (when-not numeric? "-") width "s")]
    (map #(format pattern %) (list* (cell k) (str/join (repeat width "-")) cells))))

(defn lines
  "Returns the lines of the table. A value that is not a map goes in the column `value`."
  [values]
  (let [rows (map #(if (map? %) % {'value %}) values)]
    (when-let [ks (seq (distinct (mapcat keys rows)))]
      (apply map
             (fn [& cells] (str/trimr (str/join "  " cells)))
             (map #(column rows %) ks)))))
