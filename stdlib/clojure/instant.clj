(ns clojure.instant
  "Reading RFC 3339 timestamps, which may stop after any of their parts.")

(defn parse-timestamp
  "Calls new-instant with the ten integers of the text cs: years, months, days, hours, minutes,
  seconds, nanoseconds, and the sign (-1, 0 or 1), hours and minutes of the offset."
  [new-instant cs]
  (apply new-instant (kiln.lang.Instants/fields (str cs))))

(defn validated
  "Wraps a function for parse-timestamp so that it throws if a field is out of range."
  [new-instance]
  (fn [years months days hours minutes seconds nanoseconds sign offset-hours offset-minutes]
    (let [leap? (zero? (mod years (if (zero? (mod years 100)) 400 4)))
          month-length (case (long months) 2 (if leap? 29 28) (4 6 9 11) 30 31)]
      (doseq [[field least value most] [["month" 1 months 12]
                                        ["day" 1 days month-length]
                                        ["hour" 0 hours 23]
                                        ["minute" 0 minutes 59]
                                        ["second" 0 seconds (if (= minutes 59) 60 59)]
                                        ["nanosecond" 0 nanoseconds 999999999]
                                        ["offset's sign" -1 sign 1]
                                        ["offset's hour" 0 offset-hours 23]
                                        ["offset's minute" 0 offset-minutes 59]]
              :when (not (<= least value most))]
        (throw (RuntimeException. (str "The " field " of a timestamp cannot be " value)))))
    (new-instance years months days hours minutes seconds nanoseconds sign offset-hours offset-minutes)))

(defn read-instant-date
  "The java.util.Date of the text cs."
  [cs]
  (kiln.lang.Instants/read (str cs)))

(defn- construct-calendar ^java.util.Calendar
  [years months days hours minutes seconds nanoseconds sign offset-hours offset-minutes]
  (let [two-digits #(str (when (< % 10) "0") %)
        zone (str "GMT" (if (neg? sign) "-" "+") (two-digits offset-hours) ":" (two-digits offset-minutes))]
    (doto (java.util.GregorianCalendar. years (dec months) days hours minutes seconds)
      (.set java.util.Calendar/MILLISECOND (quot nanoseconds 1000000))
      (.setTimeZone (java.util.TimeZone/getTimeZone ^String zone)))))

(defn read-instant-calendar
  "The java.util.Calendar of the text cs, which keeps its offset."
  [cs]
  (parse-timestamp (validated construct-calendar) cs))

(defn read-instant-timestamp
  "The java.sql.Timestamp of the text cs, which keeps its nanoseconds."
  [cs]
  (doto (java.sql.Timestamp. (.getTimeInMillis ^java.util.Calendar (read-instant-calendar cs)))
    (.setNanos (nth (kiln.lang.Instants/fields (str cs)) 6))))

;;; What libraries reach by #'

(defn- utc-formats [^String pattern]
  (ThreadLocal/withInitial #(doto (java.text.SimpleDateFormat. pattern)
                              (.setTimeZone (java.util.TimeZone/getTimeZone "GMT")))))

(def ^:private thread-local-utc-date-format)
(defn- thread-local-utc-date-format$init [] (utc-formats "yyyy-MM-dd'T'HH:mm:ss.SSS-00:00"))

(def ^:private thread-local-utc-timestamp-format)
(defn- thread-local-utc-timestamp-format$init [] (utc-formats "yyyy-MM-dd'T'HH:mm:ss"))

;; These write #inst whatever methods a program has given print-method.
(defn- print-date [date ^java.io.Writer writer]
  (.write writer (str "#inst \"" (.format ^java.text.DateFormat (.get ^ThreadLocal thread-local-utc-date-format)
                                         ^java.util.Date date)
                      "\"")))

(defn- print-timestamp [^java.sql.Timestamp timestamp ^java.io.Writer writer]
  (.write writer (format "#inst \"%s.%09d-00:00\""
                         (.format ^java.text.DateFormat (.get ^ThreadLocal thread-local-utc-timestamp-format) timestamp)
                         (.getNanos timestamp))))

(defn- construct-date [& fields] (.getTime ^java.util.Calendar (apply construct-calendar fields)))
