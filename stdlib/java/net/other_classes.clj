(ns java.net.other-classes
  "The small classes of java.net, and those that are defined beside another."
  (:require [java.net.inet-address]
            [java.net.inet-socket-address]
            [kiln.class :refer [defenum]]))

(defenum java.net.StandardProtocolFamily [INET INET6 UNIX] java.net.ProtocolFamily)
