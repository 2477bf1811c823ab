(ns java.net.authenticator
  (:require [kiln.class :refer [defclass defenum]])
  (:import (java.net InetAddress PasswordAuthentication URL)))

(defenum java.net.Authenticator$RequestorType [PROXY SERVER])

;; `asked` describes the request at hand, which a subclass reads through the getters. The monitor guards it.
(defclass ^:abstract java.net.Authenticator [^:unsynchronized-mutable asked]
  (def ^:private DEFAULT (atom nil))
  (new [_])
  (^:static ^Authenticator getDefault [] @Authenticator/DEFAULT)
  (^:static ^void setDefault [^Authenticator authenticator] (reset! Authenticator/DEFAULT authenticator))

  (^:static ^PasswordAuthentication requestPasswordAuthentication
   [^InetAddress site ^int port ^String protocol ^String prompt ^String scheme]
   (Authenticator/requestPasswordAuthentication nil site port protocol prompt scheme))
  (^:static ^PasswordAuthentication requestPasswordAuthentication
   [^String host ^InetAddress site ^int port ^String protocol ^String prompt ^String scheme]
   (Authenticator/requestPasswordAuthentication host site port protocol prompt scheme nil
                                                Authenticator$RequestorType/SERVER))
  (^:static ^PasswordAuthentication requestPasswordAuthentication
   [^String host ^InetAddress site ^int port ^String protocol ^String prompt ^String scheme ^URL url
    ^Authenticator$RequestorType requestor]
   (Authenticator/requestPasswordAuthentication nil host site port protocol prompt scheme url requestor))
  (^:static ^PasswordAuthentication requestPasswordAuthentication
   [^Authenticator authenticator ^String host ^InetAddress site ^int port ^String protocol ^String prompt
    ^String scheme ^URL url ^Authenticator$RequestorType requestor]
   (when-let [^Authenticator chosen (or authenticator (Authenticator/getDefault))]
     (.requestPasswordAuthenticationInstance chosen host site port protocol prompt scheme url requestor)))
  (^PasswordAuthentication requestPasswordAuthenticationInstance
   [this ^String host ^InetAddress site ^int port ^String protocol ^String prompt ^String scheme ^URL url
    ^Authenticator$RequestorType requestor]
   (locking this
     (set! asked {:host host :site site :port port :protocol protocol :prompt prompt :scheme scheme :url url
                  :requestor requestor})
     (.getPasswordAuthentication this)))

  (^PasswordAuthentication getPasswordAuthentication [_] nil)
  (^:final ^String getRequestingHost [_] (:host asked))
  (^:final ^InetAddress getRequestingSite [_] (:site asked))
  (^:final ^int getRequestingPort [_] (:port asked 0))
  (^:final ^String getRequestingProtocol [_] (:protocol asked))
  (^:final ^String getRequestingPrompt [_] (:prompt asked))
  (^:final ^String getRequestingScheme [_] (:scheme asked))
  (^URL getRequestingURL [_] (:url asked))
  (^Authenticator$RequestorType getRequestorType [_] (:requestor asked)))
