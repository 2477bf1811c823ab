(ns java.nio.file.listing
  "Iterators that look ahead, and the DirectoryStream of names that have been read."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.nio.file DirectoryIteratorException DirectoryStream DirectoryStream$Filter)
           (java.util Iterator NoSuchElementException Objects)))

(defclass ^:final Lookahead [fetch ^:unsynchronized-mutable upcoming ^:unsynchronized-mutable ^boolean ended?]
  Iterator
  (new [_ fetch])
  (hasNext [_]
    (when (and (nil? upcoming) (not ended?))
      (set! upcoming (fetch))
      (set! ended? (nil? upcoming)))
    (not ended?))
  (next [this]
    (when-not (.hasNext this) (throw (NoSuchElementException.)))
    (let [item upcoming]
      (set! upcoming nil)
      item)))

(defn until-nil
  "An iterator of the results of `fetch`."
  ^Iterator [fetch]
  (Lookahead. fetch))

(defclass ^:final Listing [^objects names name->path ^DirectoryStream$Filter wanted ^:unsynchronized-mutable ^long index
                           ^:volatile-mutable ^boolean closed? ^:volatile-mutable ^boolean iterated?]
  DirectoryStream
  (new [_ ^objects names name->path ^DirectoryStream$Filter wanted])
  (^:private nextPath [this]
    (loop []
      (when (and (not closed?) (< index (alength names)))
        (let [path (name->path (aget names index))]
          (set! index (inc index))
          (if (try (.accept wanted path) (catch IOException failure (throw (DirectoryIteratorException. failure))))
            path
            (recur))))))
  (iterator [this]
    (when closed? (throw (IllegalStateException. "Directory stream is closed")))
    (when iterated? (throw (IllegalStateException. "Iterator already obtained")))
    (set! iterated? true)
    (until-nil #(.nextPath this)))
  (close [_] (set! closed? true)))

(defn directory-stream [names name->path wanted] (Listing. names name->path (Objects/requireNonNull wanted)))

(defn accept-all ^DirectoryStream$Filter [] (reify DirectoryStream$Filter (accept [_ _path] true)))
