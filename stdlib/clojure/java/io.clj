(ns clojure.java.io
  "Opening paths, files, streams and arrays for reading and writing."
  (:import (java.io File InputStream OutputStream Reader StringReader Writer)))

(defprotocol Coercions
  "Things that name a file or a resource."
  (^java.io.File as-file [x] "The File that x names.")
  (^java.net.URL as-url [x] "The URL that x names."))

(extend-protocol Coercions
  nil
  (as-file [_] nil)
  (as-url [_] nil)
  String
  (as-file [path] (File. path))
  (as-url [text] (kiln.lang.Urls/create nil text nil))
  File
  (as-file [file] file)
  (as-url [file] (.toURL (.toURI file)))
  java.net.URL
  (as-file [url] (kiln.lang.Locators/file url))
  (as-url [url] url)
  java.net.URI
  (as-file [uri] (kiln.lang.Locators/file uri))
  (as-url [uri] (.toURL uri)))

(defprotocol IOFactory
  "Things that can be opened. Each method takes a map of the options :append and :encoding."
  (make-reader [x options] "A BufferedReader of x.")
  (make-writer [x options] "A BufferedWriter to x.")
  (make-input-stream [x options] "A BufferedInputStream of x.")
  (make-output-stream [x options] "A BufferedOutputStream to x."))

(def default-streams-impl
  "The methods of IOFactory for built-in sources and targets, to extend other types from."
  {:make-reader
   (fn [x options]
     (let [source (if (or (nil? x) (kiln.lang.Streams/isText x)) x (make-input-stream x options))]
       (kiln.lang.Streams/reader source (:encoding options))))
   :make-writer
   (fn [x options]
     (let [target (if (or (nil? x) (kiln.lang.Streams/isText x) (instance? OutputStream x))
                    x
                    (make-output-stream x options))]
       (kiln.lang.Streams/writer target (:encoding options) false)))
   :make-input-stream
   (fn [x _] (kiln.lang.Streams/inputStream x))
   :make-output-stream
   (fn [x options] (kiln.lang.Streams/outputStream x (boolean (:append options))))})

(extend Object IOFactory default-streams-impl)
(extend nil IOFactory default-streams-impl)

;; From here on, slurp and spit see extensions too.
(alter-var-root #'clojure.core/*text-streams* (constantly {:reader make-reader :writer make-writer}))

(defn reader
  "A BufferedReader of a path, a File, a URL, a Socket, a stream or an array. The option is :encoding."
  ^java.io.Reader [source & options]
  (make-reader source (apply hash-map options)))

(defn writer
  "A BufferedWriter to a path, a File, a Socket or a stream. The options are :append and :encoding."
  ^java.io.Writer [target & options]
  (make-writer target (apply hash-map options)))

(defn input-stream
  "A BufferedInputStream of a path, a File, a URL, a Socket, an InputStream or a byte array."
  ^java.io.InputStream [source & options]
  (make-input-stream source (apply hash-map options)))

(defn output-stream
  "A BufferedOutputStream to a path, a File, a Socket or an OutputStream. The option is :append."
  ^java.io.OutputStream [target & options]
  (make-output-stream target (apply hash-map options)))

(defn- copy-text [^Reader source target encoding]
  (if (instance? Writer target)
    (.transferTo source ^Writer target)
    (let [encoder (writer target :encoding encoding)]
      (.transferTo source encoder)
      (.flush encoder))))

(defn- copy-to-stream [input output encoding]
  (cond
    (string? input) (copy-text (StringReader. input) output encoding)
    (instance? Reader input) (copy-text input output encoding)
    (instance? File input) (with-open [source (input-stream input)]
                             (copy-to-stream source output encoding))
    (or (kiln.lang.Streams/isText input) (instance? Writer output))
    (copy-text (reader input :encoding encoding) output encoding)
    (instance? InputStream input) (.transferTo ^InputStream input ^OutputStream output)
    :else (.transferTo (input-stream input) ^OutputStream output)))

(defmulti ^:private do-copy
  "Libraries add methods, for their own pairs of classes."
  (fn [input output _options] [(type input) (type output)]))

(defmethod do-copy :default [input output {:keys [encoding] :as options}]
  (cond
    (or (instance? Writer output) (instance? OutputStream output))
    (copy-to-stream input output encoding)

    (not (instance? File output))
    (throw (IllegalArgumentException. (str "Cannot copy to " (pr-str output))))

    ;; The input is opened first, so that a missing one leaves the output as it was.
    (instance? File input)
    (with-open [source (input-stream input)]
      (do-copy source output nil))

    :else
    (with-open [target (output-stream output)]
      (do-copy input target options)))
  nil)

(defn copy
  "Copies input (a File, a stream, an array, or a string of text) to output (a File or a stream).
  It closes only the files that it opens. The option is :encoding."
  [input output & options]
  (do-copy input output (when options (apply hash-map options))))

(defn- encoding ^String [options] (or (:encoding options) "UTF-8"))
(defn- buffer-size [options] (or (:buffer-size options) 1024))

(defn as-relative-path
  "The path of x, as a string. Throws if it is absolute."
  ^String [x]
  (let [^File file (as-file x)]
    (when (.isAbsolute file)
      (throw (IllegalArgumentException. (str file " is not a relative path"))))
    (.getPath file)))

(defn file
  "The File at a path, or at a relative path below a parent."
  (^java.io.File [path] (as-file path))
  (^java.io.File [parent child] (File. ^File (as-file parent) (as-relative-path child)))
  (^java.io.File [parent child & more] (reduce file parent (cons child more))))

(defn delete-file
  "Deletes a file or an empty directory and returns true. If it cannot, it returns silently when
  that is truthy, and otherwise throws."
  [path & [silently]]
  (cond
    (.delete (file path)) true
    silently silently
    :else (throw (java.io.IOException. (str "Couldn't delete " path)))))

(defn make-parents
  "Makes the directories above the file that these arguments of file name. True if it made any."
  [path & more]
  (some-> ^File (apply file path more) .getParentFile .mkdirs))

(defn resource
  "The URL of the resource with this name, or nil. A resource is a file in the `resources` of a
  rule, and `slurp`, `reader` and `input-stream` open its URL. A loader other than the
  program's own, such as a URLClassLoader, may find others."
  (^java.net.URL [name] (kiln.lang.Resources/findInContext name))
  (^java.net.URL [name ^ClassLoader loader] (if loader (.getResource loader name) (resource name))))
