(ns properties.values
  "Generators of values that are hard to print, and a stricter equality for them."
  (:require [clojure.string :as string]
            [clojure.test.check.generators :as gen]))

(def any-long
  (gen/one-of [gen/large-integer
               (gen/let [bits (gen/choose 0 63) sign (gen/elements [1 -1]) offset (gen/choose -1 1)]
                 (unchecked-add (unchecked-multiply (long sign) (bit-shift-left 1 bits)) (long offset)))]))

(def finite-double
  (gen/one-of [(gen/double* {:infinite? false :NaN? false})
               (gen/let [sign (gen/choose 0 1) exponent (gen/choose 0 2046) fraction (gen/choose 0 0xFFFFFFFFFFFFF)]
                 (Double/longBitsToDouble (bit-or (bit-shift-left sign 63) (bit-shift-left exponent 52) fraction)))
               (gen/fmap #(parse-double (str "1e" %)) (gen/choose -324 308))
               (gen/elements [-0.0 Double/MIN_VALUE Double/MAX_VALUE 2.2250738585072014E-308 9999999.999999998])]))

(def big-integer
  (gen/fmap (fn [parts] (reduce #(+ (* %1 18446744073709551616N) %2) 0N parts)) (gen/vector any-long 0 4)))

(def big-decimal
  (gen/fmap (fn [[digits scale]] (BigDecimal. (biginteger digits) (int scale)))
            (gen/tuple big-integer (gen/one-of [gen/small-integer (gen/choose -400 400)]))))

(def ^:private ratio
  (gen/fmap (fn [[a b]] (/ a (inc (abs b)))) (gen/tuple big-integer big-integer)))

(def character
  (gen/fmap char (gen/one-of [(gen/choose 0 0xFF)
                              (gen/choose 0 0xFFFF)
                              (gen/elements [0 8 9 10 12 13 32 34 47 92 0x7F 0x85 0x2028 0xD800 0xDFFF 0xFEFF 0xFFFF])])))

(def text
  "Any code units, lone surrogates among them."
  (gen/fmap string/join (gen/vector (gen/one-of [character (gen/elements ["😀" "\\u0041" "\r\n"])]))))

(def ^:private identifier
  (gen/fmap (fn [[start more]] (apply str start more))
            (gen/tuple (gen/elements "abzAZ*!_?<>=&$éλ") (gen/vector (gen/elements "abz019*+!-_?.'#éλ") 0 5))))

(defn- named [make]
  (gen/fmap #(apply make %) (gen/tuple (gen/one-of [(gen/elements [nil "a" "a.b"]) identifier]) identifier)))

(def ^:private instant
  "From 1583, as the reader rejects some leap days of the Julian calendar, to 9999."
  (gen/fmap #(java.util.Date. (long %)) (gen/choose -12212553600000 253402300799999)))

(def ^:private scalar
  (gen/one-of [(gen/elements [nil true false ##Inf ##-Inf '/ '+ '- 'a// :1 :/])
               any-long finite-double big-integer big-decimal ratio character text
               (named symbol) (named keyword) instant gen/uuid]))

(defn- collections-of [item]
  (let [few #(gen/vector % 0 10)
        map-of (fn [k] (gen/fmap #(into {} %) (few (gen/tuple k item))))]
    (gen/one-of [(few (gen/frequency [[9 item] [1 (gen/return ##NaN)]]))
                 (gen/fmap #(apply list %) (few item))
                 (gen/fmap set (few scalar))
                 (map-of scalar)
                 ;; These print as #:a{...} with *print-namespace-maps*.
                 (map-of (gen/fmap (fn [[make text]] (make "a" text))
                                   (gen/tuple (gen/elements [keyword symbol]) identifier)))])))

(defn- sometimes-with-meta [generator]
  (gen/fmap (fn [[value metadata]] (if (instance? clojure.lang.IObj value) (with-meta value metadata) value))
            (gen/tuple generator
                       (gen/one-of [(gen/elements [nil {:tag 'String} {:private true}])
                                    (gen/map (gen/elements [:a :b/c "d"]) scalar {:max-elements 2})]))))

(def data
  (let [leaf (sometimes-with-meta scalar)
        nest #(sometimes-with-meta (collections-of %))]
    (gen/one-of [leaf (nest leaf) (nest (gen/frequency [[3 leaf] [1 (nest leaf)]]))])))

(defn exactly
  "A form of the value that tells apart what `=` does not: kinds of collection and of number, signs of
  zero, scales, NaN and, if asked, metadata."
  [with-meta? value]
  (let [inner (partial exactly with-meta?)
        metadata (when with-meta? (not-empty (dissoc (meta value) :line :column)))]
    [(cond (double? value) [:double (Double/doubleToLongBits value)]
           (decimal? value) [:decimal (.unscaledValue ^BigDecimal value) (.scale ^BigDecimal value)]
           (number? value) [(class value) value]
           (map? value) [(record? value) (into {} (map (partial mapv inner)) value)]
           (set? value) (into #{} (map inner) value)
           (sequential? value) [(vector? value) (mapv inner value)]
           :else value)
     (some-> metadata inner)]))
