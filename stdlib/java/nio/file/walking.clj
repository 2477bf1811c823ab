(ns java.nio.file.walking
  "Walks of a tree of files, depth first, with no recursion."
  (:require [java.nio.file.file-system :refer [provider-of]]
            [java.nio.file.listing :as listing]
            [java.nio.file.other-classes :refer [link-options]]
            [kiln.class :refer [defclass]])
  (:import (java.io Closeable IOException UncheckedIOException)
           (java.nio.file DirectoryIteratorException DirectoryStream FileSystemLoopException FileVisitOption
                          FileVisitor FileVisitResult LinkOption Path)
           (java.nio.file.attribute BasicFileAttributes)
           (java.util ArrayList Iterator Objects)
           (java.util.function BiPredicate)))

;; A directory that the walk is in. Its entries are nil once the rest of them is to be skipped.
(defclass ^:final Level [^Path directory file-key ^DirectoryStream stream ^:unsynchronized-mutable ^Iterator entries]
  (^:private ^void skipRest [_] (set! entries nil)))

;; Each step gives :file, :enter, :leave or :failed, and leaves the details in the fields. At the end it gives nil.
(defclass ^:final Walker [^:unsynchronized-mutable ^Path start ^boolean follow? ^long max-depth ^LinkOption/1 options
                          ^ArrayList levels ^:unsynchronized-mutable ^Path path
                          ^:unsynchronized-mutable ^BasicFileAttributes attributes
                          ^:unsynchronized-mutable ^IOException failure]
  Closeable
  (new [_ ^Path start ^boolean follow? ^long max-depth]
    (when (neg? max-depth) (throw (IllegalArgumentException. "'maxDepth' is negative")))
    (set! options (link-options follow?))
    (set! levels (ArrayList.)))

  (^:private ^BasicFileAttributes describe [_]
    (let [provider (provider-of path)]
      (try (.readAttributes provider path BasicFileAttributes options)
           (catch IOException broken-link
             (if follow?
               (.readAttributes provider path BasicFileAttributes (link-options false))
               (throw broken-link))))))
  (^:private ^boolean isInside [_ key]
    (boolean (some (fn [^Level level]
                     (if key (= key (.-file-key level)) (.isSameFile (provider-of path) path (.-directory level))))
                   levels)))
  (^:private visit [this ^Path entry]
    (set! path entry)
    (try
      (set! attributes (.describe this))
      (if (and (< (.size levels) max-depth) (.isDirectory attributes))
        (let [key (.fileKey attributes)
              _ (when (and follow? (.isInside this key)) (throw (FileSystemLoopException. (str entry))))
              stream (.newDirectoryStream (provider-of entry) entry (listing/accept-all))]
          (.add levels (Level. entry key stream (.iterator stream)))
          :enter)
        :file)
      (catch IOException problem
        (set! failure problem)
        :failed)))
  (^:private leave [_]
    (let [^Level level (.removeLast levels)]
      (set! path (.-directory level))
      (.close (.-stream level))
      :leave))
  (^:private step [this]
    (set! failure nil)
    (cond start (let [entry start]
                  (set! start nil)
                  (.visit this entry))
          (.isEmpty levels) nil
          :else (let [entries (.-entries ^Level (.getLast levels))]
                  (if-let [entry (try (when (and entries (.hasNext entries)) (.next entries))
                                      (catch DirectoryIteratorException problem
                                        (set! failure (.getCause problem))
                                        nil))]
                    (.visit this entry)
                    (.leave this)))))
  (^:private ^void skipSiblings [_] (when-not (.isEmpty levels) (.skipRest ^Level (.getLast levels))))
  (close [this] (while (not (.isEmpty levels)) (.leave this))))

(defn walker ^Closeable [start options max-depth]
  (run! #(Objects/requireNonNull %) options)
  (Walker. (Objects/requireNonNull start) (boolean (some #(identical? % FileVisitOption/FOLLOW_LINKS) options))
           max-depth))

(defn visit-all [^Walker walk ^FileVisitor visitor]
  (loop []
    (when-let [event (.step walk)]
      (let [path (.-path walk)
            result (Objects/requireNonNull (case event
                                             :file (.visitFile visitor path (.-attributes walk))
                                             :enter (.preVisitDirectory visitor path (.-attributes walk))
                                             :leave (.postVisitDirectory visitor path (.-failure walk))
                                             :failed (.visitFileFailed visitor path (.-failure walk))))]
        (when-not (identical? result FileVisitResult/TERMINATE)
          (when (and (identical? event :enter) (not (identical? result FileVisitResult/CONTINUE))) (.leave walk))
          (when (and (identical? result FileVisitResult/SKIP_SIBLINGS) (not (identical? event :leave)))
            (.skipSiblings walk))
          (recur))))))

(defn paths
  "An iterator of the paths that `wanted` accepts, or of all if that is nil. It looks at the start at once."
  [^Walker walk ^BiPredicate wanted]
  (let [first-event (volatile! (.step walk))]
    (when-let [failure (.-failure walk)] (throw failure))
    (listing/until-nil
     (fn []
       (when-let [event (if-let [event @first-event] (do (vreset! first-event nil) event) (.step walk))]
         (when-let [failure (.-failure walk)] (throw (UncheckedIOException. failure)))
         (if (and (not (identical? event :leave)) (or (nil? wanted) (.test wanted (.-path walk) (.-attributes walk))))
           (.-path walk)
           (recur)))))))
