(ns java.text.decimal-patterns
  "The patterns of DecimalFormat, to and from a style: the map of a format's settings.

  Each of a style's four :affixes is a vector of strings, which stand for themselves, and of keywords for symbols.
  A notation is the map of the characters that a pattern is written in."
  (:require [java.text.decimal-format-symbols :refer [currency-symbol]]))

(def standard-notation
  {:zero \0, :digit \#, :separator \;, :decimal \., :grouping \,, :minus-text "-", :percent-text "%"
   :per-mill-text "\u2030", :exponent "E"})

(def ^:private ^:const currency-sign \u00A4)
(def ^:private ^:const no-limit Integer/MAX_VALUE)

(defn- reject [problem pattern] (throw (IllegalArgumentException. (str problem " in pattern \"" pattern \"))))

(defn- of-number? [{:keys [zero digit grouping decimal]} c] (or (= c digit) (= c zero) (= c grouping) (= c decimal)))

;;; Reading

(defn- add-part [affix part]
  (if (and (string? part) (string? (peek affix))) (conj (pop affix) (str (peek affix) part)) (conj affix part)))

(defn- read-affix
  "Adds to `affix` until the number or the next subpattern begins. Gives it and that index."
  [^String pattern from notation affix]
  (loop [i (long from), quoted? false, affix affix]
    (let [c (when (< i (.length pattern)) (.charAt pattern i))
          sign (when (and c (not quoted?))
                 (some #(when (.startsWith pattern ^String (notation %) i) %)
                       [:percent-text :per-mill-text :minus-text]))]
      (cond (nil? c) (if quoted? (reject "Unclosed quote" pattern) [affix i])
            (.startsWith pattern "''" i) (recur (+ i 2) quoted? (conj affix :quote))
            (= \' c) (recur (inc i) (not quoted?) affix)
            quoted? (recur (inc i) true (add-part affix (str c)))
            (or (of-number? notation c) (= c (:separator notation))) [affix i]
            (.startsWith pattern "\u00A4\u00A4" i) (recur (+ i 2) false (conj affix :currency-code))
            (= currency-sign c) (recur (inc i) false (conj affix :currency-symbol))
            sign (recur (+ i (count (notation sign))) false (conj affix sign))
            :else (recur (inc i) false (add-part affix (str c)))))))

(defn- read-digits
  "Adds to `number` the digits and separators that follow, in the standard notation. Gives it and the next index."
  [^String pattern from {:keys [zero digit decimal ^String exponent] :as notation} number]
  (let [run (take-while #(of-number? notation %) (subs pattern from))
        end (+ (long from) (count run))
        number (update number :digits into (map #(condp = % zero \0, digit \#, decimal \., \,) run))]
    (if (.startsWith pattern exponent end)
      (let [zeros (count (take-while #(= zero %) (subs pattern (+ end (count exponent)))))]
        (when (:exponent-digits number) (reject "Multiple exponential symbols" pattern))
        [(assoc number :exponent-digits zeros) (+ end (count exponent) zeros)])
      [number end])))

(defn- read-subpattern [^String pattern from notation]
  (let [[prefix start] (read-affix pattern from notation [])
        at-separator? #(.startsWith pattern (str (:separator notation)) (int %))]
    (when (at-separator? start) (reject "Unquoted special character ';'" pattern))
    (loop [number {:digits []}, suffix [], i start]
      (if (or (== i (.length pattern)) (at-separator? i))
        (assoc number :prefix prefix, :suffix suffix, :end i)
        (let [[number i] (read-digits pattern i notation number)
              [suffix i] (read-affix pattern i notation suffix)]
          (recur number suffix i))))))

(defn- digit-counts [{:keys [digits exponent-digits]} pattern]
  (let [[whole [point & fraction]] (split-with #(not= \. %) digits)
        group (when (some #{\,} whole) (count (take-while #(not= \, %) (reverse whole))))
        whole (remove #{\,} whole)
        in-order? (fn [part optional] (every? #(not= optional %) (drop-while #(= optional %) part)))
        zeros #(count (filter #{\0} %))
        ;; A pattern with a point but no zero shows the digit beside the point.
        bare? (and point (zero? (zeros digits)) (some #{\#} digits))
        least-whole (if (and bare? (seq whole)) 1 (zeros whole))]
    (when (some #{\.} fraction) (reject "Multiple decimal separators" pattern))
    (when (or (not (in-order? whole \#)) (not (in-order? fraction \0)) (some #{\,} fraction)
              (= 0 group) (= 0 exponent-digits) (and exponent-digits (not-any? #{\# \0} digits)))
      (reject "Malformed digits" pattern))
    {:min-whole least-whole, :max-whole (if exponent-digits (count whole) no-limit)
     :min-fraction (if (and bare? (empty? whole)) 1 (zeros fraction)), :max-fraction (count fraction)
     :grouping? (some? group), :group-size (or group 0), :exponent-digits (or exponent-digits 0)
     :always-point? (boolean (and point (or (empty? whole) (empty? fraction))))}))

(defn- multiplier [{:keys [prefix suffix]} pattern]
  (let [[factor another] (keep {:percent-text 100, :per-mill-text 1000} (concat prefix suffix))]
    (when another (reject "Too many percent/per mille characters" pattern))
    (or factor 1)))

(defn read-pattern
  "The settings that a pattern gives."
  [^String pattern notation]
  (if (.isEmpty pattern)
    {:min-whole 0, :max-whole no-limit, :min-fraction 0, :max-fraction no-limit, :exponent-digits 0, :money? false
     :affixes [[] [] [:minus-text] []]}
    (let [{:keys [prefix suffix end] :as positive} (read-subpattern pattern 0 notation)
          negative (when (< (inc end) (.length pattern)) (read-subpattern pattern (inc end) notation))
          given (when negative [(:prefix negative) (:suffix negative)])
          affixes (into [prefix suffix]
                        (if (and given (not= given [prefix suffix])) given [(into [:minus-text] prefix) suffix]))]
      (when (and negative (< (:end negative) (.length pattern))) (reject "Unquoted special character ';'" pattern))
      (assoc (digit-counts positive pattern)
             :multiplier (multiplier positive pattern)
             :affixes affixes
             :money? (boolean (some #{:currency-symbol :currency-code} (apply concat affixes)))))))

(defn expand
  "The text of an affix."
  [affix symbols]
  (apply str (map #(case % :quote "'", :currency-symbol (currency-symbol symbols), (get symbols % %)) affix)))

;;; Writing

(defn- write-affix [affix notation]
  (let [special? (fn [^String text]
                   (some #(.contains text (str %))
                         (cons currency-sign
                               (vals (select-keys notation (keys (dissoc standard-notation :exponent)))))))]
    (apply str (for [part affix]
                 (case part
                   :quote "''", :currency-symbol currency-sign, :currency-code "\u00A4\u00A4"
                   (if (keyword? part)
                     (notation part)
                     (let [text (.replace ^String part "'" "''")] (if (special? part) (str \' text \') text))))))))

(defn- write-digits [{:keys [min-whole max-whole min-fraction max-fraction grouping? group-size exponent-digits
                             always-point?]}
                     {:keys [zero digit grouping decimal exponent]}]
  (let [width (if (pos? exponent-digits) max-whole (inc (max group-size min-whole)))]
    (apply str (concat (for [i (range width 0 -1)]
                         (str (when (and (< i width) grouping? (pos? group-size) (zero? (rem i group-size))) grouping)
                              (if (<= i min-whole) zero digit)))
                       (when (or (pos? max-fraction) always-point?) [decimal])
                       (repeat min-fraction zero)
                       (repeat (- max-fraction min-fraction) digit)
                       (when (pos? exponent-digits) (cons exponent (repeat exponent-digits zero)))))))

(defn write-pattern [{[prefix suffix minus-prefix minus-suffix] :affixes, :keys [symbols] :as style} notation]
  (let [subpattern #(str (write-affix %1 notation) (write-digits style notation) (write-affix %2 notation))]
    (if (and (= (expand suffix symbols) (expand minus-suffix symbols))
             (= (expand (cons :minus-text prefix) symbols) (expand minus-prefix symbols)))
      (subpattern prefix suffix)
      (str (subpattern prefix suffix) (:separator notation) (subpattern minus-prefix minus-suffix)))))
