(ns clojure.lang.edn-reader
  (:require [clojure.edn :as edn]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang IPersistentMap)
           (java.io PushbackReader)))

(defclass ^:abstract clojure.lang.EdnReader []
  (^:static read [^PushbackReader in ^IPersistentMap options] (edn/read options in))
  (^:static readString [^String text ^IPersistentMap options] (edn/read-string options text)))
