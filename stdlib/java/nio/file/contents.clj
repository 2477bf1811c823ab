(ns java.nio.file.contents
  "Reading, writing, comparing and copying the whole of a file, on any file system."
  (:require [java.io.input-stream-reader]
            [java.io.output-stream-writer]
            [java.nio.charset.charset]
            [java.nio.file.file-system :refer [no-attributes provider-of]]
            [java.nio.file.other-classes :refer [link-options]])
  (:import (java.io BufferedReader BufferedWriter InputStream InputStreamReader IOException OutputStream
                    OutputStreamWriter)
           (java.nio ByteBuffer CharBuffer)
           (java.nio.charset Charset)
           (java.nio.file AtomicMoveNotSupportedException FileAlreadyExistsException LinkOption OpenOption Path
                          StandardCopyOption StandardOpenOption)
           (java.nio.file.attribute BasicFileAttributes BasicFileAttributeView)
           (java.util ArrayList Objects)))

(defn no-options ^OpenOption/1 [] (make-array OpenOption 0))
(defn input ^InputStream [path] (.newInputStream (provider-of path) path (no-options)))
(defn output ^OutputStream [path options] (.newOutputStream (provider-of path) path options))

;; Unlike those of java.io, these readers and writers reject what their charset cannot hold.

(defn reader ^BufferedReader [path ^Charset charset]
  (let [decoder (.newDecoder charset)]
    (BufferedReader. (InputStreamReader. (input path) decoder))))

(defn writer ^BufferedWriter [path ^Charset charset options]
  (let [encoder (.newEncoder charset)]
    (BufferedWriter. (OutputStreamWriter. (output path options) encoder))))

(defn read-bytes ^bytes [path] (with-open [in (input path)] (.readAllBytes in)))

(defn read-text ^String [path ^Charset charset]
  (Objects/requireNonNull charset)
  (let [bytes (read-bytes path)
        text (String. bytes charset)]
    ;; Only a replacement character can stand for bad bytes.
    (if (.contains text "\uFFFD") (.toString (.decode (.newDecoder charset) (ByteBuffer/wrap bytes))) text)))

(defn read-lines [path charset]
  (let [text (read-text path charset)
        text (if (.contains text "\r") (.replace (.replace text "\r\n" "\n") "\r" "\n") text)
        lines (ArrayList.)]
    (loop [start 0]
      (if (< start (.length text))
        (let [newline (.indexOf text (int \newline) (int start))
              end (long (if (neg? newline) (.length text) newline))]
          (.add lines (.substring text start end))
          (recur (inc end)))
        lines))))

(defn write-bytes [path ^bytes bytes options]
  (Objects/requireNonNull bytes)
  (with-open [out (output path options)] (.write out bytes))
  path)

(defn write-text [path ^CharSequence characters ^Charset charset options]
  (let [text (.toString characters)
        bytes (.getBytes text charset)]
    ;; Only text that does not come back can have lost a character.
    (when-not (.equals text (String. bytes charset)) (.encode (.newEncoder charset) (CharBuffer/wrap text)))
    (write-bytes path bytes options)))

(defn write-lines [path ^Iterable lines charset options]
  (let [each (.iterator lines)]
    (with-open [out (writer path charset options)]
      (while (.hasNext each)
        (.append out ^CharSequence (.next each))
        (.newLine out)))
    path))

(defn mismatch ^long [path other]
  (let [size 8192
        ours (byte-array size)
        theirs (byte-array size)]
    (with-open [in (input path)
                other-in (input other)]
      (loop [start 0]
        (let [count (.readNBytes in ours 0 size)
              place (.mismatch (ByteBuffer/wrap ours 0 count)
                               (ByteBuffer/wrap theirs 0 (.readNBytes other-in theirs 0 size)))]
          (cond (>= place 0) (+ start place)
                (< count size) -1
                :else (recur (+ start count))))))))

(defn- unsupported [option] (throw (UnsupportedOperationException. (str option " not supported"))))

(defn copy-stream ^long [^InputStream in target options]
  (Objects/requireNonNull in)
  (doseq [option options]
    (when-not (identical? (Objects/requireNonNull option) StandardCopyOption/REPLACE_EXISTING) (unsupported option)))
  (when (seq options) (.deleteIfExists (provider-of target) target))
  (with-open [out (output target (into-array OpenOption [StandardOpenOption/CREATE_NEW]))]
    (.transferTo in out)))

(defn copy-between-providers [source target options]
  (doseq [option options]
    (when-not (or (instance? LinkOption (Objects/requireNonNull option))
                  (#{StandardCopyOption/REPLACE_EXISTING StandardCopyOption/COPY_ATTRIBUTES} option))
      (unsupported option)))
  (let [given? (set options)
        provider (provider-of target)
        attributes (.readAttributes (provider-of source) ^Path source BasicFileAttributes
                                    (link-options (not (given? LinkOption/NOFOLLOW_LINKS))))]
    (when (.isSymbolicLink attributes) (throw (IOException. "Copying of symbolic links not supported")))
    (cond (given? StandardCopyOption/REPLACE_EXISTING) (.deleteIfExists provider target)
          (.exists provider target (link-options true)) (throw (FileAlreadyExistsException. (str target))))
    (if (.isDirectory attributes)
      (.createDirectory provider target (no-attributes))
      (with-open [in (input source)] (copy-stream in target nil)))
    (when (given? StandardCopyOption/COPY_ATTRIBUTES)
      (.setTimes ^BasicFileAttributeView (.getFileAttributeView provider target BasicFileAttributeView
                                                                (link-options true))
                 (.lastModifiedTime attributes) (.lastAccessTime attributes) (.creationTime attributes)))))

(defn move-between-providers [source target options]
  (when (some #{StandardCopyOption/ATOMIC_MOVE} options)
    (throw (AtomicMoveNotSupportedException. nil nil "Atomic move between providers is not supported")))
  (copy-between-providers source target
                          (conj (vec options) LinkOption/NOFOLLOW_LINKS StandardCopyOption/COPY_ATTRIBUTES))
  (.delete (provider-of source) source))
