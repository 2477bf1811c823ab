(ns java.text.collation-rules
  "Turns the rules of a RuleBasedCollator into a table, and a text into its weights. A weight has 16 bits for the
  letter, 8 for its accent and 8 for its case."
  (:require [clojure.string :as string]
            [java.text.normalizer])
  (:import (java.text Normalizer Normalizer$Form ParseException)
           (java.util ArrayList)))

(defn- reject [reason] (throw (ParseException. reason 0)))

(defn- decomposed ^String [^String text] (Normalizer/normalize text Normalizer$Form/NFD))

(defn- entries
  "The [relation text extension] of each rule."
  [rules]
  (let [unquoted #(decomposed (string/replace (or % "") #"(?s)'(.[^']*)'|[\s@]" (fn [[_ quoted]] (or quoted ""))))
        text "((?:'.[^']*'|[^!-/:-?\\[-`{-~])*)"
        found (re-seq (re-pattern (str "(?s)([<;,=&])" text "(?:/" text ")?|[\\s@]+|(.)")) rules)]
    (for [[_ relation letters extension stray] found
          :when (or relation stray)]
      (if (or stray (empty? (unquoted letters)))
        (reject (str "The rules have an unquoted or misplaced " (or stray relation)))
        [(first relation) (unquoted letters) (unquoted extension)]))))

(defn- merged
  "Puts the entries in their order. A reset to a text that has no entry makes the following ones expand to its rest."
  [rules]
  (let [ordered (ArrayList.), known (volatile! #{})
        index-of (fn [text] (when (@known text) (first (keep-indexed #(when (= text (second %2)) %1) ordered))))]
    (reduce (fn [[at excess] [relation text extension]]
              (if (= relation \&)
                (let [size (or (first (filter #(@known (subs text 0 %)) (range (count text) 0 -1)))
                               (reject (str "The rules reset to " text ", which has no place")))]
                  [(inc (index-of (subs text 0 size))) (subs text size)])
                (let [old (index-of text), at (if (and old (< old at)) (dec at) at)]
                  (when old (.remove ordered (int old)))
                  (.add ordered (int at) [relation text (str excess extension)])
                  (vswap! known conj text)
                  ;; As in the JDK, the rules go on at the end after an expansion.
                  [(if (empty? excess) (inc at) (.size ordered)) ""])))
            [0 ""] (entries rules))
    (vec ordered)))

(defn- next-weight [weight [relation]]
  (case relation
    \< (bit-and (+ weight 0x10000) 0xFFFF0000)
    \; (bit-and (+ weight 0x100) 0xFFFFFF00)
    \, (inc weight)
    \= weight))

(defn table-of
  "A map of the :weights of each text, the :longest of those texts, whether accents count :backwards?, and how many
  :accents and :cases come before the first letter."
  [rules]
  (when (string/blank? rules) (reject "Build rules empty."))
  (let [ordered (merged rules)
        weights (zipmap (map second ordered) (rest (reductions next-weight 0 ordered)))
        expansion (fn [extension]
                    (if-let [weight (weights extension)] [weight] (map #(weights (str %) (int %)) extension)))
        ignorable (frequencies (take-while #(not= \< %) (map first ordered)))]
    {:weights (into {} (for [[_ text extension] ordered] [text (into [(weights text)] (expansion extension))]))
     :longest (transduce (map count) max 1 (keys weights))
     :backwards? (string/includes? (string/replace rules #"(?s)'.[^']*'" "") "@")
     :accents (ignorable \; 0), :cases (ignorable \, 0)}))

(defn- unlisted-weights
  "A composed letter weighs as its parts do. Any other character comes after all that are listed."
  [weights ^String character]
  (let [parts (decomposed character), each (map #(weights (str %)) parts)]
    (or (weights parts)
        (if (every? some? each)
          (apply concat each)
          (cons 0x7FFF0000 (map #(bit-shift-left (int %) 16) character))))))

(defn weights-of [{:keys [weights longest]} ^String text]
  (loop [at 0, found []]
    (if (== at (.length text))
      found
      (let [listed (some #(find weights (subs text at %)) (range (min (.length text) (+ at (long longest))) at -1))
            piece (if listed (key listed) (Character/toString (.codePointAt text at)))]
        (recur (+ at (count piece)) (into found (if listed (val listed) (unlisted-weights weights piece))))))))

(defn letter ^long [^long weight] (bit-shift-right weight 16))
(defn accent ^long [^long weight] (bit-and (bit-shift-right weight 8) 0xFF))
(defn letter-case ^long [^long weight] (bit-and weight 0xFF))

(defn compare-weights
  "Letters decide. Otherwise the first difference of accents does, or the last if they count backwards, and then
  the first of case. `strength` is 0 to look at letters alone, and 1 to ignore case."
  [{:keys [backwards?]} strength as bs]
  (loop [as (seq as), bs (seq bs), result 0, accents? (>= strength 1), cases? (>= strength 2)]
    (let [a (first as), b (first bs)
          ;; Where only one text has an accent or a space, that one is the later.
          mark? #(and accents? (pos? (if (and a b) % (accent %))))]
      (cond (not (or a b)) result
            (= a b) (let [again? (and backwards? (pos? (letter a)) (not accents?))]
                      (recur (next as) (next bs) result (if again? (>= strength 1) accents?) (and cases? (not again?))))

            (and a b (== (letter a) (letter b)))
            (let [by-accent (if accents? (compare (accent a) (accent b)) 0)
                  by-case (if (and accents? cases? (zero? by-accent)) (compare (letter-case a) (letter-case b)) 0)]
              (recur (next as) (next bs) (long (or (first (remove zero? [by-accent by-case])) result))
                     (and accents? (zero? by-accent)) (and cases? (zero? by-case))))

            (and a (zero? (letter a)))
            (recur (next as) bs (if (mark? a) 1 result) (and accents? (not (mark? a))) cases?)

            (and b (zero? (letter b)))
            (recur as (next bs) (if (mark? b) -1 result) (and accents? (not (mark? b))) cases?)

            :else (compare (some-> a letter) (some-> b letter))))))

(defn sort-key
  "A string that sorts by its code units as the weights do."
  [{:keys [backwards? accents cases]} strength weights]
  (let [letter? #(pos? (letter %))
        units (fn [part ignorables weights]
                (for [weight weights :when (or (letter? weight) (pos? (part weight)))]
                  (+ 1 (part weight) (if (letter? weight) 0 ignorables))))
        accent-order (if backwards?
                       (mapcat #(if (letter? (first %)) (reverse %) %) (reverse (partition-by letter? weights)))
                       weights)]
    (string/join (map unchecked-char (concat (map (comp inc letter) (filter letter? weights)) [0]
                                             (when (>= strength 1) (units accent accents accent-order)) [0]
                                             (when (>= strength 2) (units letter-case cases weights)))))))
