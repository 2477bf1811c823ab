(ns java.util.logging.handler
  "Handlers and formatters."
  (:require [java.nio.charset.charset]
            [java.util.logging.level :refer [reaches?]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io UnsupportedEncodingException)
           (java.nio.charset Charset)
           (java.text MessageFormat)
           (java.util Objects)
           (java.util.logging Filter Level LogRecord)))

(defclass java.util.logging.ErrorManager [^:unsynchronized-mutable ^boolean reported]
  (new [_])
  (def ^int GENERIC_FAILURE 0)
  (def ^int WRITE_FAILURE 1)
  (def ^int FLUSH_FAILURE 2)
  (def ^int CLOSE_FAILURE 3)
  (def ^int OPEN_FAILURE 4)
  (def ^int FORMAT_FAILURE 5)
  ;; Only the first failure is reported.
  (^void error [this ^String message ^Exception cause ^int code]
    (when (locking this (when-not reported (set! reported true)))
      (.println System/err (str "java.util.logging.ErrorManager: " code (some->> message (str ": "))))
      (some-> cause .printStackTrace))))

(defclasses
  (defclass ^:abstract java.util.logging.Formatter []
    (^:abstract ^String format [this ^LogRecord record])
    (^String getHead [_ ^Handler _] "")
    (^String getTail [_ ^Handler _] "")
    (^String formatMessage [_ ^LogRecord record]
      (let [message (.getMessage record), bundle (.getResourceBundle record)
            ^String text (if (and bundle message (.containsKey bundle message)) (.getString bundle message) message)]
        (if (and text (seq (.getParameters record)) (re-find #"\{\d" text))
          (try (MessageFormat/format text (.getParameters record)) (catch IllegalArgumentException _ text))
          text))))

  (defclass ^:abstract java.util.logging.Handler
    [^:volatile-mutable ^Level threshold ^:volatile-mutable ^Filter chooser ^:volatile-mutable ^Formatter formatter
     ^:volatile-mutable ^String encoding ^:volatile-mutable ^ErrorManager errors]
    (new [_]
      (set! threshold Level/ALL)
      (set! errors (ErrorManager.)))
    (^:abstract ^void publish [this ^LogRecord record])
    (^:abstract ^void flush [this])
    (^:abstract ^void close [this])
    (^boolean isLoggable [this ^LogRecord record]
      (and (some? record) (reaches? (.getLevel record) (.getLevel this))
           (if-let [wanted (.getFilter this)] (.isLoggable wanted record) true)))
    (^void reportError [_ ^String message ^Exception cause ^int code] (.error errors message cause code))
    (^Level getLevel [_] threshold)
    (^void setLevel [_ ^Level level] (set! threshold (Objects/requireNonNull level)))
    (^Filter getFilter [_] chooser)
    (^void setFilter [_ ^Filter given] (set! chooser given))
    (^Formatter getFormatter [_] formatter)
    (^void setFormatter [_ ^Formatter given] (set! formatter (Objects/requireNonNull given)))
    (^ErrorManager getErrorManager [_] errors)
    (^void setErrorManager [_ ^ErrorManager given] (set! errors (Objects/requireNonNull given)))
    (^String getEncoding [_] encoding)
    (^void setEncoding [_ ^String given]
      (when (and given (not (Charset/isSupported given))) (throw (UnsupportedEncodingException. given)))
      (set! encoding given))))
