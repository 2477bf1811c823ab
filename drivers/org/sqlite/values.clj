(ns org.sqlite.values
  "Java's values to and from SQLite's five storage classes, as the usual JDBC driver of SQLite converts them."
  (:require [org.sqlite.native :as native]
            [org.sqlite.session :refer [refuse]])
  (:import (java.io InputStream Reader)
           (java.time LocalDate LocalDateTime LocalTime ZoneId)
           (java.util Calendar Date)))

(defn stored
  "A value as native/bind takes it. A date is its milliseconds, and whatever is unknown is its text."
  [value]
  (condp instance? value
    String value
    Long value
    Integer (long value)
    Double value
    Short (long value)
    Float (double value)
    Boolean (if value 1 0)
    byte/1 (aclone ^bytes value)
    Date (.getTime ^Date value)
    (some-> value str)))

(defn read-bytes [^InputStream in ^long length]
  (when in
    (when (neg? length) (refuse "The length of a stream cannot be negative"))
    (let [data (.readNBytes in (int length))]
      (if (== length (alength data)) data (refuse "The stream ended before its length")))))

(defn read-text [^Reader in ^long length]
  (when in
    (let [text (StringBuilder.)]
      (loop []
        (let [unit (if (< (.length text) length) (.read in) -1)]
          (if (neg? unit) (str text) (do (.append text (char unit)) (recur))))))))

(defn as-object [prepared ^long column]
  (case (native/storage-class prepared column)
    :integer (let [n (native/as-long prepared column)]
               (if (<= Integer/MIN_VALUE n Integer/MAX_VALUE) (Integer/valueOf (int n)) (Long/valueOf n)))
    :float (native/as-double prepared column)
    :text (native/as-string prepared column)
    :blob (native/as-bytes prepared column)
    nil))

(defn as-decimal [prepared ^long column]
  (let [text (native/as-string prepared column)]
    (try (BigDecimal. text)
         (catch NumberFormatException _ (refuse (str "Bad value for type BigDecimal : " text))))))

(defn parse-local-time
  "Reads a date, a time or both, as SQLite's own functions or Java's toString write them."
  ^LocalDateTime [^String text]
  (try
    (cond (re-find #"^\d+:" text) (.atDate (LocalTime/parse text) (LocalDate/of 1970 1 1))
          (re-find #"[ T]" text) (LocalDateTime/parse (.replace text \space \T))
          :else (.atStartOfDay (LocalDate/parse text)))
    (catch java.time.DateTimeException _ (refuse (str "Error parsing time stamp: " text)))))

(def ^:private ^:const julian-day-of-epoch 2440587.5)

(defn as-millis
  "Text is a time in the calendar's zone, and a float is a Julian day."
  ^long [prepared ^long column ^Calendar calendar]
  (case (native/storage-class prepared column)
    :text (-> (parse-local-time (native/as-string prepared column))
              (.atZone (if calendar (.toZoneId (.getTimeZone calendar)) (ZoneId/systemDefault)))
              .toInstant
              .toEpochMilli)
    :float (Math/round (* 86400000.0 (- (native/as-double prepared column) julian-day-of-epoch)))
    (native/as-long prepared column)))
