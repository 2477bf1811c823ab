(ns java.nio.file.linux.operations
  "Opening, making, deleting, copying and moving the files at raw paths."
  (:require [java.nio.file.attribute.other-classes :refer [permissions->mode]]
            [java.nio.file.linux.errors :as errors :refer [check checked fail failed?]]
            [java.nio.file.raw-path :as raw]
            [java.nio.file.linux.status :as status :refer [field read-status]]
            [java.nio.file.linux.views :as views])
  (:import (java.io InputStream IOException OutputStream)
           (java.nio.file AtomicMoveNotSupportedException DirectoryNotEmptyException LinkOption NotDirectoryException
                          NotLinkException StandardCopyOption StandardOpenOption)
           (java.nio.file.attribute FileAttribute)
           (java.util Objects)
           (kiln.lang FileCalls OpenFiles)))

(def ^:private ^:const read-access 4)

(defn initial-mode ^long [^objects attributes ^long default]
  (areduce attributes i mode default
           (let [^FileAttribute attribute (aget attributes i)]
             (case (.name attribute)
               ("posix:permissions" "unix:permissions") (permissions->mode (.value attribute))
               (throw (UnsupportedOperationException.
                       (str "'" (.name attribute) "' not supported as initial attribute")))))))

(defn- option-letter [option]
  (cond (instance? StandardOpenOption option) (.charAt "rwatcx!-sd" (.ordinal ^StandardOpenOption option))
        (instance? LinkOption (Objects/requireNonNull option)) \n
        :else (throw (UnsupportedOperationException. (str option " not supported")))))

(defn has? [^String letters ^String letter] (.contains letters letter))

(defn open-letters
  "OpenOptions as the letters that OpenFiles/open takes, with `!` for DELETE_ON_CLOSE."
  ^String [options]
  (let [given (str (reduce (fn [^StringBuilder out option] (.append out (char (option-letter option))))
                           (StringBuilder.) options))]
    (when (has? given "a")
      (when (has? given "r") (throw (IllegalArgumentException. "READ + APPEND not allowed")))
      (when (has? given "t") (throw (IllegalArgumentException. "APPEND + TRUNCATE_EXISTING not allowed"))))
    (if (or (has? given "w") (has? given "a"))
      (str given "w" (when (has? given "x") "c"))
      (str "r" (-> given (.replace "c" "") (.replace "x" "") (.replace "t" ""))))))

(defn open-file
  "An InputStream if it is only for reading, and otherwise an OutputStream."
  [path ^String letters ^long mode]
  (let [doomed? (has? letters "!")
        letters (if doomed? (str letters "n") letters)
        file (OpenFiles/open path letters mode)]
    (when (failed? file)
      (cond (and (== file errors/ELOOP) (has? letters "n"))
            (throw (IOException. (str (FileCalls/errorText errors/ELOOP) " (NOFOLLOW_LINKS specified)")))

            (and (== file errors/EISDIR) (has? letters "x")) (fail errors/EEXIST path)
            :else (fail file path)))
    ;; The open file outlives its name.
    (when doomed? (FileCalls/remove path))
    file))

(defn absolute ^String [path]
  (if (raw/absolute? path) path (raw/child (checked (FileCalls/workingDirectory) path) path)))

(defn real-path ^String [path follow?]
  (if follow?
    (checked (FileCalls/realPath path) path)
    (let [link? #(status/link? (field (read-status % false) :mode))
          step (fn [so-far name]
                 (cond (= name ".") so-far
                       (and (= name "..") (not (link? so-far))) (or (raw/parent so-far) "/")
                       :else (raw/child so-far name)))]
      (doto (reduce step "/" (raw/names (absolute path))) (read-status false)))))

(defn list-names ^objects [path]
  (let [names (FileCalls/list path)]
    (if (= names errors/ENOTDIR) (throw (NotDirectoryException. (raw/text path))) (checked names path))))

(defn read-link [path]
  (let [target (FileCalls/readLink path)]
    (if (or (= target errors/EINVAL) (= target errors/ENXIO))
      (throw (NotLinkException. (raw/text path)))
      (checked target path))))

