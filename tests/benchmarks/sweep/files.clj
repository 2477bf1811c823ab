(ns sweep.files
  "Paths, whole files, trees and channels. The files are in a temporary directory, and stay in the system's cache."
  (:require [sweep.harness :refer [operations]])
  (:import (java.io File RandomAccessFile)
           (java.nio ByteBuffer)
           (java.nio.channels FileChannel)
           (java.nio.file Files FileSystems FileVisitOption LinkOption OpenOption Path)
           (java.nio.file.attribute FileAttribute)))

(defn- temporary ^Path [^Path path] (.deleteOnExit (.toFile path)) path)
(defn- defaults ^OpenOption/1 [] (make-array OpenOption 0))
(defn- write ^Path [^Path directory ^String name ^String text]
  (temporary (Files/writeString (.resolve directory name) text (defaults))))

(def ^:private names (mapv #(str "src/module" (mod % 17) "/../part" (mod % 5) "/file" % ".clj") (range 1000)))
(def ^:private paths (mapv #(.toPath (File. ^String %)) names))
(def ^:private root (delay (temporary (Files/createTempDirectory "sweep" (make-array FileAttribute 0)))))
(def ^:private small-files
  (delay (vec (for [d (range 10)
                    :let [directory (temporary (Files/createDirectory (.resolve ^Path @root (str "d" d))
                                                                      (make-array FileAttribute 0)))]
                    f (range 20)]
                (write directory (str f ".txt") (apply str (range (* 10 f))))))))
(def ^:private large-file
  (delay (write @root "large" (apply str (map #(str "line number " % " of many\n") (range 20000))))))
(defn- sum [f coll] (reduce (fn [s x] (+ s (f x))) 0 coll))

(def all
  (operations
    path-algebra (let [base (Path/of "src" (make-array String 0))]
                   (sum (fn [^Path path] (count (str (.getParent (.relativize base (.normalize path)))))) paths))
    path-glob (let [matcher (.getPathMatcher (FileSystems/getDefault) "glob:src/**/part[12]/*.{clj,edn}")]
                (count (filter #(.matches matcher %) paths)))
    file-questions (sum (fn [^Path path] (if (Files/isRegularFile path (make-array LinkOption 0)) (Files/size path) 0))
                        @small-files)
    read-small-files (sum #(count (Files/readString %)) @small-files)
    read-large-file (alength (Files/readAllBytes @large-file))
    read-all-lines (count (Files/readAllLines @large-file))
    walk-tree (do @small-files
                  @large-file
                  (with-open [all (Files/walk @root (make-array FileVisitOption 0))] (.count all)))
    channel-reads (with-open [channel (FileChannel/open @large-file (defaults))]
                    (let [buffer (ByteBuffer/allocate 1024)]
                      (loop [total 0]
                        (let [count (.read channel (.clear buffer))]
                          (if (neg? count) total (recur (+ total count)))))))
    random-access (with-open [file (RandomAccessFile. (.toFile ^Path @large-file) "r")]
                    (sum (fn [i] (.seek file (* 997 i)) (.readInt file)) (range 300)))))
