(ns java.io.exceptions
  "The exceptions of java.io that the runtime does not throw itself."
  (:require [kiln.class :refer [defclass defexception]])
  (:import (java.io IOException)))

(defexception java.io.CharConversionException IOException [] [String])
(defexception java.io.IOError Error [Throwable])
(defexception java.io.SyncFailedException IOException [String])

(defclass java.io.InterruptedIOException [^:public ^:unsynchronized-mutable ^int bytesTransferred] :extends IOException
  (new [_])
  (new [_ ^String message] (super/new message)))

(defexception ^:abstract java.io.ObjectStreamException IOException [] [String] [Throwable] [String Throwable])
(defexception java.io.InvalidObjectException ObjectStreamException [String] [String Throwable])
(defexception java.io.NotSerializableException ObjectStreamException [] [String])
(defexception java.io.StreamCorruptedException ObjectStreamException [] [String])
