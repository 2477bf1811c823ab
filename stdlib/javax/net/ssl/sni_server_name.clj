(ns javax.net.ssl.sni-server-name
  (:require [kiln.class :refer [defclass]])
  (:import (java.util Arrays)))

(defn checked-type ^long [^long type]
  (if (<= 0 type 255) type (throw (IllegalArgumentException. "Server name type must be from 0 to 255"))))

(defclass ^:abstract javax.net.ssl.SNIServerName [^int type ^bytes encoded]
  (new [_ ^int type ^bytes source]
    (checked-type type)
    (set! encoded (aclone source)))
  (^:final ^int getType [_] type)
  (^:final ^bytes getEncoded [_] (aclone encoded))
  (equals [this other]
    (and (identical? (class this) (class other))
         (== type (.-type ^SNIServerName other))
         (Arrays/equals encoded (.-encoded ^SNIServerName other))))
  (hashCode [_] (unchecked-int (+ (* 31 (+ 527 type)) (Arrays/hashCode encoded)))))
