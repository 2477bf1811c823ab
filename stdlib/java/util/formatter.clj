(ns java.util.formatter
  "Formatter, which appends what String/format gives."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io BufferedWriter Closeable File FileOutputStream Flushable IOException OutputStream OutputStreamWriter
                    PrintStream)
           (java.nio.charset Charset StandardCharsets)
           (java.util FormatterClosedException Locale Objects)
           (kiln.lang Charsets Locales)))

(defn- writer-to ^Appendable [^OutputStream out ^Charset charset] (BufferedWriter. (OutputStreamWriter. out charset)))
(defn- appendable ^Appendable [^Appendable out] (or out (StringBuilder.)))

(defmacro ^:private noting-failure [& body] `(try ~@body (catch IOException e# (set! ~'failure e#))))

;; `target` is nil once it is closed.
(defclass ^:final java.util.Formatter [^:unsynchronized-mutable ^Appendable target ^Locale own-locale
                                       ^:unsynchronized-mutable ^IOException failure]
  Closeable Flushable
  (new [_ ^Appendable out ^Locale own-locale] (set! target (appendable out)))
  (new [_] (this/new (appendable nil) (Locales/forFormat)))
  (new [_ ^Locale locale] (this/new (appendable nil) locale))
  (new [_ ^Appendable out] (this/new out (Locales/forFormat)))
  (new [_ ^PrintStream out] (this/new (appendable (Objects/requireNonNull out)) (Locales/forFormat)))
  (new [_ ^OutputStream out ^Charset charset ^Locale locale] (this/new (writer-to out charset) locale))
  (new [_ ^OutputStream out ^String label ^Locale locale] (this/new out (Charsets/forEncoding label) locale))
  (new [_ ^OutputStream out ^String label] (this/new out label (Locales/forFormat)))
  (new [_ ^OutputStream out] (this/new out StandardCharsets/UTF_8 (Locales/forFormat)))
  (new [_ ^File file ^Charset charset ^Locale locale] (this/new (writer-to (FileOutputStream. file) charset) locale))
  (new [_ ^File file ^String label ^Locale locale] (this/new file (Charsets/forEncoding label) locale))
  (new [_ ^File file ^String label] (this/new file label (Locales/forFormat)))
  (new [_ ^File file] (this/new file StandardCharsets/UTF_8 (Locales/forFormat)))
  (new [_ ^String path ^Charset charset ^Locale locale] (this/new (File. path) charset locale))
  (new [_ ^String path ^String label ^Locale locale] (this/new (File. path) label locale))
  (new [_ ^String path ^String label] (this/new (File. path) label))
  (new [_ ^String path] (this/new (File. path)))

  (^Appendable out [_] (or target (throw (FormatterClosedException.))))
  (^Locale locale [this] (.out this) own-locale)
  (^IOException ioException [_] failure)
  (^Formatter format [this ^String pattern ^objects arguments] (.format this own-locale pattern arguments))
  (^Formatter format [this ^Locale locale ^String pattern ^objects arguments]
    (noting-failure (.append (.out this) (String/format locale pattern arguments)))
    this)
  (flush [this] (when (instance? Flushable (.out this)) (noting-failure (.flush ^Flushable target))))
  (close [_]
    (when (instance? Closeable target) (noting-failure (.close ^Closeable target)))
    (set! target nil))
  (toString [this] (.toString (.out this))))
