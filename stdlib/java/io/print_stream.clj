(ns java.io.print-stream
  "The members of PrintStream that take a file, a charset or a locale."
  (:require [java.io.print-writer :refer [charset-named]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io ByteArrayOutputStream File FileOutputStream OutputStream OutputStreamWriter PrintStream Writer)
           (java.nio.charset Charset StandardCharsets)
           (java.util Locale Objects)))

;; The built-in class writes only UTF-8. One encoder serves all the text, so that a byte-order mark comes once.
(defclass ^:final Encoding [^Charset encoding ^ByteArrayOutputStream encoded ^Writer encoder] :extends PrintStream
  (new [_ ^OutputStream out ^boolean flushes ^Charset encoding]
    (super/new out flushes)
    (set! encoded (ByteArrayOutputStream.))
    (set! encoder (OutputStreamWriter. encoded encoding)))
  (^:private ^PrintStream writeText [this ^String text]
    (locking this
      (doto encoder (.write text) .flush)
      (.writeTo encoded this)
      (.reset encoded))
    this)
  (^void print [this ^Object value]
    (.writeText this (if (instance? char/1 value) (String. ^chars value) (String/valueOf value))))
  (^void print [this ^String text] (.writeText this (or text "null")))
  (^void print [this ^chars text] (.writeText this (String. text)))
  (^void println [this] (.writeText this "\n"))
  (^PrintStream format [this ^String pattern ^objects arguments] (.writeText this (String/format pattern arguments)))
  (^PrintStream printf [this ^String pattern ^objects arguments] (.format this pattern arguments))
  (^PrintStream append [this ^char unit] (.writeText this (str unit)))
  (^PrintStream append [this ^CharSequence text] (.writeText this (str (or text "null"))))
  (^PrintStream append [this ^CharSequence text ^int from ^int to]
    (.writeText this (str (.subSequence ^CharSequence (or text "null") from to)))))

(extend-class PrintStream
  (new [^OutputStream out ^boolean flushes ^Charset charset]
    (if (= StandardCharsets/UTF_8 charset) (PrintStream. out flushes) (Encoding. out flushes charset)))
  (new [^OutputStream out ^boolean flushes ^String charset] (PrintStream. out flushes (charset-named charset)))
  (new [^File file] (PrintStream. (FileOutputStream. file)))
  (new [^File file ^Charset charset]
    (Objects/requireNonNull charset "charset")
    (PrintStream. (FileOutputStream. file) false charset))
  (new [^File file ^String charset] (PrintStream. file (charset-named charset)))
  (new [^String path] (PrintStream. (File. path)))
  (new [^String path ^Charset charset] (PrintStream. (File. path) charset))
  (new [^String path ^String charset] (PrintStream. (File. path) charset))

  (^Charset charset [this] (if (instance? Encoding this) (.-encoding ^Encoding this) StandardCharsets/UTF_8))
  (^void writeBytes [this ^bytes array] (.write this array 0 (alength array)))
  (^PrintStream format [this ^Locale locale ^String pattern ^objects arguments]
    (.format this "%s" (object-array [(String/format locale pattern arguments)])))
  (^PrintStream printf [this ^Locale locale ^String pattern ^objects arguments]
    (.format this locale pattern arguments)))
