(ns java.nio.file.slash-path
  "What the paths of all file systems with slashes have in common."
  (:require [java.nio.file.file-system]
            [java.nio.file.raw-path :as raw]
            [kiln.class :refer [defclass]])
  (:import (java.nio.file Path ProviderMismatchException)
           (java.util ArrayList Collections)))

(defclass ^:abstract SlashPath [^String bytes]
  Path
  (new [_ ^String bytes])
  ;; A path of the same file system.
  (^:abstract ^Path withRaw [this ^String other])

  (^:private ^Path derive [this ^String other]
    (cond (nil? other) nil
          (identical? other bytes) this
          :else (.withRaw this other)))
  (^:private ^boolean isKin [this other] (identical? (.getClass this) (.getClass ^Object other)))
  (^:private ^String rawOf [this other]
    (if (.isKin this other) (.-bytes ^SlashPath other) (throw (ProviderMismatchException.))))
  (^:private ^ArrayList names [_] (if (.isEmpty bytes) (doto (ArrayList.) (.add "")) (raw/names bytes)))

  (isAbsolute [_] (raw/absolute? bytes))
  (getRoot [this] (when (raw/absolute? bytes) (.withRaw this "/")))
  (getParent [this] (.derive this (raw/parent bytes)))
  (getFileName [this] (.derive this (raw/file-name bytes)))
  (getNameCount [this] (.size (.names this)))
  (getName [this index] (.subpath this index (unchecked-inc-int index)))
  (subpath [this start end]
    (let [all (.names this)]
      (when-not (and (<= 0 start) (< start end) (<= end (.size all))) (throw (IllegalArgumentException.)))
      (.withRaw this (raw/from-names false (.subList all start end)))))
  (iterator [this]
    (let [all (.names this)]
      (dotimes [i (.size all)] (.set all i (.withRaw this (.get all i))))
      (.iterator (Collections/unmodifiableList all))))

  (^boolean startsWith [this ^Path other] (and (.isKin this other) (raw/starts-with? bytes (.rawOf this other))))
  (^boolean startsWith [_ ^String other] (raw/starts-with? bytes (raw/parse other)))
  (^boolean endsWith [this ^Path other] (and (.isKin this other) (raw/ends-with? bytes (.rawOf this other))))
  (^boolean endsWith [_ ^String other] (raw/ends-with? bytes (raw/parse other)))
  (normalize [this] (.derive this (raw/normalize bytes)))
  (^Path resolve [this ^Path other] (.derive this (raw/child bytes (.rawOf this other))))
  (^Path resolve [this ^String other] (.derive this (raw/child bytes (raw/parse other))))
  (relativize [this other] (.withRaw this (raw/relativize bytes (.rawOf this other))))

  (^int compareTo [_ ^Path other] (.compareTo bytes (.-bytes ^SlashPath other)))
  (equals [this other]
    (and (some? other) (.isKin this other) (.equals bytes (.-bytes ^SlashPath other))
         (identical? (.getFileSystem this) (.getFileSystem ^Path other))))
  (hashCode [_] (.hashCode bytes))
  (toString [_] (raw/text bytes)))

(defn raw-of ^String [^SlashPath path] (.-bytes path))