(defn delete
  "Gives whether there was a file."
  [path must-exist?]
  (let [errno (FileCalls/remove path)]
    (cond (zero? errno) true
          (and (== errno errors/ENOENT) (not must-exist?)) false
          (or (== errno errors/ENOTEMPTY) (== errno errors/EEXIST))
          (throw (DirectoryNotEmptyException. (raw/text path)))
          :else (fail errno path))))

(defn same-file? [path other]
  (or (= path other) (= (status/file-key (read-status path true)) (status/file-key (read-status other true)))))

(defn- check-options [^objects options problem allowed?]
  (doseq [option options]
    (when-not (allowed? (Objects/requireNonNull option))
      (throw (UnsupportedOperationException. (str problem option))))))

(defn- given? [options option] (some #(identical? option %) options))

(defn- make-way
  "Deletes the target if the options allow. Gives false if it is the source itself, whose status is `numbers`."
  [numbers target options]
  (let [existing (status/status-if-any target false)]
    (cond (nil? existing) true
          (= (status/file-key numbers) (status/file-key existing)) false
          (given? options StandardCopyOption/REPLACE_EXISTING) (do (delete target false) true)
          :else (fail errors/EEXIST target))))

(defn- copy-bytes [source target mode]
  (with-open [^InputStream in (open-file source "r" 0)]
    (let [^OutputStream out (open-file target "wcx" mode)]
      (try
        (with-open [out out] (.transferTo in out))
        (catch Throwable failure
          (FileCalls/remove target)
          (throw failure))))))

(defn- copy-entry
  "Makes `target` like `source`, whose status is `numbers`. A directory gets no entries."
  [source numbers target with-attributes?]
  (let [mode (field numbers :mode)
        link? (status/link? mode)]
    (cond link? (check (FileCalls/symbolicLink (read-link source) target) target)
          (status/directory? mode) (check (FileCalls/makeDirectory target mode) target)
          (status/regular? mode) (copy-bytes source target mode)
          :else (check (FileCalls/makeNode target mode (field numbers :rdev)) target))
    (when with-attributes?
      ;; A copy that cannot have the owner must not get the bits that lend the owner's rights.
      (let [owned? (zero? (FileCalls/setOwners target (field numbers :uid) (field numbers :gid) false))]
        (when-not link?
          (views/copy-user-attributes source target)
          (FileCalls/setMode target (if owned? mode (bit-and mode 0777)))))
      (status/set-times target false (field numbers :modified) (field numbers :accessed)))))

(defn copy [source target options]
  (check-options options "Unsupported copy option: "
                 #(or (instance? LinkOption %)
                      (and (instance? StandardCopyOption %) (not= % StandardCopyOption/ATOMIC_MOVE))))
  (let [numbers (read-status source (not (given? options LinkOption/NOFOLLOW_LINKS)))]
    ;; Learn that the source is unreadable while the target still exists.
    (when-not (status/link? (field numbers :mode)) (status/check-access source read-access))
    (when (make-way numbers target options)
      (copy-entry source numbers target (given? options StandardCopyOption/COPY_ATTRIBUTES)))))

(defn- move-between-stores [source numbers target]
  (when (and (status/directory? (field numbers :mode)) (pos? (alength (list-names source))))
    (throw (DirectoryNotEmptyException. (raw/text source))))
  (copy-entry source numbers target true)
  (try (delete source true)
       (catch IOException failure
         (FileCalls/remove target)
         (throw failure))))

(defn move [source target options]
  (check-options options "Unsupported option: "
                 #(or (instance? LinkOption %)
                      (and (instance? StandardCopyOption %) (not= % StandardCopyOption/COPY_ATTRIBUTES))))
  (if (given? options StandardCopyOption/ATOMIC_MOVE)
    (let [errno (FileCalls/rename source target)]
      (when (== errno errors/EXDEV)
        (throw (AtomicMoveNotSupportedException. (raw/text source) (raw/text target) (FileCalls/errorText errno))))
      (check errno source target))
    (let [numbers (read-status source false)]
      (when (make-way numbers target options)
        (let [errno (FileCalls/rename source target)]
          (if (== errno errors/EXDEV) (move-between-stores source numbers target) (check errno source target)))))))
