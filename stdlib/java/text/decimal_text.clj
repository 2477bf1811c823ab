(ns java.text.decimal-text
  "Writing and reading numbers in a style of java.text.decimal-patterns, whose :texts are its expanded affixes.
  It is :unadorned? if those are only a leading hyphen."
  (:import (java.math MathContext RoundingMode)
           (java.text ParsePosition)
           (kiln.lang DecimalLayout)))

;; No double has more digits before or after its point.
(def ^:private ^:const most-whole-digits 309)
(def ^:private ^:const most-fraction-digits 340)

(defmacro ^:private setting [k] `(long (~k ~'style)))

(defn- decimal-separator [{:keys [symbols money?]}] (if money? (:money-decimal symbols) (:decimal symbols)))
(defn- grouping-separator [{:keys [symbols money?]}] (if money? (:money-grouping symbols) (:grouping symbols)))

;;; Writing. A magnitude is its digits, and the number of them that stand before the point.

(defn- significant-length ^long [^String digits]
  (loop [n (.length digits)] (if (and (pos? n) (= \0 (.charAt digits (dec n)))) (recur (dec n)) n)))

(defmacro ^:private put-digit! [index]
  `(let [i# ~index]
     (.append ~'out (unchecked-char (if (and (<= 0 i#) (< i# ~'length))
                                      (+ ~'zero (- (int (.charAt ~'digits i#)) 48))
                                      ~'zero)))))

(defn- put-fixed! [style ^StringBuffer out ^String digits ^long point]
  (let [least-decimals (setting :min-fraction)]
    (.append out (DecimalLayout/fixed digits point (setting :min-whole) (setting :max-whole)
                                      (if (and (zero? least-decimals) (:always-point? style)) -1 least-decimals)
                                      (if (:grouping? style) (setting :group-size) 0) (char (:zero (:symbols style)))
                                      (char (grouping-separator style)) (char (decimal-separator style))))))

(defn- put-scientific! [{:keys [symbols] :as style} ^StringBuffer out ^String digits ^long point]
  (let [zero (long (int (:zero symbols))), length (significant-length digits)
        step (setting :max-whole)
        engineering? (> step (max 1 (setting :min-whole)))
        width (long (cond (not engineering?) (setting :min-whole), (zero? length) 1
                          :else (inc (mod (dec point) step))))
        exponent (if (zero? length) 0 (- point width))
        total (max length width (+ (setting :min-whole) (setting :min-fraction)))]
    (dotimes [i width] (put-digit! i))
    (when (or (< width total) (:always-point? style)) (.append out (char (decimal-separator style))))
    (dotimes [i (- total width)] (put-digit! (+ width i)))
    (.append out (str (:exponent symbols) (when (neg? exponent) (:minus-text symbols))))
    (let [digits (Long/toString (abs exponent)), length (.length digits)
          padding (max 0 (- (setting :exponent-digits) length))]
      (dotimes [i (+ padding length)] (put-digit! (- i padding))))))

(defn- put-affix! [style ^StringBuffer out negative? ^long side]
  (let [^String text (nth (:texts style) (if negative? (+ 2 side) side))]
    (when-not (.isEmpty text) (.append out text))))

(defn- put-number! [style out negative? digits point]
  (put-affix! style out negative? 0)
  (if (pos? (setting :exponent-digits)) (put-scientific! style out digits point) (put-fixed! style out digits point))
  (put-affix! style out negative? 1))

(defn- precision ^long [style] (min Integer/MAX_VALUE (+ (setting :max-whole) (setting :max-fraction))))

(defn- too-precise? [style ^BigDecimal number]
  (if (pos? (setting :exponent-digits))
    (> (.precision number) (precision style))
    (> (.scale number) (setting :max-fraction))))

(defn- vanishes?
  "On the JVM, a number that begins beyond the first dropped digit is zero in every rounding mode."
  [style ^BigDecimal number]
  (and (zero? (setting :exponent-digits)) (> (- (.scale number) (.precision number)) (setting :max-fraction))))

(defn- put-rounded! [style out negative? ^BigDecimal number]
  (let [^RoundingMode mode (:rounding style)
        ^BigDecimal rounded (cond (not (too-precise? style number)) number
                                  (vanishes? style number) 0M
                                  (pos? (setting :exponent-digits)) (.round number
                                                                            (MathContext. (precision style) mode))
                                  :else (.setScale number (int (setting :max-fraction)) mode))
        digits (.toString (.abs (.unscaledValue rounded)))]
    (put-number! style out negative? digits (- (.length digits) (.scale rounded)))))

(defn put-decimal! [style out ^BigDecimal number]
  (let [scaled (.multiply number (BigDecimal/valueOf (setting :multiplier)))]
    (put-rounded! style out (neg? (.signum scaled)) scaled)))

(defn put-long! [style out ^long number]
  (if (and (== 1 (setting :multiplier)) (zero? (setting :exponent-digits)) (not= number Long/MIN_VALUE))
    (let [digits (Long/toString (abs number))] (put-number! style out (neg? number) digits (.length digits)))
    (put-decimal! style out (BigDecimal/valueOf number))))

(defn- to-nearest? [mode]
  (or (identical? mode RoundingMode/HALF_EVEN) (identical? mode RoundingMode/HALF_UP)
      (identical? mode RoundingMode/HALF_DOWN)))

(defn- power-of-ten ^long [^long n] (loop [power 1, left n] (if (pos? left) (recur (* 10 power) (dec left)) power)))

(defn- scaled-quickly
  "The magnitude rounded to its last shown digit, as an integer, or -1 if arithmetic on doubles leaves a doubt."
  ^long [style ^double magnitude]
  (if (and (zero? (setting :exponent-digits)) (<= (setting :max-fraction) 15) (to-nearest? (:rounding style)))
    (let [unit (double (power-of-ten (setting :max-fraction))), scaled (* magnitude unit), nearest (Math/rint scaled)]
      (cond (not (< scaled 1e12)) -1
            (< (abs (- scaled nearest)) 0.5) (long nearest)
            ;; What the product has lost tells on which side of the tie the number lies.
            :else (let [lost (Math/fma magnitude unit (- scaled))]
                    (if (zero? lost) -1 (long (+ scaled (Math/copySign 0.5 lost)))))))
    -1))

(defn- printed-digits
  "DecimalFormat has the digits of an older Double/toString, which gives more than it must of some large numbers."
  ^BigDecimal [^double number]
  (let [shortest (BigDecimal/valueOf number), exponent (long (Math/getExponent number))]
    (cond (< exponent 53) shortest
          (< exponent 63) (let [dropped (dec (count (str (bit-shift-left 1 (max 0 (- exponent 54))))))]
                            (.setScale (BigDecimal. number) (int (- dropped)) RoundingMode/HALF_UP))
          :else (let [exact (BigDecimal. number), reach (BigDecimal. (/ (Math/ulp number) 2))]
                  (->> (range (.precision (.stripTrailingZeros shortest)) 19)
                       (map #(.round exact (MathContext. (int %))))
                       (some #(when (< (abs (- % exact)) reach) %)))))))

(defn- put-double-exactly!
  "A double shows the digits that it prints with, but its exact value settles what looks like a tie."
  [style out negative? ^double number]
  (let [style (reduce-kv #(update %1 %2 min %3) style {:min-whole most-whole-digits, :max-whole most-whole-digits
                                                       :min-fraction most-fraction-digits
                                                       :max-fraction most-fraction-digits})
        printed (.stripTrailingZeros (printed-digits number))]
    (put-rounded! style out negative?
                  (if (and (to-nearest? (:rounding style)) (too-precise? style printed))
                    (BigDecimal. number)
                    printed))))

(defn put-double! [style ^StringBuffer out ^double given]
  (let [number (* given (double (setting :multiplier)))
        negative? (neg? (Math/copySign 1.0 number))
        scaled (scaled-quickly style (abs number))]
    (cond (<= 0 scaled) (let [digits (Long/toString scaled)]
                          (put-number! style out negative? digits (- (.length digits) (setting :max-fraction))))
          (Double/isNaN number) (.append out ^String (:nan (:symbols style)))
          (Double/isInfinite number) (do (put-affix! style out negative? 0)
                                         (.append out ^String (:infinity (:symbols style)))
                                         (put-affix! style out negative? 1))
          :else (put-double-exactly! style out negative? number))))

(defn span-of
  "Where the part with this name lies in the text of a number, as [begin end], or nil."
  [{:keys [symbols texts] :as style} ^String text part]
  (let [[prefix suffix] (->> (partition 2 texts)
                             (filter (fn [[^String prefix ^String suffix]]
                                       (and (.startsWith text prefix) (.endsWith text suffix))))
                             (cons nil)
                             (apply max-key #(count (apply str %))))
        begin (count prefix), end (- (count text) (count suffix))
        find (fn [wanted from to]
               (let [at (.indexOf text (str wanted) (int from) (int to))]
                 (when (<= 0 at) [at (+ at (count (str wanted)))])))
        in-affix #(or (find % 0 begin) (find % end (count text)))
        mark (when (pos? (setting :exponent-digits)) (find (:exponent symbols) begin end))
        digits-end (or (first mark) end)
        point (find (decimal-separator style) begin digits-end)
        exponent-sign (when mark (find (:minus-text symbols) (second mark) end))]
    (case part
      "integer" [begin (or (first point) digits-end)]
      "fraction" [(or (second point) digits-end) digits-end]
      "decimal separator" point
      "grouping separator" (find (grouping-separator style) begin end)
      "exponent symbol" mark
      "exponent sign" exponent-sign
      "exponent" (when mark [(second (or exponent-sign mark)) end])
      "sign" (in-affix (:minus-text symbols))
      "percent" (in-affix (:percent-text symbols))
      "per mille" (in-affix (:per-mill-text symbols))
      "currency" (when (:money? style) (some in-affix (:money-texts style)))
      nil)))

;;; Reading

(defn- digit-at ^long [style ^String text ^long index]
  (if (< index (.length text))
    (let [c (.charAt text index), value (- (int c) (int (:zero (:symbols style))))]
      (if (<= 0 value 9) value (Character/digit c 10)))
    -1))

(defn- scan-exponent
  "The exponent that begins at `from`, and its end."
  [{{:keys [^String exponent ^String minus-text]} :symbols :as style} ^String text from]
  (when (.startsWith text exponent (int from))
    (let [after (+ from (count exponent)), negative? (.startsWith text minus-text (int after))
          start (if negative? (+ after (count minus-text)) after)]
      (loop [i (long start), value 0]
        (let [digit (digit-at style text i)]
          (cond (<= 0 digit) (recur (inc i) (min 999999999 (+ (* 10 value) digit)))
                (< start i) [(if negative? (- value) value) i]))))))

(defn- scan-magnitude
  "The BigDecimal that begins at `from`, its end, and the end of as much as was wanted. Or nil."
  [{:keys [integer-only? grouping?] :as style} ^String text ^long from]
  (let [digits (StringBuilder.), decimal (decimal-separator style), grouping (grouping-separator style)]
    (loop [i from, end from, point -1, decimals 0]
      (let [digit (digit-at style text i), c (when (< i (.length text)) (.charAt text i))]
        (cond (<= 0 digit) (let [kept? (or (neg? point) (not integer-only?))]
                             (when kept? (.append digits digit))
                             (recur (inc i) (inc i) point (if (and kept? (<= 0 point)) (inc decimals) decimals)))
              (and (= c decimal) (neg? point)) (recur (inc i) (if (== i end) (inc i) end) i decimals)
              (and (= c grouping) grouping? (neg? point)) (recur (inc i) end point decimals)
              (pos? (.length digits))
              (let [[exponent exponent-end] (scan-exponent style text i)
                    cut? (and integer-only? (<= 0 point))
                    end (if (and exponent (== i end)) exponent-end end)]
                [(BigDecimal. (BigInteger. (.toString digits)) (int (- decimals (if cut? 0 (or exponent 0)))))
                 end (when cut? point)]))))))

(defn- narrowed
  "A Long if the number is one, and otherwise a Double."
  [{:keys [integer-only?] :as style} ^BigDecimal magnitude negative?]
  (let [number (if negative? (.negate magnitude) magnitude), multiplier (setting :multiplier)
        whole (when (< -400 (.scale number) 400) (try (.longValueExact number) (catch ArithmeticException _)))
        minus-zero? (and negative? (zero? (.signum number)))]
    (cond (and minus-zero? (not integer-only?)) (* -0.0 multiplier)
          (and whole (not (zero? multiplier)) (zero? (rem whole multiplier))) (quot whole multiplier)
          :else (let [quotient (/ (.doubleValue number) (double multiplier))]
                  (if (and (not= 1 multiplier) (< (abs quotient) 9e18)
                           (or integer-only? (== quotient (Math/rint quotient))))
                    (long quotient)
                    quotient)))))

(defn- divided [style ^BigDecimal number]
  (let [divisor (BigDecimal/valueOf (setting :multiplier))]
    (try
      (.divide number divisor) (catch ArithmeticException _ (.divide number divisor ^RoundingMode (:rounding style))))))

(defn- longest-matching
  "Those of the signs, which are offsets in :texts, whose affix on this side is the longest that is at `index`."
  [style ^String text index signs side]
  (let [affix #(nth (:texts style) (+ % side))
        found (filterv #(.startsWith text ^String (affix %) (int index)) signs)
        longest (reduce max 0 (map #(count (affix %)) found))]
    [(filterv #(== longest (count (affix %))) found) (+ index longest)]))

(defn- parse-in-full [{{:keys [^String nan ^String infinity]} :symbols :as style} ^String text ^ParsePosition position]
  (let [[signs start] (longest-matching style text (.getIndex position) [0 2] 0)
        [magnitude end wanted-end] (when (seq signs)
                                     (if (.startsWith text infinity (int start))
                                       [##Inf (+ start (count infinity))]
                                       (scan-magnitude style text start)))
        [[sign another] after] (when magnitude (longest-matching style text end signs 1))
        negative? (= 2 sign)]
    (cond (.startsWith text nan (.getIndex position)) (do (.setIndex position (+ (.getIndex position) (count nan)))
                                                          ##NaN)
          (or (nil? sign) another) (.setErrorIndex position (int (or end (.getIndex position))))
          :else (do (.setIndex position (int (or wanted-end after)))
                    (cond (double? magnitude) (if (= negative? (neg? (setting :multiplier))) ##Inf ##-Inf)
                          (:big-decimal? style) (divided style (cond-> ^BigDecimal magnitude negative? .negate))
                          :else (narrowed style magnitude negative?))))))

(defn- parse-quickly
  "Reads the rest of the text if it is at most 15 ASCII digits, which a double holds, with a sign and separators."
  [style ^String text ^ParsePosition position]
  (let [start (long (.getIndex position)), n (.length text), negative? (.startsWith text "-" start)
        decimal (long (int (char (decimal-separator style))))
        grouping (if (:grouping? style) (long (int (char (grouping-separator style)))) -1)]
    (loop [i (if negative? (inc start) start), value 0, digits 0, decimals -1]
      (if (< i n)
        (let [code (long (int (.charAt text i)))]
          (cond (and (<= 48 code 57) (< digits 15))
                (recur (inc i) (+ (* 10 value) (- code 48)) (inc digits) (if (neg? decimals) -1 (inc decimals)))

                (or (<= 0 decimals) (== i (dec n))) nil
                (== code decimal) (recur (inc i) value digits 0)
                (== code grouping) (recur (inc i) value digits -1)))
        (when (pos? value)
          (.setIndex position n)
          (let [unit (power-of-ten decimals), signed (if negative? (- value) value)]
            (if (zero? (rem signed unit))
              (Long/valueOf (quot signed unit))
              (Double/valueOf (/ (double signed) (double unit))))))))))

(defn parse-number [style text ^ParsePosition position]
  (or (when (and (:unadorned? style) (== 1 (setting :multiplier)) (<= 0 (.getIndex position))
                 (not (:integer-only? style)) (not (:big-decimal? style)))
        (parse-quickly style text position))
      (parse-in-full style text position)))
