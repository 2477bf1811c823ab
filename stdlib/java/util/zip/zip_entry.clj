(ns java.util.zip.zip-entry
  "ZipEntry, and what the readers and the writer of archives see of it."
  (:require [java.util.zip.format :as format]
            [java.util.zip.times :as times]
            [kiln.class :refer [defclass]])
  (:import (java.nio.file.attribute FileTime)
           (java.time LocalDateTime)
           (java.util Objects)))

(defn- check [valid? message] (when-not valid? (throw (IllegalArgumentException. ^String message))))

(defn- check-length [^String name extra remark]
  (check (<= (+ format/central-header-size (.length name) (count extra) (count remark)) format/max-16)
         "entry name, comment or extra field too long"))

;; A number that is not known is -1.
(defclass java.util.zip.ZipEntry [^:unsynchronized-mutable ^String name
                                  ^:unsynchronized-mutable ^long stamp
                                  ^:unsynchronized-mutable exact-times
                                  ^:unsynchronized-mutable ^long crc
                                  ^:unsynchronized-mutable ^long size
                                  ^:unsynchronized-mutable ^long packed-size
                                  ^:unsynchronized-mutable ^boolean insists-on-packed-size
                                  ^:unsynchronized-mutable ^long method
                                  ^:unsynchronized-mutable ^bytes extra
                                  ^:unsynchronized-mutable ^String remark
                                  ^:unsynchronized-mutable unix-mode]
  Cloneable
  (def ^int STORED 0)
  (def ^int DEFLATED 8)

  (new [_ ^String name]
    (check-length name nil nil)
    (set! stamp -1)
    (set! exact-times [nil nil nil])
    (set! crc -1)
    (set! size -1)
    (set! packed-size -1)
    (set! method -1))
  (new [_ ^ZipEntry other]
    (set! name (.-name other))
    (set! stamp (.-stamp other))
    (set! exact-times (.-exact-times other))
    (set! crc (.-crc other))
    (set! size (.-size other))
    (set! packed-size (.-packed-size other))
    (set! insists-on-packed-size (.-insists-on-packed-size other))
    (set! method (.-method other))
    (set! extra (.-extra other))
    (set! remark (.-remark other))
    (set! unix-mode (.-unix-mode other)))

  (^String getName [_] name)
  (^boolean isDirectory [_] (.endsWith name "/"))
  (^long getSize [_] size)
  (^void setSize [_ ^long given]
    (check (not (neg? given)) "invalid entry size")
    (set! size given))
  (^long getCompressedSize [_] packed-size)
  (^void setCompressedSize [_ ^long given]
    (set! packed-size given)
    (set! insists-on-packed-size true))
  (^long getCrc [_] crc)
  (^void setCrc [_ ^long given]
    (check (<= 0 given format/max-32) "invalid entry crc-32")
    (set! crc given))
  (^int getMethod [_] method)
  (^void setMethod [_ ^int given]
    (check (or (== given format/stored) (== given format/deflated)) "invalid compression method")
    (set! method given))
  (^bytes getExtra [_] extra)
  (^void setExtra [_ ^bytes given]
    (check-length name given remark)
    (set! exact-times (times/with-extra-times exact-times given))
    (set! extra given))
  (^String getComment [_] remark)
  (^void setComment [_ ^String given]
    (check-length name extra given)
    (set! remark given))

  (^long getTime [_]
    (cond (exact-times 0) (.toMillis ^FileTime (exact-times 0))
          (== stamp -1) -1
          :else (.toEpochMilli (times/instant (times/stamped-time stamp)))))
  (^LocalDateTime getTimeLocal [this]
    (cond (exact-times 0) (times/local-time (.getTime this))
          (== stamp -1) nil
          :else (times/stamped-time stamp)))
  (^void setTime [this ^long milliseconds]
    (let [time (times/local-time milliseconds)]
      (.setModified this time (when-not (times/fits-stamp? time) (FileTime/fromMillis milliseconds)))))
  (^void setTimeLocal [this ^LocalDateTime time]
    (.setModified this time (when-not (times/fits-stamp? time) (FileTime/from (times/instant time)))))
  (^:private ^void setModified [_ ^LocalDateTime time exact]
    (set! stamp (times/stamp time))
    (set! exact-times (assoc exact-times 0 exact)))

  (^FileTime getLastModifiedTime [this]
    (or (exact-times 0) (when-not (== stamp -1) (FileTime/fromMillis (.getTime this)))))
  (^FileTime getLastAccessTime [_] (exact-times 1))
  (^FileTime getCreationTime [_] (exact-times 2))
  (^ZipEntry setLastModifiedTime [this ^FileTime time]
    (doto this (.setModified (times/local-time (.toMillis time)) time)))
  (^ZipEntry setLastAccessTime [this ^FileTime time]
    (set! exact-times (assoc exact-times 1 (Objects/requireNonNull time)))
    this)
  (^ZipEntry setCreationTime [this ^FileTime time]
    (set! exact-times (assoc exact-times 2 (Objects/requireNonNull time)))
    this)

  (clone [this] (doto (ZipEntry. this) (.setExtra (some-> extra aclone))))
  (hashCode [_] (.hashCode name))
  (toString [this] (.getName this)))

(defn set-totals!
  "Records what the entry's data has turned out to be."
  [^ZipEntry entry {:keys [crc size packed-size]}]
  (set! (.-crc entry) (long crc))
  (set! (.-size entry) (long size))
  (set! (.-packed-size entry) (long packed-size))
  entry)

(defn set-header!
  "Fills a new entry from a header of an archive."
  [^ZipEntry entry {:keys [stamp method extra remark unix-mode] :as header}]
  (set! (.-stamp entry) (long stamp))
  (set! (.-method entry) (long method))
  (set! (.-remark entry) remark)
  (set! (.-unix-mode entry) unix-mode)
  (when extra
    (set! (.-extra entry) extra)
    (set! (.-exact-times entry) (times/with-extra-times (.-exact-times entry) extra)))
  (cond-> entry (:crc header) (set-totals! header)))

(defn header-of [^ZipEntry entry]
  {:name (.-name entry), :stamp (.-stamp entry), :exact-times (.-exact-times entry), :method (.-method entry)
   :crc (.-crc entry), :size (.-size entry), :packed-size (.-packed-size entry)
   :insists-on-packed-size (.-insists-on-packed-size entry)
   :extra (.-extra entry), :remark (.-remark entry), :unix-mode (.-unix-mode entry)})

(defn- check-size [label claimed found]
  (when (not= claimed found) (format/damaged "invalid entry " label " (expected " claimed " but got " found " bytes)")))

(defn check-totals
  "Throws unless the data has the size, the compressed size and the checksum that its header claims."
  [claimed found]
  (check-size "size" (:size claimed) (:size found))
  (check-size "compressed size" (:packed-size claimed) (:packed-size found))
  (when (not= (:crc claimed) (:crc found))
    (format/damaged "invalid entry CRC (expected 0x" (Long/toHexString (:crc claimed))
                    " but got 0x" (Long/toHexString (:crc found)) ")")))
