(ns ecosystem.loading.logger
  (:require [ecosystem.loading.appender :as appender]))

(defn render [message] (str "[" message "]"))

(defn log [message] (appender/append message))
