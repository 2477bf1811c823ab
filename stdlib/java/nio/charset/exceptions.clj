(ns java.nio.charset.exceptions
  (:require [kiln.class :refer [defclass defexception]])
  (:import (java.io IOException)
           (java.util Objects)))

(defexception java.nio.charset.CharacterCodingException IOException [])

(defclass java.nio.charset.MalformedInputException [^int length] :extends CharacterCodingException
  (new [_ ^int length])
  (^int getInputLength [_] length)
  (^String getMessage [_] (str "Input length = " length)))

(defclass java.nio.charset.UnmappableCharacterException [^int length] :extends CharacterCodingException
  (new [_ ^int length])
  (^int getInputLength [_] length)
  (^String getMessage [_] (str "Input length = " length)))

(defclass java.nio.charset.IllegalCharsetNameException [^String label] :extends IllegalArgumentException
  (new [_ ^String label] (super/new (Objects/toString label)))
  (^String getCharsetName [_] label))

(defclass java.nio.charset.UnsupportedCharsetException [^String label] :extends IllegalArgumentException
  (new [_ ^String label] (super/new (Objects/toString label)))
  (^String getCharsetName [_] label))

(defclass java.nio.charset.CoderMalfunctionError [] :extends Error
  (new [this ^Exception cause] (super/new (some-> cause .toString)) (.initCause this cause)))
