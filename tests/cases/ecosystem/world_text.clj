(ns ecosystem.world-text
  "Dates and the order of words in the languages of the world, and the charsets of China, Japan and Korea."
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream InputStreamReader OutputStreamWriter)
           (java.net URLDecoder URLEncoder)
           (java.nio ByteBuffer CharBuffer)
           (java.nio.charset Charset)
           (java.text Collator DateFormat DateFormatSymbols RuleBasedCollator SimpleDateFormat)
           (java.time DayOfWeek LocalDate LocalDateTime Month)
           (java.time.format DateTimeFormatter FormatStyle TextStyle)
           (java.time.temporal ChronoField)
           (java.util Calendar Date GregorianCalendar HexFormat Locale TimeZone)))

(defmacro attempt [& body] `(try ~@body (catch Exception e# (.getSimpleName (class e#)))))

(defn dates [^Locale locale]
  (let [evening (LocalDateTime/of 2014 3 1 19 5 9), instant (Date. 1393700709000)
        formatter #(DateTimeFormatter/ofPattern % locale)
        legacy #(SimpleDateFormat. ^String % locale)]
    [(.format evening (formatter "EEEE EEE EEEEE cccc MMMM MMM MMMMM LLLL LLL QQQQ qqq a G GGGG GGGGG B BBBB"))
     (for [style (FormatStyle/values)]
       (.format evening (.withLocale (DateTimeFormatter/ofLocalizedDate style) locale)))
     (for [date (FormatStyle/values), time [FormatStyle/MEDIUM FormatStyle/SHORT]]
       (.format evening (.withLocale (DateTimeFormatter/ofLocalizedDateTime date time) locale)))
     (.format evening (.localizedBy (DateTimeFormatter/ofPattern "d MMM y") locale))
     (attempt (str (LocalDate/parse (.format evening (formatter "d MMMM y")) (formatter "d MMMM y"))))
     (for [style (TextStyle/values)] (.getDisplayName Month/MAY style locale))
     (.getDisplayName DayOfWeek/SUNDAY TextStyle/SHORT_STANDALONE locale)
     (.getDisplayName ChronoField/YEAR locale)
     (for [pattern ["MMMM" "d MMMM" "LLL y" "EEEE EEE a G"]] (.format ^DateFormat (legacy pattern) instant))
     (.format (DateFormat/getDateTimeInstance DateFormat/LONG DateFormat/SHORT locale) instant)
     (attempt (.getTime (.parse ^DateFormat (legacy "d MMMM y") (.format ^DateFormat (legacy "d MMMM y") instant))))
     (for [style [Calendar/LONG Calendar/LONG_STANDALONE Calendar/SHORT]]
       (.getDisplayName (GregorianCalendar. 2014 2 1) Calendar/MONTH style locale))
     (first (.getMonths (DateFormatSymbols. locale)))
     (String/format locale "%1$tB %1$ta %1$tp" (object-array [instant]))]))

(defn hex [encoded] (.formatHex (HexFormat/of) ^bytes encoded))

(defn charsets [^Charset charset]
  (let [text "a\u3044\u308d\u4e2d\u6587 \ud55c\u00e9\u00a5\uff71\ud83d\ude00\u4e00"
        encoded (.getBytes text charset)
        out (ByteArrayOutputStream.)
        encoder (.newEncoder charset)]
    (with-open [writer (OutputStreamWriter. out charset)]
      (doseq [piece ["\u4e2d" "\u6587"]] (.write writer ^String piece) (.flush writer)))
    [(hex encoded) (String. encoded charset) (hex (.toByteArray out))
     (slurp (InputStreamReader. (ByteArrayInputStream. encoded) charset))
     (URLDecoder/decode (URLEncoder/encode "\u4e2d=\u6587" charset) charset)
     (.remaining (.encode encoder (CharBuffer/wrap "\u4e2d")))
     (.maxBytesPerChar encoder) (.canEncode (.newEncoder charset) \ud55c)
     (for [bad [[0x81] [0xA4 0x20 0x41] [0xFF 0xFF 0x41] [0x1B 0x24 0x42 0x24]]]
       [(mapv int (String. (byte-array bad) charset))
        (attempt (str (.decode (.newDecoder charset) (ByteBuffer/wrap (byte-array bad)))))])]))

(def words
  ["zoo" "Zebra" "\u00e4rger" "Apfel" "apfel" "\u00c5sa" "aa" "c\u00f4te" "cot\u00e9" "cote" "c\u00f4t\u00e9" "chata"
   "cz" "hrad"
   "stra\u00dfe" "strasse" "a b" "a-b" "ab" "10" "9" "_x" "\u00f1u" "nz" "\u0436" "\u0430" "\u00e6r" "\ud83d\ude00" ""])

(defn collation [^Collator collator]
  [(sort collator words)
   (map #(.getSourceString ^java.text.CollationKey %) (sort (map #(.getCollationKey collator %) words)))
   (for [strength (range 4) :let [copy (doto ^Collator (.clone collator) (.setStrength strength))]]
     [(.equals copy "cote" "C\u00d4TE") (.equals copy "cote" "COTE") (.compare copy "a\u0001" "a") (= copy collator)])])

(defn -main []
  (TimeZone/setDefault (TimeZone/getTimeZone "UTC"))
  (doseq [locale (concat [Locale/FRANCE Locale/TAIWAN (Locale/of "en_US") (Locale/of "de" "ZZ")]
                         (map Locale/forLanguageTag ["en-AU" "ru" "pl" "ja" "ar-EG" "hi-IN" "sr-Latn" "pt-BR"]))]
    (prn (str locale) (dates locale)))
  (prn (.getTime (.parse (SimpleDateFormat. "d MMMM y" Locale/FRENCH) "1 F\u00c9VRIER 2014")))
  (doseq [language ["en" "fr" "sv" "cs" "es" "ru"]]
    (prn language (collation (Collator/getInstance (Locale/of language)))))
  (prn (collation (RuleBasedCollator. "< z, Z < c < ch < a, A ; '_' < b < h & c < o"))
       (attempt (RuleBasedCollator. "< a < +")))
  (doseq [label ["Shift_JIS" "MS932" "EUC-JP" "ISO-2022-JP" "GBK" "gb2312" "Big5" "EUC-KR"]]
    (prn (Charset/isSupported label) (str (Charset/forName label)) (charsets (Charset/forName label)))))
