(ns java.util.zip.times
  "The times of a zip entry: that of MS-DOS in its header, and the exact ones in its extra fields."
  (:require [java.util.zip.bytes :refer [i64 record u16 u32 u8]]
            [java.util.zip.format :as format])
  (:import (java.nio.file.attribute FileTime)
           (java.time Instant LocalDateTime ZoneId)
           (java.util.concurrent TimeUnit)))

(defn local-time ^LocalDateTime [^long milliseconds]
  (LocalDateTime/ofInstant (Instant/ofEpochMilli milliseconds) (ZoneId/systemDefault)))

(defn instant ^Instant [^LocalDateTime time] (.toInstant (.atZone time (ZoneId/systemDefault))))

;; A stamp is a local time of MS-DOS, which counts in steps of two seconds. Above its 32 bits are the milliseconds
;; that this leaves over, so that an entry gives back the time that it was given.

(def ^:const earliest-stamp "1 January 1980." 0x00210000)

(defn fits-stamp? [^LocalDateTime time] (<= 1980 (.getYear time) 2099))

(defn stamp ^long [^LocalDateTime time]
  (if (fits-stamp? time)
    (bit-or (bit-shift-left (+ (* 1000 (rem (.getSecond time) 2)) (quot (.getNano time) 1000000)) 32)
            (bit-shift-left (- (.getYear time) 1980) 25)
            (bit-shift-left (.getMonthValue time) 21)
            (bit-shift-left (.getDayOfMonth time) 16)
            (bit-shift-left (.getHour time) 11)
            (bit-shift-left (.getMinute time) 5)
            (quot (.getSecond time) 2))
    earliest-stamp))

(defn stamped-time
  "Fields that are out of range carry over, since some archivers write only zeros."
  ^LocalDateTime [^long stamp]
  (let [bits (fn [from size] (bit-and (bit-shift-right stamp from) (dec (bit-shift-left 1 size))))]
    (-> (LocalDateTime/of (int (+ 1980 (bits 25 7))) 1 1 0 0)
        (.plusMonths (dec (bits 21 4)))
        (.plusDays (dec (bits 16 5)))
        (.plusSeconds (+ (* 3600 (bits 11 5)) (* 60 (bits 5 6)) (* 2 (bits 0 5))))
        (.plusNanos (* 1000000 (bit-shift-right stamp 32))))))

;; Exact times are a vector of three FileTimes or nils: modified, accessed and created.

(def ^:private ^:const windows-epoch "1601, in microseconds from 1970." -11644473600000000)
(def ^:private ^:const no-windows-time Long/MIN_VALUE)

(defn- read-ntfs [^bytes field]
  (when (and (>= (alength field) 32) (== 1 (u16 field 4)) (== 24 (u16 field 6)))
    (for [at [8 16 24] :let [ticks (i64 field at)]]
      (when-not (== ticks no-windows-time) (FileTime/from (+ (quot ticks 10) windows-epoch) TimeUnit/MICROSECONDS)))))

(defn- read-unix [^bytes field]
  (when (pos? (alength field))
    (for [i (range 3)
          :let [flags (u8 field 0), at (inc (* 4 (Long/bitCount (bit-and flags (dec (bit-shift-left 1 i))))))]]
      (when (and (bit-test flags i) (<= (+ at 4) (alength field)))
        (FileTime/from (long (unchecked-int (u32 field at))) TimeUnit/SECONDS)))))

(defn with-extra-times
  "times, with those that the extra data has in their place."
  [times extra]
  (reduce (fn [times [tag field]]
            (if-let [found (condp = tag
                             format/ntfs-times-tag (read-ntfs field)
                             format/unix-times-tag (read-unix field)
                             nil)]
              (mapv #(or %1 %2) found times)
              times))
          times
          (format/extra-fields extra)))

(defn extra-field
  "The extra field for these times, if there are any. In a central header, that of Unix holds only the first."
  ^bytes [times central?]
  (when (some some? times)
    (let [seconds (mapv #(when % (.to ^FileTime % TimeUnit/SECONDS)) times)]
      (if (some #(and % (> % Integer/MAX_VALUE)) seconds)
        (let [ticks #(if-let [^FileTime time (times %)]
                       (unchecked-multiply 10 (unchecked-subtract (.to time TimeUnit/MICROSECONDS) windows-epoch))
                       no-windows-time)]
          (record 2 format/ntfs-times-tag, 2 32, 4 0, 2 1, 2 24, 8 (ticks 0), 8 (ticks 1), 8 (ticks 2)))
        (let [flags (reduce #(if (seconds %2) (bit-set %1 %2) %1) 0 (range 3))
              written (remove nil? (take (if central? 1 3) seconds))]
          (record 2 format/unix-times-tag, 2 (inc (* 4 (count written))), 1 flags
                  :bytes (byte-array (mapcat #(record 4 %) written))))))))
