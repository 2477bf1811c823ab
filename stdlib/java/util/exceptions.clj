(ns java.util.exceptions
  (:require [kiln.class :refer [defclass defexception]])
  (:import (java.io IOException)
           (java.util IllegalFormatException NoSuchElementException Objects)))

(defexception java.util.InputMismatchException NoSuchElementException [] [String])
(defexception java.util.FormatterClosedException IllegalStateException [])
(defexception java.util.TooManyListenersException Exception [] [String])
(defexception java.util.InvalidPropertiesFormatException IOException [String] [Throwable])
(defexception java.util.ServiceConfigurationError Error [String] [String Throwable])

(defclass java.util.MissingResourceException [^String class-name ^String missing-key] :extends RuntimeException
  (new [_ ^String message ^String class-name ^String missing-key] (super/new message))
  (^String getClassName [_] class-name)
  (^String getKey [_] missing-key))

(defclass java.util.IllformedLocaleException [^int index] :extends RuntimeException
  (new [_] (set! index (int -1)))
  (new [_ ^String message] (this/new message -1))
  (new [_ ^String message ^int index] (super/new (if (neg? index) message (str message " [at index " index "]"))))
  (^int getErrorIndex [_] index))

(defclass java.util.UnknownFormatFlagsException [^String flags] :extends IllegalFormatException
  (new [_ ^String flags] (super/new (str "Flags = " (Objects/requireNonNull flags))))
  (^String getFlags [_] flags))
