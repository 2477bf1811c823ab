(ns faults.host-values
  "Host objects that compare by value, and arguments that must not be ignored: locales and sizes."
  (:import (java.io BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
                    ByteArrayOutputStream File FilenameFilter StringReader StringWriter)
           (java.net URI URL)
           (java.nio ByteBuffer)
           (java.nio.charset StandardCharsets)
           (java.text SimpleDateFormat)
           (java.time DayOfWeek LocalDateTime Month ZoneId ZonedDateTime)
           (java.time.format DateTimeFormatter TextStyle)
           (java.util Date GregorianCalendar Locale TimeZone)))

(defmacro show [label & forms]
  `(prn ~label ~@(for [form forms] `(try ~form (catch Exception e# (class e#))))))

(defn likeness [a b] [(= a b) (.hashCode ^Object a) (.hashCode ^Object b)])

(defn values []
  (let [frame #(StackTraceElement. "a.B" "run" %1 %2)
        failure (Exception.)
        trace (into-array [(frame "B.java" 3)])]
    (show "frames" (likeness (frame "B.java" 3) (frame "B.java" 3)) (likeness (frame nil 3) (frame nil 4))
          (str (frame "B.java" -2)))
    (.setStackTrace failure trace)
    (aset ^objects trace 0 nil)
    (aset (.getStackTrace failure) 0 (frame nil 0))
    (show "a trace is copied" (mapv str (.getStackTrace failure)) (.setStackTrace failure trace)))
  (doseq [[a b] [["file:/a" "file:///a"] ["file:/a?q#f" "FILE:/a?q#f"] ["file:/a#f" "file:/a#g"]]]
    (show "URL" (likeness (URL. a) (URL. b))))
  (doseq [[a b] [["x:/a%2f" "X:/a%2F"] ["x:/a" "x:///a"] ["x://h:9/" "x://H:10/"] ["x:/a#z" "x:/a?b"] ["x:o" "x:/p"]
                 ["a" "x:/a"] ["x://h/a" "x://h.i/"] ["x://u@h" "x://i"]]]
    (show "URI" (likeness (URI. a) (URI. b)) (compare (URI. a) (URI. b))))
  (let [decode #(.decode StandardCharsets/UTF_8 (ByteBuffer/wrap (.getBytes ^String %)))]
    (show "CharBuffer" (likeness (decode "ab") (decode "ab")) (compare (decode "ab") (decode "ad"))))
  (show "Charset" (hash StandardCharsets/UTF_8) (compare StandardCharsets/UTF_8 StandardCharsets/US_ASCII))
  (show "Locale" (map hash [Locale/US Locale/UK Locale/ROOT Locale/ENGLISH]))
  (show "formats" (likeness (SimpleDateFormat. "yyyy") (SimpleDateFormat. "yyyy"))
        (= (SimpleDateFormat. "MMM" Locale/US) (SimpleDateFormat. "MMM" Locale/UK))
        (= (GregorianCalendar. 2020 1 1) (doto (GregorianCalendar. 2020 1 1) (.setLenient false)))))

(defn locales []
  (doseq [^Locale locale [Locale/US Locale/UK Locale/CANADA Locale/ROOT]
          :let [at (ZonedDateTime/of 2024 9 5 15 0 0 0 (ZoneId/of "UTC"))
                date (Date/from (.toInstant at))
                modern (DateTimeFormatter/ofPattern "d MMM yyyy h:mm a" locale)
                legacy (doto (SimpleDateFormat. "G EEEE d MMM yyyy h a zzzz" locale)
                         (.setTimeZone (TimeZone/getTimeZone "UTC")))]]
    (show (str locale)
          (.format (.withLocale (DateTimeFormatter/ofPattern "G GGGG GGGGG MMMM MMMMM EEEE QQQ QQQQ qqq zzzz") locale) at)
          (.format (.withLocale DateTimeFormatter/RFC_1123_DATE_TIME locale) at)
          (.format modern at)
          (str (LocalDateTime/parse (.format modern at) modern))
          (str (LocalDateTime/parse "5 Sep 2024 3:00 PM" modern))
          (.format legacy date)
          (String/format locale "%1$tb %1$tB %1$tA %1$tp %1$tr" (object-array [date]))
          (for [style [TextStyle/FULL TextStyle/SHORT TextStyle/NARROW]]
            (str (.getDisplayName Month/SEPTEMBER style locale) (.getDisplayName DayOfWeek/MONDAY style locale))))))

(defn buffers []
  (let [text (StringWriter.), writer (BufferedWriter. text 4)
        bytes (ByteArrayOutputStream.), output (BufferedOutputStream. bytes 4)
        source (ByteArrayInputStream. (byte-array 10))]
    (show "written through"
          (mapv #(do (.write writer ^String %) (str text)) ["abc" "de" "fghijk"])
          (mapv #(do (.write output (byte-array %)) (.size bytes)) [3 1 2 9]))
    (show "read ahead" (.read (BufferedInputStream. source 3)) (.available source))
    (show "sizes" (BufferedWriter. text 0) (BufferedOutputStream. bytes -1) (BufferedReader. (StringReader. "") 0)
          (BufferedInputStream. source 0) (StringWriter. -1) (ByteArrayOutputStream. -1)))
  (let [reader (StringReader. "abcd")]
    (show "backwards" (.skip reader 3) (.skip reader -5) (.read reader) (.mark reader -1) (.skip (BufferedReader. reader) -1)))
  (let [direct (.putInt (ByteBuffer/allocateDirect 8) 7)]
    (show "direct" (str direct) (.isDirect (.slice direct)) (.hasArray direct) (.array direct)
          (str (.asReadOnlyBuffer direct)) (.isReadOnly (.asReadOnlyBuffer direct))
          (= (.flip direct) (ByteBuffer/wrap (byte-array [0 0 0 7]))))))

(defn filters []
  (let [^FilenameFilter by-name (fn [_ name] (= name "tmp"))]
    (show "listFiles" (map str (.listFiles (File. "/") by-name)))))

(defn -main []
  (values)
  (locales)
  (buffers)
  (filters))
