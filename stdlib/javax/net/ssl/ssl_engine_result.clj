(ns javax.net.ssl.ssl-engine-result
  (:require [kiln.class :refer [defclass defenum]]))

(defenum javax.net.ssl.SSLEngineResult$Status [BUFFER_UNDERFLOW BUFFER_OVERFLOW OK CLOSED])
(defenum javax.net.ssl.SSLEngineResult$HandshakeStatus
  [NOT_HANDSHAKING FINISHED NEED_TASK NEED_WRAP NEED_UNWRAP NEED_UNWRAP_AGAIN])

(defclass javax.net.ssl.SSLEngineResult
  [^SSLEngineResult$Status status ^SSLEngineResult$HandshakeStatus handshake ^int consumed ^int produced]
  (new [_ ^SSLEngineResult$Status status ^SSLEngineResult$HandshakeStatus handshake ^int consumed ^int produced]
    (when (or (nil? status) (nil? handshake) (neg? consumed) (neg? produced))
      (throw (IllegalArgumentException. "Invalid Parameter(s)"))))
  (^:final ^SSLEngineResult$Status getStatus [_] status)
  (^:final ^SSLEngineResult$HandshakeStatus getHandshakeStatus [_] handshake)
  (^:final ^int bytesConsumed [_] consumed)
  (^:final ^int bytesProduced [_] produced)
  (toString [_]
    (str "Status = " status " HandshakeStatus = " handshake "\nbytesConsumed = " consumed " bytesProduced = "
         produced)))
