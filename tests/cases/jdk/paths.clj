(ns jdk.paths
  "Paths, globs, times and permissions: the part of java.nio.file that touches no file."
  (:import (java.io File IOException)
           (java.net URI)
           (java.nio.file DirectoryIteratorException FileSystemException FileSystems InvalidPathException LinkOption
                          NoSuchFileException Path Paths StandardOpenOption StandardWatchEventKinds)
           (java.nio.file.attribute FileTime PosixFilePermission PosixFilePermissions)
           (java.time Instant)
           (java.util.concurrent TimeUnit)
           (java.util.regex PatternSyntaxException)))

(defmacro attempt [form] `(try ~form (catch Exception e# [(class e#) (ex-message e#)])))
(defmacro show [& forms] `(do ~@(for [form forms] `(prn '~form (attempt ~form)))))

(defn path ^Path [text & more] (Path/of text (into-array String more)))
(defn text [x] (some-> x str))

(def samples ["" "/" "." ".." "a" "a/b" "/a" "/a/b/c" "ab" "a//b/" "../a" "/../a/./b/.." "a/../.." ".x/é€" "b"])

(defn syntax []
  (doseq [^Path p (map path samples)]
    (prn (str p) (text (.getRoot p)) (text (.getParent p)) (text (.getFileName p)) (.getNameCount p) (mapv str p)
         (.isAbsolute p) (str (.normalize p)) (hash p) (str (.toFile p))
         (attempt (str (.getName p 0))) (attempt (str (.subpath p 1 2))))
    (doseq [^Path q (map path samples)]
      (prn '- (str q) (str (.resolve p q)) (str (.resolveSibling p q)) (attempt (str (.relativize p q)))
           (.startsWith p q) (.endsWith p q) (.startsWith p (str q)) (.endsWith p (str q)) (compare p q) (= p q))))
  (show (str (path "" "a" "" "b/")) (try (path (str "a" (char 0))) (catch InvalidPathException e (.getReason e)))
        (try (path (str (char 0xD800))) (catch InvalidPathException e (.getReason e)))
        (str (.resolve (path "a") "b" (into-array ["/c" "d"])))
        (str (.resolve (path "a") (path "b") (into-array Path [(path "c")])))
        (str (.resolveSibling (path "a/b") "c")) (mapv str (sort (map path samples)))
        (= (path "a/b") (.toPath (File. "a//b"))) (count (set [(path "a") (path "a/")]))
        (.compareTo (path "a") (path "c")) (.hasNext (.iterator (path "/")))
        (for [p [(path "un/hinted")]] (str (.getFileName p)))))

(defn uris []
  (show (str (.toUri (path "/no such/é#?%[x];@"))) (str (.toUri (path "/"))) (str (.toURL (File. "/no such"))))
  (doseq [uri ["file:///a%20b/%C3%A9/" "file:/a//b%20c" "file://host/a" "file:a" "/a" "file:///a?q" "file:///a#f"
               "ftp://x/a" "file:///a%00"]]
    (prn uri (attempt (str (Paths/get (URI. uri))))))
  (let [system (FileSystems/getDefault)]
    (show (.getSeparator system) (mapv str (.getRootDirectories system)) (sort (.supportedFileAttributeViews system))
          (.getScheme (.provider system)) (.isOpen system) (.isReadOnly system) (.close system)
          (identical? system (FileSystems/getFileSystem (URI. "file:///")))
          (FileSystems/getFileSystem (URI. "file:///a")) (FileSystems/getFileSystem (URI. "none:///"))
          (FileSystems/newFileSystem (URI. "file:///") {}))))

(defn globs []
  (let [names ["a.clj" "b.cljc" "src/a.clj" "src/x/y.edn" ".a" "a" "-" "^" "a,b" "*" "a+b" "]" "&" "\\"]]
    (doseq [pattern ["glob:*" "glob:*.clj" "glob:**.clj" "glob:**/*.{clj,edn}" "glob:src/*" "glob:?" "glob:[a-c]*"
                     "glob:[!a-c]" "glob:[-a]" "glob:[a-]" "glob:[!-]" "glob:[^a]" "glob:[&&a]" "glob:[\\]" "glob:\\*"
                     "glob:a,b" "glob:a+b" "glob:{a,{b}}" "glob:{a" "glob:[a" "glob:[c-a]" "glob:[a/]" "glob:a\\"
                     "glob:[a-c-e]" "glob:]" "glob:{a,}" "GLOB:a" "regex:.*\\.clj[cs]?" "shell:*" "*" ":a"]]
      (prn pattern
           (try (let [matcher (.getPathMatcher (FileSystems/getDefault) pattern)]
                  (filterv #(.matches matcher (path %)) names))
                (catch PatternSyntaxException e [(.getDescription e) (.getIndex e)])
                (catch RuntimeException e [(class e) (ex-message e)]))))))

(defn times []
  (let [all [(FileTime/fromMillis 0) (FileTime/fromMillis 1500) (FileTime/fromMillis -1)
             (FileTime/from 1500000001 TimeUnit/NANOSECONDS) (FileTime/from (Instant/ofEpochSecond 1 500000000))
             (FileTime/from 3000000 TimeUnit/DAYS) (FileTime/from -719200 TimeUnit/DAYS)
             (FileTime/from (Instant/ofEpochSecond -99999999999 5))
             (FileTime/from (Instant/ofEpochSecond 99999999999 5))]]
    (doseq [^FileTime time all]
      (prn (str time) (.toMillis time) (.to time TimeUnit/NANOSECONDS) (.to time TimeUnit/HOURS) (str (.toInstant time))
           (.hashCode time) (mapv #(Long/signum (compare time %)) all) (mapv #(= time %) all))))
  (let [far (FileTime/from Long/MAX_VALUE TimeUnit/DAYS)]
    (show (.toMillis far) (str (.toInstant far)) (compare far (FileTime/from Long/MAX_VALUE TimeUnit/HOURS)))))

(defn values []
  (show (str (PosixFilePermissions/fromString "rwxr-x--x")) (PosixFilePermissions/fromString "rwx")
        (PosixFilePermissions/fromString "wrxrwxrwx") (PosixFilePermissions/toString #{PosixFilePermission/GROUP_WRITE})
        (let [attribute (PosixFilePermissions/asFileAttribute #{PosixFilePermission/OWNER_READ})]
          [(.name attribute) (str (.value attribute))])
        (mapv str (StandardOpenOption/values)) (str (LinkOption/valueOf "NOFOLLOW_LINKS"))
        (str StandardWatchEventKinds/ENTRY_CREATE) (.type StandardWatchEventKinds/ENTRY_MODIFY)
        (str (NoSuchFileException. "a" "b" "why")) (str (FileSystemException. nil nil "why"))
        (.getOtherFile (FileSystemException. "a" "b" nil)) (str (InvalidPathException. "in" "why" 1))
        (let [e (DirectoryIteratorException. (IOException. "x"))] [(ex-message e) (str (.getCause e))])))

(defn -main [] (syntax) (uris) (globs) (times) (values))
