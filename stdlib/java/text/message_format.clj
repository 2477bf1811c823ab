(ns java.text.message-format
  "A message is a vector of pieces: strings, and maps of an argument's :index, its :format, and the :kind and
  :style that gave that."
  (:require [clojure.string :as string]
            [java.text.date-format]
            [java.text.format :refer [parse-or-throw]]
            [java.text.number-format]
            [java.util.locale]
            [kiln.class :refer [defclass]])
  (:import (java.text ChoiceFormat DateFormat DecimalFormat DecimalFormatSymbols FieldPosition Format NumberFormat
                      NumberFormat$Style ParsePosition SimpleDateFormat)
           (java.util Date Locale Objects)
           (kiln.lang Locales)))

(defn- reject [message] (throw (IllegalArgumentException. ^String message)))

(defn- keyword-text [^String text] (.toLowerCase (.trim text) Locale/ROOT))

(defn- subformat [kind ^String style ^Locale locale]
  (let [length (get {"" 2, "full" 0, "long" 1, "medium" 2, "short" 3} (keyword-text style))]
    (case (keyword-text kind)
      "" nil
      "number" (case (keyword-text style)
                 "" (NumberFormat/getInstance locale)
                 "integer" (NumberFormat/getIntegerInstance locale)
                 "currency" (NumberFormat/getCurrencyInstance locale)
                 "percent" (NumberFormat/getPercentInstance locale)
                 "compact_short" (NumberFormat/getCompactNumberInstance locale NumberFormat$Style/SHORT)
                 "compact_long" (NumberFormat/getCompactNumberInstance locale NumberFormat$Style/LONG)
                 (DecimalFormat. style (DecimalFormatSymbols. locale)))
      "date" (if length (DateFormat/getDateInstance (int length) locale) (SimpleDateFormat. style locale))
      "time" (if length (DateFormat/getTimeInstance (int length) locale) (SimpleDateFormat. style locale))
      "choice" (ChoiceFormat. style)
      (reject (str "unknown format type: " kind)))))

(defn- read-argument
  "Reads from just after an opening brace. Gives the piece, and the index after it."
  [^String pattern from locale]
  (loop [i (long from), start (long from), fields [], depth 0, quoted? false]
    (when (== i (.length pattern)) (reject "Unmatched braces in the pattern."))
    (let [c (.charAt pattern i)]
      (cond (= \' c) (recur (inc i) start fields depth (not quoted?))
            quoted? (recur (inc i) start fields depth true)
            (and (= \, c) (< (count fields) 2)) (recur (inc i) (inc i) (conj fields (subs pattern start i)) depth false)
            (and (= \} c) (zero? depth))
            (let [[number kind style] (conj fields (subs pattern start i) "" "")
                  index (or (parse-long number) (reject (str "can't parse argument number: " number)))]
              (when-not (< -1 index 10000) (reject (str "argument number out of range: " index)))
              [{:index index, :format (subformat kind style locale), :kind (keyword-text kind), :style style} (inc i)])
            :else (recur (inc i) start fields (case c \{ (inc depth), \} (dec depth), depth) false)))))

