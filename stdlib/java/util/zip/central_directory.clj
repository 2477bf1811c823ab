(ns java.util.zip.central-directory
  "Finding and reading the list of entries at the end of a zip file. Any number in it may be wrong."
  (:require [java.io.random-access-file :as random-access]
            [java.util.zip.bytes :refer [i64 u16 u32 u8]]
            [java.util.zip.format :as format :refer [damaged max-16 max-32]])
  (:import (java.io EOFException RandomAccessFile)
           (java.util Arrays)))

(defn- read-within
  "The bytes at a position, or nil if the file ends first."
  ^bytes [file ^long position ^long size]
  (let [array (byte-array size)]
    (loop [stored 0]
      (if (== stored size)
        array
        (let [n (long (random-access/read-at file (+ position stored) array stored (- size stored)))]
          (when (pos? n) (recur (+ stored n))))))))

(defn read-at
  "The bytes at a position, or nil unless the file has them all."
  ^bytes [^RandomAccessFile file ^long position ^long size]
  (when (<= 0 position (- (.length file) size)) (read-within file position size)))

(defn- record-at ^bytes [file position size signature]
  (when-let [array (read-at file position size)]
    (when (== (long signature) (u32 array 0)) array)))

(defn- with-zip64
  "The numbers of the zip64 record, if there is one and it agrees with the plain one."
  [file end]
  (let [locator (record-at file (- (:position end) format/zip64-locator-size) format/zip64-locator-size
                           format/zip64-locator)
        position (when locator (i64 locator 8))
        array (when locator (record-at file position format/zip64-end-record-size format/zip64-end-record))
        wide (when array {:position position, :size (i64 array 40), :offset (i64 array 48)})]
    (if (and wide (every? #(or (= (end %) (wide %)) (= (end %) max-32)) [:size :offset])) (merge end wide) end)))

(defn- end-within
  "The :position of the end record, if the last tail-size bytes hold it, with the archive's :remark, and the :size and
  :offset of the directory."
  [^RandomAccessFile file ^long tail-size]
  (let [start (max 0 (- (.length file) tail-size))
        tail (read-at file start (- (.length file) start))]
    (loop [at (- (alength tail) format/end-record-size)]
      (when-not (neg? at)
        (or (when (== format/end-record (u32 tail at))
              (let [position (+ start at), size (u32 tail (+ at 12))
                    from (+ at format/end-record-size), to (+ from (u16 tail (+ at 20)))]
                ;; A comment may hold the signature, and padding may follow the comment.
                (when (or (== to (alength tail))
                          (and (< to (alength tail)) (record-at file (- position size) 4 format/central-header)))
                  {:position position, :size size, :offset (u32 tail (+ at 16))
                   :remark (when (< from to) (Arrays/copyOfRange tail from to))})))
            (recur (dec at)))))))

(defn- find-end [^RandomAccessFile file]
  (when (zero? (.length file)) (damaged "zip file is empty"))
  ;; Few archives have a long comment.
  (with-zip64 file (or (end-within file 256)
                       (end-within file (+ format/end-record-size max-16))
                       (damaged "zip END header not found"))))

(defn- bad-header [reason] (damaged "invalid CEN header (" reason ")"))

(defn- header-size ^long [^bytes directory ^long at]
  (when (> (+ at format/central-header-size) (alength directory)) (bad-header "bad header size"))
  (when-not (== format/central-header (u32 directory at)) (bad-header "bad signature"))
  (let [size (+ format/central-header-size (u16 directory (+ at 28)) (u16 directory (+ at 30))
                (u16 directory (+ at 32)))]
    (when (or (> size max-16) (> (+ at size) (alength directory))) (bad-header "bad header size"))
    size))

(defn- header-at [^bytes directory ^long at charset]
  (let [flags (u16 directory (+ at 8)), method (u16 directory (+ at 10))
        name-at (+ at format/central-header-size)
        extra-at (+ name-at (u16 directory (+ at 28)))
        remark-at (+ extra-at (u16 directory (+ at 30)))
        end (+ remark-at (u16 directory (+ at 32)))
        text #(or (format/decode-text (Arrays/copyOfRange directory (int %1) (int %2)) flags charset)
                  (bad-header "bad entry name or comment"))]
    (when (bit-test flags format/encrypted-bit) (bad-header "encrypted entry"))
    (when-not (or (== method format/stored) (== method format/deflated))
      (bad-header (str "bad compression method: " method)))
    (format/widen {:name (text name-at extra-at), :method method, :stamp (u32 directory (+ at 12))
                   :crc (u32 directory (+ at 16))
                   :packed-size (u32 directory (+ at 20)), :size (u32 directory (+ at 24))
                   :offset (u32 directory (+ at 42))
                   :unix-mode (when (== format/unix-system (u8 directory (+ at 5))) (u16 directory (+ at 40)))
                   :extra (when (< extra-at remark-at) (Arrays/copyOfRange directory extra-at remark-at))
                   :remark (when (< remark-at end) (text remark-at end))}
                  [:size :packed-size :offset])))

(defn read-directory
  "The :headers and the :remark of an archive, and its :start in the file, since a program or a script may come first."
  [file charset]
  (let [{:keys [position size offset remark]} (find-end file)]
    (when-not (<= 0 size (min position (- Integer/MAX_VALUE 8)))
      (damaged "invalid END header (bad central directory size)"))
    (when-not (<= 0 offset (- position size)) (damaged "invalid END header (bad central directory offset)"))
    (let [directory (read-at file (- position size) size)]
      (loop [at 0, headers (transient [])]
        (if (< at (alength directory))
          (let [next-at (+ at (header-size directory at))]
            (recur next-at (conj! headers (header-at directory at charset))))
          {:headers (persistent! headers), :start (- position size offset)
           :remark (some-> remark (format/decode-text 0 charset))})))))

(defn data-position
  "Where the data of an entry begins in the file."
  ^long [file start header]
  (let [position (unchecked-add (long start) (long (:offset header)))
        local (or (when (<= 0 position (- Long/MAX_VALUE format/local-header-size))
                    (read-within file position format/local-header-size))
                  (throw (EOFException.)))]
    (when-not (== format/local-header (u32 local 0)) (damaged "ZipFile invalid LOC header (bad signature)"))
    (+ position format/local-header-size (u16 local 26) (u16 local 28))))
