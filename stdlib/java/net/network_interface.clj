(ns java.net.network-interface
  "The methods of NetworkInterface that give streams. The class is beside InetAddress."
  (:require [java.net.inet-address]
            [java.util.stream.stream]
            [kiln.class :refer [extend-class]])
  (:import (java.net NetworkInterface)
           (java.util.stream Stream)))

(defn- stream-of ^Stream [enumeration] (Stream/of ^objects (object-array (enumeration-seq enumeration))))

(extend-class NetworkInterface
  (^:static ^Stream networkInterfaces [] (stream-of (NetworkInterface/getNetworkInterfaces)))
  (^Stream inetAddresses [link] (stream-of (.getInetAddresses link)))
  (^Stream subInterfaces [link] (stream-of (.getSubInterfaces link))))
