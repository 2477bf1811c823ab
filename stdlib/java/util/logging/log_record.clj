(ns java.util.logging.log-record
  (:require [kiln.class :refer [defclass]])
  (:import (java.time Instant)
           (java.util Objects ResourceBundle)
           (java.util.concurrent.atomic AtomicLong)
           (java.util.logging Level)))

(defn- logging-frame? [^StackTraceElement frame]
  (.startsWith (.getClassName frame) "java.util.logging."))

(defn- caller
  "The class and the method that called a logger, further up this thread's stack."
  []
  (when-let [^StackTraceElement frame (->> (.getStackTrace (Throwable.))
                                           (drop-while #(not (.startsWith (.getClassName ^StackTraceElement %)
                                                                          "java.util.logging.logger$")))
                                           (remove logging-frame?)
                                           first)]
    [(.getClassName frame) (.getMethodName frame)]))

;; `source` is [class method]. Finding it takes a stack trace, so that waits until a formatter asks.
(defclass java.util.logging.LogRecord
  [^:unsynchronized-mutable ^Level level ^:unsynchronized-mutable ^String message
   ^:unsynchronized-mutable ^String logger-name ^:unsynchronized-mutable ^Instant instant
   ^:unsynchronized-mutable ^objects parameters ^:unsynchronized-mutable ^Throwable thrown
   ^:unsynchronized-mutable ^long number ^:unsynchronized-mutable ^long thread ^:unsynchronized-mutable source
   ^:unsynchronized-mutable ^ResourceBundle bundle ^:unsynchronized-mutable ^String bundle-name]
  java.io.Serializable
  (def ^:private ^AtomicLong made (AtomicLong.))
  (new [_ ^Level level ^String message]
    (Objects/requireNonNull level)
    (set! instant (Instant/now))
    (set! number (.getAndIncrement LogRecord/made))
    (set! thread (.threadId (Thread/currentThread))))
  (^:private knownSource [_] (or source (set! source (or (caller) [nil nil]))))
  (^String getSourceClassName [this] (first (.knownSource this)))
  (^String getSourceMethodName [this] (second (.knownSource this)))
  (^void setSourceClassName [_ ^String given] (set! source [given (second source)]))
  (^void setSourceMethodName [_ ^String given] (set! source [(first source) given]))
  (^long getMillis [_] (.toEpochMilli instant))
  (^void setMillis [_ ^long millis] (set! instant (Instant/ofEpochMilli millis)))
  (^long getLongThreadID [_] thread)
  (^LogRecord setLongThreadID [this ^long id] (set! thread id) this)
  (^int getThreadID [_] (unchecked-int thread))
  (^void setThreadID [_ ^int id] (set! thread (long id)))
  (^Level getLevel [_] level)
  (^void setLevel [_ ^Level given] (set! level (Objects/requireNonNull given)))
  (^String getMessage [_] message)
  (^void setMessage [_ ^String given] (set! message given))
  (^String getLoggerName [_] logger-name)
  (^void setLoggerName [_ ^String given] (set! logger-name given))
  (^Instant getInstant [_] instant)
  (^void setInstant [_ ^Instant given] (set! instant (Objects/requireNonNull given)))
  (^objects getParameters [_] parameters)
  (^void setParameters [_ ^objects given] (set! parameters given))
  (^Throwable getThrown [_] thrown)
  (^void setThrown [_ ^Throwable given] (set! thrown given))
  (^long getSequenceNumber [_] number)
  (^void setSequenceNumber [_ ^long given] (set! number given))
  (^ResourceBundle getResourceBundle [_] bundle)
  (^void setResourceBundle [_ ^ResourceBundle given] (set! bundle given))
  (^String getResourceBundleName [_] bundle-name)
  (^void setResourceBundleName [_ ^String given] (set! bundle-name given)))
