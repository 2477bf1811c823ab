;; The kinds of number: casts, predicates, exact numbers, parsing and random numbers.
;; A cast that seems to call itself is the analyzer's primitive of that name.
(in-ns 'clojure.core)

(defn num "Returns x, which must be a number or nil." ^Number [x] (kiln.lang.Numbers/toNumber x))
(defn long "Converts a number or a character to a long. Throws if it is out of range." [x] (long x))
(defn int "Converts a number or a character to an int. Throws if it is out of range." [x] (int x))
(defn short "Converts a number to a short. Throws if it is out of range." [x] (short x))
(defn byte "Converts a number to a byte. Throws if it is out of range." [x] (byte x))
(defn double "Converts a number to a double." [x] (double x))
(defn float "Converts a number to a float. Throws if it is out of range." [x] (float x))
(defn char "Converts a UTF-16 code to a character. Throws if it is out of range." [x] (char x))
(defn boolean "Returns false for nil and false, and true for all else." [x] (boolean x))

(defn unchecked-long "Converts a number to a long as Java's cast does." [x] (unchecked-long x))
(defn unchecked-int "Converts a number to an int as Java's cast does." [x] (unchecked-int x))
(defn unchecked-short "Converts a number to a short as Java's cast does." [x] (unchecked-short x))
(defn unchecked-byte "Converts a number to a byte as Java's cast does." [x] (unchecked-byte x))
(defn unchecked-double "Converts a number to a double as Java's cast does." [x] (double x))
(defn unchecked-float "Converts a number to a float as Java's cast does." [x] (unchecked-float x))
(defn unchecked-char "Converts a number to a character as Java's cast does." [x] (unchecked-char x))

;; Predicates

(defn number? "Returns true if x is a number of any kind." [x] (kiln.lang.Numbers/isNumber x))
(defn integer? "Returns true if x is an integer of any size." [x] (kiln.lang.Numbers/isInteger x))

(defn int?
  "Returns true if x is a Long, an Integer, a Short or a Byte."
  [x]
  (kiln.lang.Numbers/isFixedInteger x))

(defn pos-int? "Returns true if x is an int? above zero." [x] (and (int? x) (pos? x)))
(defn neg-int? "Returns true if x is an int? below zero." [x] (and (int? x) (neg? x)))
(defn nat-int? "Returns true if x is an int? that is not negative." [x] (and (int? x) (>= x 0)))
(defn double? "Returns true if x is a Double." [x] (instance? Double x))
(defn float? "Returns true if n is a Double or a Float." [n] (or (double? n) (instance? Float n)))
(defn ratio? "Returns true if n is a Ratio." [n] (instance? clojure.lang.Ratio n))
(defn decimal? "Returns true if n is a BigDecimal." [n] (instance? java.math.BigDecimal n))

(defn rational?
  "Returns true if n is an exact number: an integer, a ratio or a BigDecimal."
  [n]
  (and (number? n) (not (float? n))))

(defn even? "Returns true if the integer n is even." [n] (kiln.lang.Numbers/isEven n))
(defn odd? "Returns true if the integer n is odd." [n] (not (kiln.lang.Numbers/isEven n)))
(defn NaN? "Returns true if the number is NaN." [^double num] (Double/isNaN num))
(defn infinite? "Returns true if the number is an infinity." [^double num] (Double/isInfinite num))

;; Exact numbers

(defn bigint
  "Converts a number or a string to a BigInt, dropping any fraction."
  ^clojure.lang.BigInt [x]
  (kiln.lang.Numbers/toBigInt x))

(defn biginteger
  "Converts a number or a string to a BigInteger, dropping any fraction."
  ^java.math.BigInteger [x]
  (kiln.lang.Numbers/toBigInteger x))

(defn bigdec
  "Converts a number or a string to a BigDecimal."
  ^java.math.BigDecimal [x]
  (kiln.lang.Numbers/toBigDecimal x))

(defn rationalize
  "Returns the integer or ratio that has the value which num prints as."
  [num]
  (kiln.lang.Numbers/rationalize num))

(defn numerator
  "Returns the number above the line of a Ratio."
  ^java.math.BigInteger [r]
  (.-numerator ^clojure.lang.Ratio r))

(defn denominator
  "Returns the number below the line of a Ratio."
  ^java.math.BigInteger [r]
  (.-denominator ^clojure.lang.Ratio r))

(def ^{:dynamic true
       :doc "The MathContext that BigDecimal arithmetic rounds by, or nil for exact results."}
  *math-context*)

(defmacro with-precision
  "Runs the body with BigDecimal results rounded to `precision` digits. The body may start with
  :rounding and the name of a RoundingMode; the default is HALF_UP."
  [precision & exprs]
  (let [chosen? (= :rounding (first exprs))
        mode (if chosen? (second exprs) 'HALF_UP)]
    `(binding [*math-context* (java.math.MathContext. ~precision (. java.math.RoundingMode ~mode))]
       ~@(if chosen? (nnext exprs) exprs))))

;; Parsing

(defn parse-long
  "Returns the long that the string spells in decimal, or nil if it spells none."
  ^Long [s]
  (kiln.lang.Numbers/parseLongOrNil s))

(defn parse-double
  "Returns the double that the string spells, or nil if it spells none."
  ^Double [s]
  (kiln.lang.Numbers/parseDoubleOrNil s))

;; Randomness and UUIDs

(defn rand
  "Returns a random double from 0 up to, but not including, n or 1."
  ([] (Math/random))
  ([n] (* n (Math/random))))

(defn rand-int "Returns a random integer from 0 up to, but not including, n." [n] (int (rand n)))

(defn uuid? "Returns true if x is a UUID." [x] (instance? java.util.UUID x))
(defn random-uuid "Returns a new UUID of version 4." ^java.util.UUID [] (java.util.UUID/randomUUID))

(defn parse-uuid
  "Returns the UUID that the string spells, or nil if it spells none."
  ^java.util.UUID [^String s]
  (try
    (java.util.UUID/fromString s)
    (catch IllegalArgumentException _ nil)))

(defn format
  "Returns fmt with its % specifiers filled from args, as java.util.Formatter does."
  ^String [fmt & args]
  (String/format ^String fmt (to-array args)))
