(ns java.security.digest-input-stream
  (:require [kiln.class :refer [defclass]])
  (:import (java.io FilterInputStream InputStream)
           (java.security MessageDigest)))

(defclass java.security.DigestInputStream
  [^InputStream source ^:public ^:unsynchronized-mutable ^MessageDigest digest ^:unsynchronized-mutable ^boolean off]
  :extends FilterInputStream
  (new [_ ^InputStream source ^MessageDigest digest] (super/new source))
  (^MessageDigest getMessageDigest [_] digest)
  (^void setMessageDigest [_ ^MessageDigest other] (set! digest other))
  (^void on [_ ^boolean on?] (set! off (not on?)))
  (^int read [_]
    (let [value (.read source)]
      (when-not (or off (neg? value)) (.update digest (unchecked-byte value)))
      value))
  (^int read [_ ^bytes target ^int offset ^int length]
    (let [n (.read source target offset length)]
      (when-not (or off (neg? n)) (.update digest target offset n))
      n))
  (toString [_] (str "[Digest Input Stream] " digest)))
