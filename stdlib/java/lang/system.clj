(ns java.lang.system
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Properties)
           (kiln.lang SystemProperties)))

(defn- live-properties []
  (let [current (SystemProperties/current)]
    (when (map? current) (SystemProperties/exchange current (doto (Properties.) (.putAll current))))
    (if (map? current) (recur) current)))

(defn- replace-properties [properties]
  (when-not (SystemProperties/exchange (SystemProperties/current) properties) (recur properties)))

(extend-class System
  (^:static ^Properties getProperties [] (live-properties))
  (^:static ^void setProperties [^Properties properties] (replace-properties properties)))