(defn- read-pieces
  "Strings and arguments take turns, with a string at each end."
  [^String pattern locale]
  (let [text (StringBuilder.)]
    (loop [i 0, quoted? false, pieces []]
      (if (== i (.length pattern))
        (conj pieces (.toString text))
        (let [c (.charAt pattern i)]
          (cond (and (= \' c) (.startsWith pattern "''" i)) (do (.append text c) (recur (+ i 2) quoted? pieces))
                (= \' c) (recur (inc i) (not quoted?) pieces)
                (and (= \{ c) (not quoted?)) (let [[argument end] (read-argument pattern (inc i) locale)
                                                   before (.toString text)]
                                               (.setLength text 0)
                                               (recur (long end) false (conj pieces before argument)))
                :else (do (.append text c) (recur (inc i) quoted? pieces))))))))

(defn- with-braces-quoted [pattern]
  (string/replace pattern #"('[^']*')|[{}]+" (fn [[all quoted]] (or quoted (str \' all \')))))

(defn- write-piece [piece]
  (if (string? piece)
    (.replaceAll (.replace ^String piece "'" "''") "\\{(?:\\{|'')*" "'$0'")
    (let [{:keys [index format kind style]} piece
          word (some-> style keyword-text)]
      (str \{ index
           (cond (#{"" "medium"} word) (when format (str \, kind))
                 (#{"integer" "currency" "percent" "compact_short" "compact_long" "full" "long" "short"} word)
                 (str \, kind \, word)
                 (instance? DecimalFormat format) (str ",number," (.toPattern ^DecimalFormat format))
                 (instance? SimpleDateFormat format) (str ",date," (.toPattern ^SimpleDateFormat format))
                 (instance? ChoiceFormat format) (str ",choice,"
                                                      (with-braces-quoted (.toPattern ^ChoiceFormat format))))
           \}))))

(defn- put-pieces! [pieces ^objects arguments ^Locale locale ^StringBuffer out]
  (doseq [piece pieces]
    (if (string? piece)
      (.append out ^String piece)
      (let [{:keys [index ^Format format]} piece
            given? (and arguments (< index (alength arguments)))
            ^Object value (when given? (aget arguments index))
            ^String text (cond (not given?) (str \{ index \})
                               (nil? value) "null"
                               format (.format format value)
                               (number? value) (.format ^Format (NumberFormat/getInstance locale) value)
                               (instance? Date value) (.format (DateFormat/getDateTimeInstance 3 3 locale) ^Date value)
                               :else (.toString value))]
        (if (and value (instance? ChoiceFormat format) (.contains text "{"))
          (put-pieces! (read-pieces text locale) arguments locale out)
          (.append out text)))))
  out)

(defn- argument-count [pieces] (reduce max 0 (keep #(some-> (:index %) inc) pieces)))

(defn- parse-pieces [pieces ^String source ^ParsePosition position]
  (let [values (object-array (argument-count pieces))]
    (loop [[{:keys [index ^Format format] :as piece} ^String following :as left] pieces, at (long (.getIndex position))]
      (let [end (cond (nil? piece) at
                      (string? piece) (if (.startsWith source ^String piece at) (+ at (count piece)) -1)
                      format (let [inner (ParsePosition. at)]
                               (aset values index (.parseObject format source inner))
                               (if (== at (.getIndex inner)) -1 (.getIndex inner)))
                      :else (let [end (if (.isEmpty following) (.length source) (.indexOf source following at))]
                              (when (and (<= 0 end) (not= (subs source at end) (str \{ index \})))
                                (aset values index (subs source at end)))
                              end))]
        (cond (nil? piece) (do (.setIndex position at) values)
              (neg? end) (.setErrorIndex position at)
              :else (recur (next left) (long end)))))))

(defn- with-format [piece format] (assoc piece :format format, :kind nil, :style nil))

(defclass java.text.MessageFormat [^:unsynchronized-mutable ^Locale locale ^:unsynchronized-mutable pieces]
  :extends Format
  (new [_ ^String pattern] (this/new pattern (Locales/forFormat)))
  (new [_ ^String pattern ^Locale locale] (set! pieces (read-pieces pattern locale)))
  (^:static ^String format [^String pattern ^objects arguments]
    (let [locale (Locales/forFormat)]
      (str (put-pieces! (read-pieces pattern locale) arguments locale (StringBuffer.)))))

  (^Locale getLocale [_] locale)
  (^void setLocale [_ ^Locale given] (set! locale given))
  (^void applyPattern [_ ^String pattern] (set! pieces (read-pieces pattern locale)))
  (^String toPattern [_] (apply str (map write-piece pieces)))

  (^Format/1 getFormats [_] (into-array Format (map :format (filter map? pieces))))
  (^Format/1 getFormatsByArgumentIndex [_]
    (let [by-index (into {} (map (juxt :index :format)) pieces)]
      (into-array Format (map by-index (range (argument-count pieces))))))
  (^void setFormat [_ ^int place ^Format format]
    (when-not (< -1 place (quot (count pieces) 2)) (throw (ArrayIndexOutOfBoundsException. (str place))))
    (set! pieces (update pieces (inc (* 2 place)) with-format format)))
  (^void setFormats [this ^Format/1 formats]
    (dotimes [i (min (alength formats) (quot (count pieces) 2))] (.setFormat this i (aget formats i))))
  (^void setFormatByArgumentIndex [_ ^int index ^Format format]
    (set! pieces (mapv #(cond-> % (= index (:index %)) (with-format format)) pieces)))
  (^void setFormatsByArgumentIndex [this ^Format/1 formats]
    (dotimes [i (alength formats)] (.setFormatByArgumentIndex this i (aget formats i))))

  (^StringBuffer format [_ ^objects arguments ^StringBuffer out ^FieldPosition _position]
    (put-pieces! pieces arguments locale out))
  (^StringBuffer format [_ arguments ^StringBuffer out ^FieldPosition _position]
    (put-pieces! pieces (cast Object/1 arguments) locale out))
  (^objects parse [_ ^String source ^ParsePosition position]
    (if source (parse-pieces pieces source position) (object-array 0)))
  (^objects parse [this ^String source]
    (parse-or-throw #(.parse this source ^ParsePosition %) (constantly "MessageFormat parse error!")))
  (parseObject [this ^String source ^ParsePosition position] (.parse this source position))

  (clone [this]
    (let [^MessageFormat copy (super/.clone this)]
      (set! (.-pieces copy) (mapv #(if-let [^Format own (:format %)] (assoc % :format (.clone own)) %) pieces))
      copy))
  (equals [this other]
    (and (identical? (class this) (class other))
         (Objects/equals locale (.-locale ^MessageFormat other))
         (apply = (for [all [pieces (.-pieces ^MessageFormat other)]]
                    (map #(if (map? %) (dissoc % :kind :style) %) all)))))
  (hashCode [_] (.hashCode ^String (apply str (filter string? pieces))))
  (toString [this]
    (str "MessageFormat [locale: " (if locale (str \" (.getDisplayName locale) \") "null")
         ", pattern: \"" (.toPattern this) "\"]\n")))
