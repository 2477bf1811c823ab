(ns jdk.file-operations
  "The methods of Files, with their failures, and the watching of a directory."
  (:require [clojure.string :as str])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream IOException)
           (java.nio.charset StandardCharsets)
           (java.nio.file CopyOption DirectoryStream$Filter Files FileSystems FileVisitOption FileVisitor
                          FileVisitResult LinkOption OpenOption Path SimpleFileVisitor StandardCopyOption
                          StandardOpenOption StandardWatchEventKinds WatchEvent WatchEvent$Kind WatchKey WatchService)
           (java.nio.file.attribute AclFileAttributeView BasicFileAttributes BasicFileAttributeView FileAttribute
                                    FileTime PosixFileAttributes PosixFileAttributeView PosixFilePermissions)
           (java.util.concurrent TimeUnit)
           (java.util.stream Stream)))

(def ^:dynamic ^Path *root*)

(defn portable [x] (str/replace (pr-str x) (str *root*) "ROOT"))
(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(println (pr-str '~form)
                     (portable (try (let [x# ~form] (if (instance? Path x#) (str x#) x#))
                                    (catch Exception e# [(class e#) (ex-message e#)])))))))

(defn at ^Path [^String name] (.resolve *root* name))
(defn opening ^OpenOption/1 [& names] (into-array OpenOption (map #(StandardOpenOption/valueOf (name %)) names)))
(defn copying ^CopyOption/1 [& names] (into-array CopyOption (map #(StandardCopyOption/valueOf (name %)) names)))
(defn follow ^LinkOption/1 [] (make-array LinkOption 0))
(defn no-follow ^LinkOption/1 [] (LinkOption/values))
(defn plain ^FileAttribute/1 [] (make-array FileAttribute 0))
(defn allowing ^FileAttribute/1 [text]
  (into-array FileAttribute [(PosixFilePermissions/asFileAttribute (PosixFilePermissions/fromString text))]))
(defn put [name ^String text] (Files/writeString (at name) text (opening)))
(defn text [name] (Files/readString (at name)))
(defn link [name ^String target] (Files/createSymbolicLink (at name) (Path/of target (make-array String 0)) (plain)))
(defn mode [path] (PosixFilePermissions/toString (Files/getPosixFilePermissions path (follow))))
(defn items [^Stream stream] (with-open [stream stream] (vec (.toList stream))))
(defn names [paths] (sort (map #(str (.relativize *root* %)) paths)))

(defn contents []
  (show (put "a" "één\r\ntwo\n\nlast") (Files/readAllLines (at "a")) (items (Files/lines (at "a")))
        (Files/readAllLines (at "a") StandardCharsets/ISO_8859_1) (Files/readString (at "a") StandardCharsets/US_ASCII)
        (Files/write (at "a") ["x" (StringBuilder. "y")] (opening)) (text "a")
        (Files/writeString (at "a") "z" (opening :APPEND)) (text "a")
        (Files/writeString (at "a") "Q" (opening :WRITE)) (text "a")
        (Files/writeString (at "a") "z" (opening :CREATE_NEW)) (Files/writeString (at "none") "z" (opening :APPEND))
        (Files/writeString (at "a") "z" (opening :READ)) (Files/newInputStream (at "a") (opening :WRITE))
        (Files/writeString (at "a") "z" (opening :APPEND :TRUNCATE_EXISTING))
        (Files/writeString (at "a") "€" StandardCharsets/ISO_8859_1 (opening))
        (Files/write (at "bad") (byte-array [65 -1 66]) (opening)) (text "bad") (Files/readAllLines (at "bad"))
        (items (Files/lines (at "bad"))) (with-open [in (Files/newBufferedReader (at "bad"))] (.readLine in))
        (do (put "replacement" "\uFFFD") (map int (text "replacement")))
        (with-open [out (Files/newBufferedWriter (at "w") (opening))] (.write out "written")) (text "w")
        (with-open [in (Files/newInputStream (at "w") (opening))]
          [(.skip in 2) (.available in) (.read in) (.skip in 99) (.read in)])
        (text "none") (text "") (text "a/b") (count (Files/readAllBytes (put "big" (apply str (range 9000)))))
        (Files/mismatch (at "big") (put "big2" (str (apply str (range 8000)) "x"))) (Files/mismatch (at "a") (at "a"))
        (Files/mismatch (at "w") (put "w2" "written")) (Files/mismatch (at "w") (put "w2" "writ"))
        (with-open [in (Files/newInputStream (at "w2") (opening :DELETE_ON_CLOSE))] (slurp in))
        (Files/exists (at "w2") (follow))))

(defn making []
  (show (Files/createDirectories (at "d/e/f") (plain)) (Files/createDirectories (at "d/e") (plain))
        (Files/createDirectory (at "d") (plain)) (Files/createDirectory (at "x/y") (plain))
        (mode (Files/createFile (at "d/file") (allowing "rw-------"))) (Files/createDirectories (at "d/file") (plain))
        (Files/createDirectories (at "d/file/g") (plain)) (Files/createFile (at "d") (plain))
        (Files/delete (at "d")) (Files/delete (at "none")) (Files/deleteIfExists (at "none"))
        (Files/deleteIfExists (at "d/e/f")) (Files/delete (at "d/file/g"))
        (link "l" "d") (link "l" "d") (link "broken" "none") (link "loop" "loop") (Files/readSymbolicLink (at "l"))
        (Files/readSymbolicLink (at "d")) (Files/createDirectories (at "l") (plain)) (Files/size (at "loop"))
        (Files/size (at "d/file/g")) (Files/newInputStream (at "l") (into-array OpenOption (no-follow)))
        (Files/createLink (at "hard") (at "d/file")) (Files/createLink (at "hard") (at "d/file"))
        (Files/isSameFile (at "hard") (at "l/file")) (Files/isSameFile (at "none") (at "none"))
        (Files/isSameFile (at "d") (at "none")) (.toRealPath (at "l/./e/..") (follow))
        (.toRealPath (at "l/./e/..") (no-follow)) (.toRealPath (at "broken") (follow))
        (let [file (Files/createTempFile *root* "pre" nil (plain))]
          [(some? (re-matches #"pre\d+\.tmp" (str (.getFileName file)))) (mode file)])
        (mode (Files/createTempDirectory *root* nil (plain))) (Files/createTempFile *root* "a/b" nil (plain)))
  (doseq [name ["d" "d/file" "l" "broken" "none" "d/file/g" ".hidden"] :let [path (at name)]]
    (prn name (Files/exists path (follow)) (Files/exists path (no-follow)) (Files/notExists path (follow))
         (Files/isDirectory path (follow)) (Files/isDirectory path (no-follow)) (Files/isRegularFile path (follow))
         (Files/isSymbolicLink path) (Files/isReadable path) (Files/isWritable path) (Files/isExecutable path)
         (Files/isHidden path))))

(defn moving []
  (put "a" "first")
  (put "b" "second")
  (Files/setLastModifiedTime (at "a") (FileTime/fromMillis 1234567))
  (Files/setPosixFilePermissions (at "a") (PosixFilePermissions/fromString "rwxrw--w-"))
  (Files/createDirectories (at "d/e") (plain))
  (link "l" "a")
  (show (Files/copy (at "a") (at "b") (copying)) (Files/copy (at "a") (at "a") (copying))
        (Files/copy (at "a") (at "b") (copying :REPLACE_EXISTING :COPY_ATTRIBUTES))
        [(text "b") (mode (at "b")) (str (Files/getLastModifiedTime (at "b") (follow)))]
        (Files/copy (at "a") (at "d") (copying :REPLACE_EXISTING)) (Files/copy (at "a") (at "c") (copying :ATOMIC_MOVE))
        (Files/copy (at "none") (at "c") (copying)) (Files/copy (at "a") (at "none/c") (copying))
        (items (Files/list (Files/copy (at "d") (at "d2") (copying))))
        (Files/isSymbolicLink (Files/copy (at "l") (at "l2") (copying)))
        (Files/isSymbolicLink (Files/copy (at "l") (at "l3") (into-array CopyOption (no-follow))))
        (Files/copy (ByteArrayInputStream. (byte-array 3)) (at "a") (copying))
        (Files/copy (ByteArrayInputStream. (byte-array 3)) (at "b") (copying :REPLACE_EXISTING))
        (let [out (ByteArrayOutputStream.)] [(Files/copy (at "a") out) (str out)])
        (Files/move (at "a") (at "b") (copying)) (Files/move (at "a") (at "b") (copying :REPLACE_EXISTING)) (text "b")
        (Files/move (at "a") (at "b") (copying)) (Files/move (at "a") (at "b") (copying :ATOMIC_MOVE))
        (Files/move (at "b") (at "c") (copying :COPY_ATTRIBUTES)) (Files/move (at "b") (at "none/c") (copying))
        (Files/move (at "d") (at "d/e/f") (copying)) (Files/move (at "d") (at "d2") (copying :REPLACE_EXISTING))
        (names (items (Files/walk *root* (make-array FileVisitOption 0))))))

(defn attributes []
  (let [file (put "a" "12345")
        view ^PosixFileAttributeView (Files/getFileAttributeView file PosixFileAttributeView (follow))
        owner (Files/getOwner file (follow))
        lookup (.getUserPrincipalLookupService (FileSystems/getDefault))]
    (.setTimes view (FileTime/from 1500000001 TimeUnit/MICROSECONDS) (FileTime/fromMillis 2000) nil)
    (show (let [all (Files/readAttributes file BasicFileAttributes (follow))]
            [(str (.lastModifiedTime all)) (str (.lastAccessTime all)) (.size all) (.isRegularFile all) (.isOther all)
             (= (.fileKey all) (Files/getAttribute file "fileKey" (follow)))])
          (.name view) (.name (Files/getFileAttributeView file BasicFileAttributeView (follow)))
          (Files/getFileAttributeView file AclFileAttributeView (follow))
          (for [wanted ["*" "posix:*" "unix:*" "owner:*" "size,isOther"]]
            (sort (keys (Files/readAttributes file ^String wanted (follow)))))
          (Files/setAttribute file "unix:mode" (int 0640) (follow)) (mode file)
          (for [name ["unix:mode" "unix:nlink" "basic:size"] :let [value (Files/getAttribute file name (follow))]]
            [value (class value)])
          (Files/setAttribute file "lastModifiedTime" (FileTime/fromMillis 7) (follow))
          (str (Files/getAttribute file "posix:lastModifiedTime" (follow)))
          (Files/getAttribute file "colour" (follow)) (Files/getAttribute file "acl:acl" (follow))
          (Files/getAttribute file "*" (follow)) (Files/getAttribute file "posix:" (follow))
          (Files/setAttribute file "size" 1 (follow)) (Files/setAttribute file "posix:size" 1 (follow))
          (Files/setAttribute file "owner:size" 1 (follow)) (Files/getAttribute (at "none") "size" (follow))
          (= owner (.owner (.readAttributes view)) (.lookupPrincipalByName lookup (.getName owner)))
          (Files/setOwner file owner) (.setGroup view (.group (.readAttributes view)))
          (.setOwner view (.group ^PosixFileAttributes (Files/readAttributes file PosixFileAttributes (follow))))
          (.lookupPrincipalByName lookup "no such user") (str (.lookupPrincipalByGroupName lookup "54321"))
          (let [store (Files/getFileStore file)]
            [(<= 0 (.getUsableSpace store) (.getTotalSpace store)) (.isReadOnly store) (pos? (.getBlockSize store))
             (.supportsFileAttributeView store "posix") (= store (Files/getFileStore *root*))]))))

(defn visits
  "The sorted events of a walk, where `choose` gives the result for each."
  [start options depth choose]
  (let [events (atom [])
        note (fn [event path & more]
               (swap! events conj (str/join " " (list* (first (names [path])) event more)))
               (or (choose event (first (names [path]))) FileVisitResult/CONTINUE))]
    (Files/walkFileTree (at start) options depth
                        (reify FileVisitor
                          (preVisitDirectory [_ path _] (note "enter" path))
                          (visitFile [_ path attributes] (note "file" path (.isSymbolicLink attributes)))
                          (visitFileFailed [_ path failure] (note "failed" path (.getSimpleName (class failure))))
                          (postVisitDirectory [_ path _] (note "leave" path))))
    (sort @events)))

(defn walks []
  (Files/createDirectories (at "t/d/e") (plain))
  (run! #(put % "") ["t/a.clj" "t/b.txt" "t/d/e/1" "t/d/e/2"])
  (link "t/d/up" "..")
  (link "t/broken" "none")
  (let [none (make-array FileVisitOption 0)
        on (fn [event name result] #(when (= [event name] [%1 %2]) result))]
    (show (names (items (Files/list (at "t")))) (Files/list (at "t/a.clj")) (Files/list (at "none"))
          (names (items (Files/walk (at "t") none))) (names (items (Files/walk (at "t") 1 none)))
          (Files/walk (at "none") none) (Files/walk (at "t") -1 none)
          (items (Files/walk (at "t") (FileVisitOption/values)))
          (names (items (Files/find (at "t") 9 (fn [_ ^BasicFileAttributes all] (.isDirectory all)) none)))
          (with-open [stream (Files/newDirectoryStream (at "t") "*.{clj,txt}")] (names stream))
          (with-open [stream (Files/newDirectoryStream (at "t"))] (.iterator stream) (.iterator stream))
          (.iterator (doto (Files/newDirectoryStream (at "t")) .close))
          (with-open [stream (Files/newDirectoryStream
                              (at "t") (reify DirectoryStream$Filter (accept [_ _] (throw (IOException. "no")))))]
            (vec stream))
          (visits "t" #{} 9 (constantly nil)) (visits "t" #{} 1 (constantly nil)) (visits "none" #{} 9 (constantly nil))
          (visits "t" #{FileVisitOption/FOLLOW_LINKS} 9 (constantly nil))
          (visits "t" #{} 9 (on "enter" "t/d" FileVisitResult/SKIP_SUBTREE))
          (visits "t" #{} 9 (on "enter" "t" FileVisitResult/TERMINATE))
          (count (visits "t/d/e" #{} 9 (fn [event _] (when (= event "file") FileVisitResult/SKIP_SIBLINGS)))))))

(defn events
  "Those up to the one for the file `last-name`."
  [^WatchService service last-name]
  (loop [seen []]
    (if (some #(= last-name (second %)) seen)
      seen
      (let [key (.take service)
            more (mapv (fn [^WatchEvent event] [(str (.kind event)) (str (.context event))]) (.pollEvents key))]
        (.reset key)
        (recur (into seen more))))))

(defn watching []
  (let [service (.newWatchService (FileSystems/getDefault))
        kinds #(into-array WatchEvent$Kind %&)
        directory (Files/createDirectory (at "d") (plain))
        key (.register directory service
                       (kinds StandardWatchEventKinds/ENTRY_CREATE StandardWatchEventKinds/ENTRY_DELETE))]
    (put "d/a" "")
    (Files/move (at "d/a") (at "d/é") (copying))
    (show (events service "é") (.watchable key) (.poll service 1 TimeUnit/MILLISECONDS)
          (.register (at "d/é") service (kinds StandardWatchEventKinds/ENTRY_CREATE))
          (.register (at "none") service (kinds StandardWatchEventKinds/ENTRY_CREATE))
          (.register directory service (kinds StandardWatchEventKinds/OVERFLOW))
          (identical? key (.register directory service (kinds StandardWatchEventKinds/ENTRY_MODIFY)))
          (do (put "d/é" "changed") (first (events service "é")))
          (do (Files/delete (at "d/é"))
              (Files/delete directory)
              (while (let [^WatchKey ready (.take service)] (.pollEvents ready) (.reset ready)))
              (.isValid key))
          (let [other (.register *root* service (kinds StandardWatchEventKinds/ENTRY_CREATE))]
            (put "again" "")
            (let [seen (events service "again")
                  waiter (future (try (while (.take service)) (catch IllegalStateException e (class e))))]
              (.close service)
              [seen @waiter (.isValid other)]))
          (.poll service))))

(defn delete-tree [root]
  (Files/walkFileTree root (proxy [SimpleFileVisitor] []
                             (visitFile [path _] (Files/delete path) FileVisitResult/CONTINUE)
                             (postVisitDirectory [path _] (Files/delete path) FileVisitResult/CONTINUE))))

(defn -main []
  (doseq [part [contents making moving attributes walks watching]]
    (binding [*root* (.toRealPath (Files/createTempDirectory "files" (plain)) (follow))]
      (try (part) (finally (delete-tree *root*)))))
  (shutdown-agents))
