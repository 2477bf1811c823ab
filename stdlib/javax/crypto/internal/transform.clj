(ns javax.crypto.internal.transform
  "What a Cipher asks of its algorithm."
  (:require [kiln.class :refer [defclass]])
  (:import (java.security AlgorithmParameters Key SecureRandom)
           (javax.crypto ShortBufferException)))

;; `room` is what the caller can take. If the result is larger, the call throws and changes nothing.
(defclass ^:interface Transform []
  (^:abstract ^void begin [_ ^boolean encrypts? ^Key key spec ^SecureRandom random])
  (^:abstract ^void addAssociated [_ ^bytes input ^long offset ^long length])
  (^:abstract ^bytes proceed [_ ^bytes input ^long offset ^long length ^long room])
  (^:abstract ^bytes conclude [_ ^bytes input ^long offset ^long length ^long room])
  (^:abstract ^long largestOutput [_ ^long length])
  (^:abstract ^long blockSize [_])
  (^:abstract ^bytes currentIv [_])
  (^:abstract ^AlgorithmParameters currentParameters [_]))

(defn check-room [^long size ^long room]
  (when (> size room) (throw (ShortBufferException. (str "Output buffer must be (at least) " size " bytes long")))))
