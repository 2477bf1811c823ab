(ns jdk.zip-file-system
  "A zip file as a file system, and copies between it and the default one."
  (:require [clojure.string :as str])
  (:import (java.io File)
           (java.net URI)
           (java.nio ByteBuffer)
           (java.nio.file CopyOption Files FileSystem FileSystems FileVisitOption LinkOption OpenOption Path Paths
                          StandardCopyOption StandardOpenOption)
           (java.nio.file.attribute FileAttribute FileTime)
           (java.util Map)
           (java.util.zip ZipEntry ZipFile ZipOutputStream)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(println (pr-str '~form)
                     (str/replace (pr-str (try (let [x# ~form] (if (instance? Path x#) (str x#) x#))
                                               (catch Exception e# (class e#))))
                                  #"/tmp/zipped\d+" "FILE")))))

(defn scratch ^Path [suffix] (.toPath (doto (File/createTempFile "zipped" suffix) .deleteOnExit)))
(defn opening ^OpenOption/1 [& options] (into-array OpenOption options))
(defn copying ^CopyOption/1 [& options] (into-array CopyOption options))
(defn follow ^LinkOption/1 [] (make-array LinkOption 0))
(defn plain ^FileAttribute/1 [] (make-array FileAttribute 0))
(defn open ^FileSystem [^Path file settings] (FileSystems/newFileSystem file ^Map settings))
(defn in ^Path [^FileSystem system text] (.getPath system text (make-array String 0)))
(defn tree [system]
  (with-open [all (Files/walk (in system "/") (make-array FileVisitOption 0))] (mapv str (.toList all))))
(defn entries [^Path file]
  (with-open [zip (ZipFile. (.toFile file))]
    (mapv (fn [^ZipEntry entry] [(.getName entry) (.getMethod entry) (slurp (.getInputStream zip entry))])
          (enumeration-seq (.entries zip)))))

(defn archive ^Path [& names]
  (let [file (scratch ".zip")]
    (with-open [out (ZipOutputStream. (Files/newOutputStream file (opening)))]
      (doseq [^String name names]
        (.putNextEntry out (ZipEntry. name))
        (when-not (.endsWith name "/") (.write out (.getBytes (str "text of " name))))))
    file))

(defn reading []
  (let [file (archive "b.txt" "lib/deep/é.clj" "a/" "a/x")
        uri (URI. (str "jar:" (.toUri file)))]
    (with-open [zip (FileSystems/newFileSystem uri {})]
      (show (sort (tree zip)) (Files/readString (in zip "lib/deep/../deep/é.clj")) (Files/size (in zip "/b.txt"))
            (Files/isDirectory (in zip "lib") (follow)) (Files/exists (in zip "c") (follow))
            (Files/readAllBytes (in zip "c")) (Files/readAllBytes (in zip "lib")) (Files/list (in zip "b.txt"))
            (with-open [names (Files/newDirectoryStream (in zip "a") "?")] (mapv str names))
            (str (.toUri (in zip "a/x"))) (Files/readString (Paths/get (URI. (str uri "!/a/x"))))
            (.toRealPath (in zip "a/./x") (follow)) (.toFile (in zip "a")) (.resolve (in zip "a") file)
            (Files/getAttribute (in zip "a/x") "size" (follow)) (Files/getPosixFilePermissions (in zip "a") (follow))
            (str zip) (identical? zip (FileSystems/getFileSystem uri)) (FileSystems/newFileSystem uri {})
            (slurp (.toFile (Files/copy (in zip "b.txt") (scratch nil) (copying StandardCopyOption/REPLACE_EXISTING))))
            (.close zip) (.isOpen zip) (Files/size (in zip "b.txt")) (FileSystems/getFileSystem uri)))
    (with-open [zip (open file {"accessMode" "readOnly"})]
      (show (.isReadOnly zip) (Files/delete (in zip "b.txt"))))
    (show (open (scratch ".zip") {}) (open (scratch ".txt") {}) (open (.resolveSibling file "no-such.zip") {})
          (open (archive "../outside") {}))))

(defn writing []
  (let [file (doto (scratch ".zip") Files/delete)]
    (with-open [zip (open file {"create" "true"})]
      (show (Files/createDirectories (in zip "/a/b") (plain)) (Files/writeString (in zip "a/b/one") "1" (opening))
            (Files/writeString (in zip "none/one") "1" (opening)) (Files/createFile (in zip "a/b/one") (plain))
            (Files/writeString (in zip "a/b/one") "2" (opening StandardOpenOption/APPEND))
            (Files/copy (Files/writeString (scratch nil) "outer" (opening)) (in zip "two") (copying))
            (Files/copy (in zip "two") (in zip "three") (copying))
            (Files/copy (in zip "two") (in zip "three") (copying))
            (Files/setLastModifiedTime (in zip "three") (FileTime/fromMillis 1000000000000))
            (Files/delete (in zip "a"))))
    (show (sort (entries file)))
    (with-open [zip (open file {"compressionMethod" "STORED"})]
      (show (str (Files/getLastModifiedTime (in zip "three") (follow)))
            (Files/move (in zip "two") (in zip "a/moved") (copying)) (Files/deleteIfExists (in zip "a/moved"))
            (with-open [channel (Files/newByteChannel (in zip "new")
                                                      (opening StandardOpenOption/CREATE StandardOpenOption/WRITE))]
              (.write channel (ByteBuffer/wrap (.getBytes "stored"))))))
    (show (sort (entries file)))))

(defn -main [] (reading) (writing))
