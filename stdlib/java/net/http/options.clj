(ns java.net.http.options
  "The enums of HttpClient, which requests and responses need too, and checks that the builders share."
  (:require [kiln.class :refer [defenum]])
  (:import (java.time Duration)))

(defenum java.net.http.HttpClient$Version [HTTP_1_1 HTTP_2])
(defenum java.net.http.HttpClient$Redirect [NEVER ALWAYS NORMAL])

(defn refuse [& message] (throw (IllegalArgumentException. ^String (apply str message))))

(defn checked-duration [^Duration duration]
  (when (or (.isNegative duration) (.isZero duration)) (refuse "Invalid duration: " duration))
  duration)

(defn millis
  "A time-out in whole milliseconds, rounded up, and no more than a socket can wait."
  ^long [^Duration duration]
  (min Integer/MAX_VALUE
       (+ (* 1000 (min Integer/MAX_VALUE (.getSeconds duration))) (quot (+ (.getNano duration) 999999) 1000000))))
