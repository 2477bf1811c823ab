(ns javax.net.ssl.sni-matcher
  (:require [javax.net.ssl.sni-server-name :refer [checked-type]]
            [kiln.class :refer [defclass]])
  (:import (javax.net.ssl SNIServerName)))

(defclass ^:abstract javax.net.ssl.SNIMatcher [^int type]
  (new [_ ^int type] (checked-type type))
  (^:final ^int getType [_] type)
  (^:abstract ^boolean matches [_ ^SNIServerName server-name]))
