(ns java.security.digest-output-stream
  (:require [kiln.class :refer [defclass]])
  (:import (java.io FilterOutputStream OutputStream)
           (java.security MessageDigest)))

(defclass java.security.DigestOutputStream
  [^OutputStream sink ^:public ^:unsynchronized-mutable ^MessageDigest digest ^:unsynchronized-mutable ^boolean off]
  :extends FilterOutputStream
  (new [_ ^OutputStream sink ^MessageDigest digest] (super/new sink))
  (^MessageDigest getMessageDigest [_] digest)
  (^void setMessageDigest [_ ^MessageDigest other] (set! digest other))
  (^void on [_ ^boolean on?] (set! off (not on?)))
  (^void write [_ ^int value]
    (.write sink value)
    (when-not off (.update digest (unchecked-byte value))))
  (^void write [_ ^bytes source ^int offset ^int length]
    (.write sink source offset length)
    (when-not off (.update digest source offset length)))
  (toString [_] (str "[Digest Output Stream] " digest)))
