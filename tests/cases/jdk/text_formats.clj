(ns jdk.text-formats
  (:require [clojure.string :as string])
  (:import (java.math RoundingMode)
           (java.text BreakIterator ChoiceFormat DecimalFormat DecimalFormatSymbols FieldPosition MessageFormat NumberFormat
                      NumberFormat$Field NumberFormat$Style ParsePosition StringCharacterIterator)
           (java.util Currency Formatter Locale)))

(defmacro attempt [form] `(try ~form (catch Exception e# (symbol (.getName (class e#))))))
(defmacro show [& forms] `(do ~@(for [form forms] `(prn (attempt ~form)))))

(def numbers [0 -0.0 1 -1234567 0.5 2.5 0.125 1.005 0.15 -0.0004 999.9996 1234567.891 1e-7 1e21 Long/MIN_VALUE 12.345M 1/3
              (biginteger 12345678901234567890123N) (float 0.1) ##NaN ##-Inf])

(defn patterns []
  (doseq [pattern ["#,##0.00" "#.##" "#.00" ".##" "000" "#" "0." "#,#" "0.0%" "0\u2030" "$#,##0.00;($#)" "0.###E0" "00.0E00" "##0.##E0"
                   "#E0" "'#'0 o''clock" "\u00a4\u00a4 0" "0 a.b" "x" "0;0" "0.0.0" "0#" "#,.0" "0E" "'0" "0%%" ";0"]]
    (prn pattern (attempt (let [format (DecimalFormat. pattern (DecimalFormatSymbols. Locale/US))]
                            [(.toPattern format) (string/join " " (map #(.format format ^Object %) numbers))]))))
  (doseq [mode (RoundingMode/values), :let [format (doto (DecimalFormat. "0.0") (.setRoundingMode mode))]]
    (prn (str mode) (map #(attempt (.format format ^Object %)) [0.25 0.35 -0.25 0.05 0.001 -0.001 1.1 0.25M 7]))))

(defn parsing []
  (doseq [^NumberFormat format [(DecimalFormat. "#,##0.#") (DecimalFormat. "0%;(0%)") (NumberFormat/getIntegerInstance Locale/US)
                                (doto (DecimalFormat. "0.0") (.setParseBigDecimal true)) (NumberFormat/getInstance Locale/GERMANY)]]
    (prn (for [text ["1,234.5" "12abc" "-0" "1.0" "1," "1E3" "2E-2x" ".5" "5." "50%" "(25%)" "200%" "x" "" "NaN" "-\u221e"
                     "99999999999999999999"]
               :let [position (ParsePosition. 0), value (.parse format text position)]]
           [value (.getIndex position) (.getErrorIndex position)])))
  (show (.parse (DecimalFormat. "0") "x")))

(defn locales []
  (doseq [tag ["en-US" "en-GB" "de-DE" "de-AT" "de-CH" "fr-FR" "sv-SE" "ja-JP" "pt-BR" "nl" "ar-EG" "fi-FI" "en-IN" "und"]
          :let [locale (Locale/forLanguageTag tag)]]
    (prn (for [^NumberFormat format [(NumberFormat/getInstance locale) (NumberFormat/getCurrencyInstance locale)
                                     (NumberFormat/getPercentInstance locale) (NumberFormat/getIntegerInstance locale)]
               :let [text (.format format -12345.6789)]]
           [text (.parse format text)])))
  (doseq [style (NumberFormat$Style/values), :let [format (NumberFormat/getCompactNumberInstance Locale/US style)]]
    (prn (mapv #(.format format ^Object %) [0 999 999.9 1500 2500 -999999 1234567.0 1e15])
         (.format (doto format (.setMaximumFractionDigits 1)) 1250000) (.parse format (.format format 1200))))
  (show (let [euro (Currency/getInstance "EUR")]
          [(.getSymbol euro Locale/US) (.getDisplayName euro Locale/US) (.getNumericCode euro) (= euro (Currency/getInstance Locale/FRANCE))])
        (.getSymbol (Currency/getInstance "USD") Locale/CANADA)
        (Currency/getInstance "eur")
        (Currency/getInstance Locale/ENGLISH)
        (.format (doto (NumberFormat/getCurrencyInstance Locale/US) (.setCurrency (Currency/getInstance "GBP"))) 3)
        (.format (DecimalFormat. "#,##0.0" (doto (DecimalFormatSymbols. Locale/US) (.setGroupingSeparator \_) (.setMinusSign \~))) -1234)
        (let [format (doto (DecimalFormat. "0.00") (.setPositivePrefix "+") (.setMaximumIntegerDigits 2) (.setMultiplier 2))
              ^DecimalFormat copy (.clone format)]
          [(.format format 617.25) (.toPattern format) (= format copy) (= format (doto copy (.setGroupingUsed true)))])
        (.toLocalizedPattern ^DecimalFormat (NumberFormat/getInstance Locale/GERMANY))
        (vec (for [^FieldPosition field [(FieldPosition. 0) (FieldPosition. 1) (FieldPosition. NumberFormat$Field/SIGN)]]
               (do (.format (DecimalFormat. "#,##0.00") -1234.5 (StringBuffer. "x") field) [(.getBeginIndex field) (.getEndIndex field)])))
        (.format (DecimalFormat. "0") "text")))

(defn messages []
  (doseq [pattern ["{1} and {0}, {2} {5}" "it''s '{0}' {0,number,#.0} {0,number,percent} {0,number,integer}"
                   "{0,choice,0#none|1#one|1<{0,number} of {1}}" "{0" "{x}" "{0,nothing}" "{1,number}"]]
    (prn (attempt (let [format (MessageFormat. pattern Locale/US)]
                    [(.format format (object-array [1234.5 "b" nil])) (.toPattern format)]))))
  (show (MessageFormat/format "{0} {1}" (object-array [:a 1000]))
        (let [format (MessageFormat. "{0,date,yyyy} {0,date,long} {0,time,short} {0}" Locale/US)
              date (.parse (java.text.SimpleDateFormat. "yyyy-MM-dd HH:mm") "2020-06-15 13:05")]
          [(.format ^MessageFormat (.clone format) (object-array [date])) (.toPattern format)])
        (count (.parse (MessageFormat. "on {0,date,yyyy}") "on 2020"))
        (vec (.parse (MessageFormat. "{1}: {0,number} left") "x y: 1,200 left"))
        (.parse (MessageFormat. "a{0}") "b")
        (let [format (ChoiceFormat. "-1#below|0#zero|0<'a|b'")]
          [(map #(.format format (double %)) [-5 0 0.1 ##NaN]) (.toPattern format) (.parse format "zero")])
        (str (.format (Formatter. Locale/GERMANY) "%.1f" (object-array [1.5])))
        (let [out (StringBuilder.)] (doto (Formatter. out) (.format "%d" (object-array [1])) .close .flush))
        (try (format "%d" "x") (catch java.util.IllegalFormatConversionException e [(.getConversion e) (.getArgumentClass e)]))
        (try (format "%q") (catch java.util.UnknownFormatConversionException e (.getConversion e)))
        (try (format "%s") (catch java.util.MissingFormatArgumentException e (.getFormatSpecifier e)))))

(defn pieces [^BreakIterator breaks ^String text]
  (.setText breaks text)
  (mapv (fn [[start end]] (subs text start end))
        (partition 2 1 (cons (.first breaks) (take-while #(not= BreakIterator/DONE %) (repeatedly #(.next breaks)))))))

(defn breaks []
  (let [text "Mr. O'Neil paid $1,200.50 (5%) for e-mail, i.e. too much!  \"Really?\" Yes.\r\nÉte\u0301 \ud83d\udc4d\ud83c\udffd 日本語のカタカナ。x_1"]
    (show (pieces (BreakIterator/getCharacterInstance) (subs text 70))
          (pieces (BreakIterator/getWordInstance) text)
          (pieces (BreakIterator/getSentenceInstance) text)
          (let [words (doto (BreakIterator/getWordInstance) (.setText "one two"))]
            [(.following words 1) (.preceding words 4) (.isBoundary words 5) (.last words) (.next words) (.previous words)])
          (let [chars (StringCharacterIterator. "abc")] [(.last chars) (int (.next chars)) (.previous chars) (.getIndex chars)]))))

(defn -main []
  (patterns)
  (parsing)
  (locales)
  (messages)
  (breaks))
