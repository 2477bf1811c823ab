(ns com.sun.net.httpserver.internal.status
  "The fixed words of a response: its first line, its date, and the server's own refusals."
  (:require [kiln.class :refer [defclass]])
  (:import (java.time LocalDate)))

(defn- reason
  "As the JVM's server words it, which has none for most newer codes."
  [^long code]
  (case code
    100 "Continue"
    200 "OK" 201 "Created" 202 "Accepted" 203 "Non-Authoritative Information" 204 "No Content" 205 "Reset Content"
    206 "Partial Content"
    300 "Multiple Choices" 301 "Moved Permanently" 302 "Temporary Redirect" 303 "See Other" 304 "Not Modified"
    305 "Use Proxy"
    400 "Bad Request" 401 "Unauthorized" 402 "Payment Required" 403 "Forbidden" 404 "Not Found"
    405 "Method Not Allowed" 406 "Not Acceptable" 407 "Proxy Authentication Required" 408 "Request Time-Out"
    409 "Conflict" 410 "Gone" 411 "Length Required" 412 "Precondition Failed" 413 "Request Entity Too Large"
    414 "Request-URI Too Large" 415 "Unsupported Media Type"
    500 "Internal Server Error" 501 "Not Implemented" 502 "Bad Gateway" 503 "Service Unavailable"
    504 "Gateway Timeout" 505 "HTTP Version Not Supported"
    ""))

(defn line ^String [^long code]
  (if (== code 200) "HTTP/1.1 200 OK\r\n" (str "HTTP/1.1 " code " " (reason code) "\r\n")))

(def ^:const go-ahead "HTTP/1.1 100 Continue\r\nContent-Length: 0\r\n\r\n")

(defn refusal
  "A whole response. `why` must hold nothing that the client has sent."
  ^String [^long code why]
  (let [title (str code " " (if (== code 431) "Request Header Fields Too Large" (reason code)))
        page (str "<h1>" title "</h1>" why)]
    (str "HTTP/1.1 " title "\r\nContent-Length: " (count page)
         "\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n" page)))

(defn format-date ^String [^long epoch-second]
  (let [epoch-day (Math/floorDiv epoch-second 86400), time (Math/floorMod epoch-second 86400)
        day (LocalDate/ofEpochDay epoch-day)
        word (fn [names ^long index] (subs names (* 3 index) (* 3 (inc index))))
        two (fn [^long number] (str (quot number 10) (rem number 10)))]
    (str (word "ThuFriSatSunMonTueWed" (Math/floorMod epoch-day 7)) ", " (two (.getDayOfMonth day)) " "
         (word "JanFebMarAprMayJunJulAugSepOctNovDec" (dec (.getMonthValue day))) " " (.getYear day) " "
         (two (quot time 3600)) ":" (two (rem (quot time 60) 60)) ":" (two (rem time 60)) " GMT")))

(defclass ^:final Stamp [^long epoch-second ^String text]
  (def ^:private LATEST (volatile! (Stamp. -1 nil))))

(defn date ^String []
  (let [now (quot (System/currentTimeMillis) 1000), ^Stamp latest @Stamp/LATEST]
    (if (== now (.-epoch-second latest))
      (.-text latest)
      (.-text ^Stamp (vreset! Stamp/LATEST (Stamp. now (format-date now)))))))
