(ns java.io.print-writer
  "The members of PrintWriter that take a charset or a locale."
  (:require [java.nio.charset.charset]
            [kiln.class :refer [extend-class]])
  (:import (java.io File FileOutputStream OutputStream OutputStreamWriter PrintWriter UnsupportedEncodingException)
           (java.nio.charset Charset)
           (java.util Locale Objects)))

(defn charset-named
  "It is looked up first, so that a wrong name leaves the file as it was."
  ^Charset [^String name]
  (try (Charset/forName (Objects/requireNonNull name "charsetName"))
       (catch IllegalArgumentException _ (throw (UnsupportedEncodingException. name)))))

(extend-class PrintWriter
  (new [^OutputStream out ^boolean flushes ^Charset charset] (PrintWriter. (OutputStreamWriter. out charset) flushes))
  (new [^File file ^Charset charset]
    (Objects/requireNonNull charset "charset")
    (PrintWriter. (FileOutputStream. file) false charset))
  (new [^File file ^String charset] (PrintWriter. file (charset-named charset)))
  (new [^String path ^Charset charset] (PrintWriter. (File. path) charset))
  (new [^String path ^String charset] (PrintWriter. (File. path) charset))

  (^PrintWriter format [this ^Locale locale ^String pattern ^objects arguments]
    (.format this "%s" (object-array [(String/format locale pattern arguments)])))
  (^PrintWriter printf [this ^Locale locale ^String pattern ^objects arguments]
    (.format this locale pattern arguments)))
