;; The text of numbers for cl-format: grouped digits, words, Roman numerals and decimal fractions.
(in-ns 'clojure.pprint)

(defn- sign-text [x always?]
  (cond (string/starts-with? (str x) "-") "-" always? "+" :else ""))

(defn- grouped [text separator size]
  (let [cut (- (count text) size)]
    (if (pos? cut)
      (str (grouped (subs text 0 cut) separator size) separator (subs text cut))
      text)))

(defn- integer-text [x base group? sign? [width padding separator size]]
  (pad-left (if (if (float? x) (== x (Math/floor x)) (and (number? x) (zero? (rem x 1))))
              (cond-> (digits (.abs (biginteger x)) base)
                group? (grouped (or separator \,) (or size 3))
                true (->> (str (sign-text (bigint x) sign?))))
              (or (rational-text x) (print-str x)))
            (or width 0)
            (or padding \space)))

(defn- words-below-thousand [n]
  (let [small ["zero" "one" "two" "three" "four" "five" "six" "seven" "eight" "nine" "ten" "eleven"
               "twelve" "thirteen" "fourteen" "fifteen" "sixteen" "seventeen" "eighteen" "nineteen"]
        tens [nil nil "twenty" "thirty" "forty" "fifty" "sixty" "seventy" "eighty" "ninety"]
        followed (fn [head joint left] (if (zero? left) head (str head joint (words-below-thousand left))))]
    (cond
      (< n 20) (small n)
      (< n 100) (followed (tens (quot n 10)) "-" (rem n 10))
      :else (followed (str (small (quot n 100)) " hundred") " " (rem n 100)))))

(def ^:private powers-of-thousand
  ["" " thousand" " million" " billion" " trillion" " quadrillion" " quintillion" " sextillion"
   " septillion" " octillion" " nonillion" " decillion" " undecillion" " duodecillion"
   " tredecillion" " quattuordecillion" " quindecillion" " sexdecillion" " septendecillion"
   " octodecillion" " novemdecillion" " vigintillion"])

(defn- cardinal-text
  "N in English words, or in digits if it is too large to have a name."
  [n]
  (let [groups (->> (abs (bigint n)) (iterate #(quot % 1000)) (take-while pos?) (map #(long (rem % 1000))))]
    (cond
      (zero? n) "zero"
      (> (count groups) (count powers-of-thousand)) (integer-text n 10 true false nil)
      :else (->> (map #(when (pos? %1) (str (words-below-thousand %1) %2)) groups powers-of-thousand)
                 (remove nil?)
                 reverse
                 (string/join ", ")
                 (str (when (neg? n) "minus "))))))

(defn- ordinal-text [n]
  (let [text (cardinal-text n)
        endings (if (Character/isDigit (char (last text)))
                  [["11" "11th"] ["12" "12th"] ["13" "13th"] ["1" "1st"] ["2" "2nd"] ["3" "3rd"]]
                  [["one" "first"] ["two" "second"] ["three" "third"] ["five" "fifth"]
                   ["eight" "eighth"] ["nine" "ninth"] ["twelve" "twelfth"] ["y" "ieth"]])
        [ending replacement] (first (filter #(string/ends-with? text (first %)) endings))]
    (str (subs text 0 (- (count text) (count ending))) (or replacement "th"))))

(defn- roman-text
  "N in Roman numerals. The old style writes IIII for IV."
  [n old-style?]
  (if (and (number? n) (< 0 n 4000))
    (string/join (map (fn [place [one five ten]]
                        (let [digit (rem (quot n place) 10)]
                          (if (and (not old-style?) (== 4 (rem digit 5)))
                            (str one (if (== digit 4) five ten))
                            (str (when (>= digit 5) five) (repeated (rem digit 5) one)))))
                      [1000 100 10 1]
                      ["M" "CDM" "XLC" "IVX"]))
    (integer-text n 10 true false nil)))

(defn- ratio->decimal
  "The nearest double, unless the ratio is too large or too small for one."
  [ratio]
  (let [nearest (double ratio)]
    (if (or (zero? nearest) (infinite? nearest)) (bigdec ratio) nearest)))

(defn- magnitude
  "The absolute value of x as a decimal with no trailing zeros. Rounding starts from these digits,
  and not from a double's binary value."
  ^BigDecimal [x]
  (.stripTrailingZeros (.abs (BigDecimal. (str (if (ratio? x) (ratio->decimal x) x))))))

(defn- whole-digits
  "How many digits come before the point. It is negative if zeros follow the point."
  [^BigDecimal decimal]
  (- (.precision decimal) (.scale decimal)))

(defn- rounded ^BigDecimal [^BigDecimal decimal places]
  (.setScale decimal (int places) java.math.RoundingMode/HALF_UP))

(defn- point-text
  "Decimal with so many places, always with a point, and with no zero before it."
  [decimal places]
  (let [text (.toPlainString (rounded decimal places))]
    (cond (zero? places) (str text ".")
          (string/starts-with? text "0") (subs text 1)
          :else text)))

(defn- places-within
  "The places that decimal needs, or as many as there is room for."
  [^BigDecimal decimal room]
  (let [whole (whole-digits decimal)]
    (max 0 (cond (nil? room) (.scale decimal)
                 (<= (+ whole (max room 2)) 0) 0
                 :else (min (.scale decimal) (- (max room 2) 1 (max 0 whole)))))))

(defn- places-after-carry
  "One place fewer if rounding to so many carries into a new digit, which takes the room of the last."
  [decimal places]
  (let [result (rounded decimal places)]
    (if (and (pos? places) (< 1 (.precision result)) (< (whole-digits decimal) (whole-digits result)))
      (dec places)
      places)))

(defn- fitted
  "Joins the parts of a number, with a zero beside a bare point if width allows."
  [sign body exponent zero-after? width overflow padding]
  (let [room? (or (nil? width) (< (count (str sign body exponent)) width))
        text (str sign (when (and room? (string/starts-with? body ".")) 0)
                  body (when (and room? zero-after?) 0)
                  exponent)]
    (if (and width overflow (> (count text) width))
      (repeated width overflow)
      (pad-left text (or width 0) (or padding \space)))))

(defn- fixed-text [x sign? [width places scale overflow padding]]
  (let [sign (sign-text x sign?)
        decimal (.stripTrailingZeros (.movePointRight (magnitude x) (int (or scale 0))))
        room (some-> width (- (count sign)))
        body (point-text decimal (or places (places-after-carry decimal (places-within decimal room))))]
    (fitted sign body nil (and (nil? places) (<= (.scale decimal) 0)) width overflow padding)))

(defn- exponential-text [x sign? [width places exponent-width scale overflow padding marker :as options]]
  (let [sign (sign-text x sign?)
        scale (or scale 1)
        decimal (magnitude x)
        power (- (whole-digits decimal) scale)
        power-digits (pad-left (str (abs power)) (or exponent-width 0) 0)
        exponent (str (or marker \E) (sign-text power true) power-digits)
        mantissa (.stripTrailingZeros (.movePointLeft decimal (int power)))
        shown (cond (nil? places) (places-within mantissa (some-> width (- (count sign) (count exponent))))
                    (pos? scale) (max 0 (- (inc places) scale))
                    :else places)
        result (rounded mantissa shown)]
    (cond
      ;; Rounding has carried into a new digit.
      (and (pos? (.signum result)) (> (whole-digits result) (max scale 0)))
      (recur (cond-> (.movePointRight result (int power)) (neg? x) .negate)
             sign?
             (assoc options 1 (or places (+ shown (max 0 (dec scale))))))

      (and width overflow exponent-width (> (count power-digits) exponent-width))
      (repeated width overflow)

      :else
      (fitted sign (point-text result shown) exponent (and (nil? places) (zero? shown))
              width overflow padding))))

(defn- general-text [x sign? [width places exponent-width _ overflow padding :as options]]
  (let [decimal (magnitude x)
        whole (if (zero? x) 0 (whole-digits decimal))
        significant (or places (max (.precision decimal) (min whole 7)))
        blank (+ 2 (or exponent-width 2))]
    (if (<= 0 whole significant)
      (str (fixed-text x sign? [(some-> width (- blank)) (- significant whole) 0 overflow padding])
           (repeated blank " "))
      (exponential-text x sign? options))))

(defn- money-text [x sign-first? sign? [places whole width padding]]
  (let [sign (sign-text x sign?)
        places (or places 2)
        body (pad-left (point-text (magnitude x) places) (+ (or whole 1) 1 places) 0)
        fill (repeated (- (or width 0) (count sign) (count body)) (or padding \space))]
    (if sign-first? (str sign fill body) (str fill sign body))))
