(ns java.lang.system
  (:require [java.io.console :refer [the-console]]
            [kiln.class :refer [extend-class]])
  (:import (java.io Console)
           (java.util Properties)
           (kiln.lang SystemProperties)))

(defn- live-properties []
  (let [current (SystemProperties/current)]
    (when (map? current) (SystemProperties/exchange current (doto (Properties.) (.putAll current))))
    (if (map? current) (recur) current)))

(defn- replace-properties [properties]
  (when-not (SystemProperties/exchange (SystemProperties/current) properties) (recur properties)))

(extend-class System
  (^:static ^Console console [] (the-console))
  ;; Since Java 24 there is never one.
  (^:static ^java.lang.SecurityManager getSecurityManager [] nil)
  (^:static ^String mapLibraryName [^String name] (.concat "lib" (.concat name ".so")))
  (^:static ^Properties getProperties [] (live-properties))
  (^:static ^void setProperties [^Properties properties] (replace-properties properties)))
