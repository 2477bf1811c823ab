(ns java.io.console
  "The terminal, for a program whose standard input and output are both one."
  (:require [java.io.file-input-stream]
            [java.io.file-output-stream]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedReader FileDescriptor FileInputStream FileOutputStream Flushable IOError
                    IOException InputStreamReader OutputStreamWriter PrintWriter Reader)
           (java.nio.charset Charset StandardCharsets)
           (java.util Locale)
           (kiln.lang Consoles)))

(defn- without-echo
  "Calls f while the terminal does not show what is typed. The hook is for a Ctrl-C meanwhile."
  [f]
  (let [echoed? (Consoles/setEcho false)
        restore #(Consoles/setEcho echoed?)
        hook (Thread. ^Runnable restore)]
    (try (.addShutdownHook (Runtime/getRuntime) hook)
         (f)
         (finally (restore)
                  (try (.removeShutdownHook (Runtime/getRuntime) hook)
                       (catch IllegalStateException _))))))

;; Closing the reader or the writer leaves the terminal open.
(defclass ^:final Lines [] :extends BufferedReader
  (new [_] (super/new (InputStreamReader. (FileInputStream. FileDescriptor/in))))
  (^void close [_]))

(defclass ^:final Screen [] :extends PrintWriter
  (new [_] (super/new (OutputStreamWriter. (FileOutputStream. FileDescriptor/out)) true))
  (^void close [_]))

(defclass ^:final java.io.Console [^Lines lines ^Screen screen]
  Flushable
  (^:private new [_ ^Lines lines ^Screen screen])
  (def ^:private ^Console INSTANCE (Console. (Lines.) (Screen.)))

  (^Reader reader [_] lines)
  (^PrintWriter writer [_] screen)
  (^Charset charset [_] StandardCharsets/UTF_8)
  (^boolean isTerminal [_] (Consoles/isAttached))
  (^void flush [_] (.flush screen))

  (^:private ^Console show [this ^String text]
    (doto screen (.write text) .flush)
    this)
  (^Console format [this ^String pattern ^objects arguments] (.show this (String/format pattern arguments)))
  (^Console format [this ^Locale locale ^String pattern ^objects arguments]
    (.show this (String/format locale pattern arguments)))
  (^Console printf [this ^String pattern ^objects arguments] (.format this pattern arguments))
  (^Console printf [this ^Locale locale ^String pattern ^objects arguments] (.format this locale pattern arguments))

  (^:private ^String ask [this ^String prompt]
    (locking lines
      (.show this prompt)
      (try (.readLine lines) (catch IOException failure (throw (IOError. failure))))))
  (^String readLine [this] (.ask this ""))
  (^String readLine [this ^String pattern ^objects arguments] (.ask this (String/format pattern arguments)))
  (^String readLine [this ^Locale locale ^String pattern ^objects arguments]
    (.ask this (String/format locale pattern arguments)))

  (^:private ^chars askSecretly [this ^String prompt]
    (let [^String answer (locking lines (without-echo #(.ask this prompt)))]
      (.show this "\n")
      (some-> answer .toCharArray)))
  (^chars readPassword [this] (.askSecretly this ""))
  (^chars readPassword [this ^String pattern ^objects arguments] (.askSecretly this (String/format pattern arguments)))
  (^chars readPassword [this ^Locale locale ^String pattern ^objects arguments]
    (.askSecretly this (String/format locale pattern arguments))))

(defn the-console [] (when (Consoles/isAttached) Console/INSTANCE))
