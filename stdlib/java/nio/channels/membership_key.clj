(ns java.nio.channels.membership-key
  "A channel's membership of a multicast group."
  (:require [java.net.inet-address]
            [kiln.class :refer [defclass]])
  (:import (java.net InetAddress NetworkInterface)
           (java.nio.channels MulticastChannel)))

(defclass ^:abstract java.nio.channels.MembershipKey []
  (new [_])
  (^:abstract ^MulticastChannel channel [this])
  (^:abstract ^InetAddress group [this])
  (^:abstract ^NetworkInterface networkInterface [this])
  (^:abstract ^InetAddress sourceAddress [this])
  (^:abstract ^boolean isValid [this])
  (^:abstract ^void drop [this])
  (^:abstract ^MembershipKey block [this ^InetAddress source])
  (^:abstract ^MembershipKey unblock [this ^InetAddress source]))
