(ns java.util.zip.zip-file
  "Reading the entries of a zip file in any order."
  (:require [java.io.random-access-file :as random-access]
            [java.io.stream-parts :refer [read-one]]
            [java.util.collection]
            [java.util.zip.central-directory :as directory]
            [java.util.zip.format :as format]
            [java.util.zip.zip-entry :as entry]
            [kiln.class :refer [defclass]])
  (:import (java.io Closeable File FilterInputStream InputStream RandomAccessFile)
           (java.nio.charset Charset StandardCharsets)
           (java.nio.file NoSuchFileException)
           (java.util Enumeration HashMap List Objects)
           (java.util.stream Stream)
           (java.util.zip Inflater InflaterInputStream ZipEntry)))

(defn- at-most-int ^long [^long number] (min number Integer/MAX_VALUE))

;; The data of one entry as it lies in the file. Its header is looked at by the first read.
(defclass ^:final Slice [^RandomAccessFile file start header
                         ^:unsynchronized-mutable ^long position
                         ^:unsynchronized-mutable ^long unread] :extends InputStream
  (new [_ ^RandomAccessFile file start header]
    (set! position -1)
    (set! unread (long (:packed-size header))))
  (^:private ^long advance [_ ^long step]
    (set! position (+ position step))
    (set! unread (- unread step))
    step)
  (^:private ^void locate [_] (when (neg? position) (set! position (directory/data-position file start header))))
  (^int read [this] (read-one this))
  (^int read [this ^bytes array ^int offset ^int length]
    (locking file
      (when-not (.valid (.getFD file)) (format/damaged "ZipFile closed"))
      (.locate this)
      (if (zero? unread)
        -1
        (let [wanted (min length unread), n (long (random-access/read-at file position array offset wanted))]
          (when (and (zero? n) (pos? wanted)) (format/damaged "unexpected EOF"))
          (.advance this n)))))
  (^long skip [this ^long wanted]
    (locking file
      (.locate this)
      (.advance this (max 0 (min wanted unread (- (.length file) position))))))
  (^int available [_] (at-most-int unread))
  (^void close [_] (set! unread 0)))

(defclass ^:final Unpacker [^long size ^:unsynchronized-mutable ^boolean closed] :extends InflaterInputStream
  (new [_ ^Slice packed ^long size] (super/new packed (Inflater. true) (int (max 1 (min 8192 (.available packed))))))
  (^int available [_] (if closed 0 (at-most-int (max 0 (- size (.getBytesWritten inf))))))
  (^void close [this]
    (set! closed true)
    (.end inf)
    (super/.close this)))

(defn- open-file ^RandomAccessFile [^File path mode]
  (when-not (#{1 5} mode) (throw (IllegalArgumentException. (str "Illegal mode: 0x" (Integer/toHexString mode)))))
  (when-not (.exists path) (throw (NoSuchFileException. (.getPath path))))
  (let [file (RandomAccessFile. path "r")]
    (when (= 5 mode) (.delete path))
    file))

(defn- read-directory [^RandomAccessFile file charset]
  (try (directory/read-directory file charset)
       (catch Throwable failure
         (.close file)
         (throw failure))))

(defn- content-of [file start header]
  (let [slice (Slice. file start header)]
    (if (== format/stored (:method header)) slice (Unpacker. slice (long (:size header))))))

(defn- entry-of [header] (entry/set-header! (ZipEntry. ^String (:name header)) header))

(defclass ^:final Fileless []
  ;; What a subclass gives to the constructor if its entries are in no file.
  (def ^File PATH (File. "resource:")))

(defclass java.util.zip.ZipFile [^File path ^RandomAccessFile file contents ^HashMap by-name
                                 ^:volatile-mutable latest ^:volatile-mutable ^boolean closed]
  Closeable
  (def ^int OPEN_READ 1)
  (def ^int OPEN_DELETE 4)

  (new [_ ^String name] (this/new (File. name) 1))
  (new [_ ^String name ^Charset charset] (this/new (File. name) 1 charset))
  (new [_ ^File given] (this/new given 1))
  (new [_ ^File given ^Charset charset] (this/new given 1 charset))
  (new [_ ^File given ^int mode] (this/new given mode StandardCharsets/UTF_8))
  (new [_ ^File path ^int mode ^Charset charset]
    (Objects/requireNonNull charset "charset")
    (when-not (identical? path Fileless/PATH)
      (set! file (open-file path (long mode)))
      (set! contents (read-directory file charset)))
    (set! by-name (HashMap.))
    (run! #(.put by-name (:name %) %) (:headers contents)))

  (^:private opened [_] (if closed (throw (IllegalStateException. "zip file closed")) contents))
  (^:private headerNamed [this ^String name]
    (.opened this)
    (or (.get by-name (Objects/requireNonNull name)) (.get by-name (str name "/"))))
  ;; Two entries may have one name. As on the JVM, it then means the one that was handed out last.
  (^:private ^ZipEntry handOut [this header]
    (.opened this)
    (set! latest header)
    (entry-of header))

  (^String getName [_] (.getPath path))
  (^String getComment [this] (:remark (.opened this)))
  (^int size [this] (count (:headers (.opened this))))
  (^ZipEntry getEntry [this ^String name] (some->> (.headerNamed this name) (.handOut this)))
  (^Enumeration entries [this]
    (let [headers (.iterator ^List (:headers (.opened this)))]
      (reify Enumeration
        (hasMoreElements [_] (.hasNext headers))
        (nextElement [_] (.handOut this (.next headers))))))
  (^Stream stream [this] (.map (.stream ^List (:headers (.opened this))) #(.handOut this %)))
  (^InputStream getInputStream [this ^ZipEntry entry]
    (let [name (:name (entry/header-of entry)), start (:start (.opened this)), last-header latest]
      (when-let [header (if (= name (:name last-header)) last-header (.get by-name name))]
        (content-of file start header))))
  (^void close [_]
    (set! closed true)
    (locking file (.close file)))
  (toString [this] (str (.getName path) "@" (Integer/toHexString (System/identityHashCode this)))))

(defclass ^:final LoneEntry [^RandomAccessFile file] :extends FilterInputStream
  (new [_ ^InputStream content ^RandomAccessFile file] (super/new content))
  (close [this] (try (super/.close this) (finally (locking file (.close file))))))

(defn open-entry
  "The content of one entry, or nil. Closing it closes the file. A ZipFile would link all the streams of java.util."
  [path ^String name]
  (let [file (open-file path 1)
        {:keys [headers start]} (read-directory file StandardCharsets/UTF_8)
        named (fn [wanted] (reduce #(if (= wanted (:name %2)) %2 %1) nil headers))]
    (if-let [header (or (named name) (named (str name "/")))]
      (LoneEntry. (content-of file start header) file)
      (.close file))))

(defn entry-names [^ZipFile archive] (map :name (:headers (.opened archive))))
