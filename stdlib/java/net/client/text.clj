(ns java.net.client.text
  "The text inside HTTP's header fields. Every program that can `slurp` a URL links this, so it does without regular
  expressions, formatters and zone rules."
  (:import (java.util Locale)))

(defn lower ^String [^String text] (.toLowerCase text Locale/ROOT))

(defn joined ^String [^String separator texts] (apply str (interpose separator texts)))

(defn pieces
  "The parts of `text` between any of the characters in `separators`. With `quoting?`, those in double quotes do not
  count."
  ([text separators] (pieces text separators false))
  ([^String text ^String separators quoting?]
   (let [only (if (== 1 (.length separators)) (long (.charAt separators 0)) -1)]
     (loop [found [], start 0, i 0, quoted? false]
       (if (== i (.length text))
         (conj found (.substring text start))
         (let [code (int (.charAt text i))]
           (cond (and (== code (int \")) quoting?) (recur found start (inc i) (not quoted?))
                 (or quoted? (if (neg? only) (neg? (.indexOf separators code)) (not (== code only))))
                 (recur found start (inc i) quoted?)
                 :else (recur (conj found (.substring text start i)) (inc i) (inc i) false))))))))

(defn words
  "The pieces of `text`, trimmed, without the empty ones."
  [text separators]
  (into [] (comp (map #(.trim ^String %)) (remove #(.isEmpty ^String %))) (pieces text separators)))

(defn name-and-value
  "Both sides of the first equals sign, trimmed. The value is nil if there is no such sign."
  [^String text]
  (let [sign (.indexOf text "=")]
    (if (neg? sign)
      [(.trim text) nil]
      [(.trim (.substring text 0 sign)) (.trim (.substring text (inc sign)))])))

(defn parameter
  "The value of a parameter such as `charset` or `realm` in a field's value, without its quotes, or nil."
  ^String [field-value wanted]
  (some (fn [piece]
          (let [[^String label ^String value] (name-and-value piece)]
            ;; In a challenge, the first parameter follows the scheme after only a space.
            (when (and value (.equalsIgnoreCase (.substring label (inc (.lastIndexOf label " "))) wanted))
              (if (and (> (.length value) 1) (.startsWith value "\"") (.endsWith value "\""))
                (.substring value 1 (dec (.length value)))
                value))))
        (pieces field-value ",;" true)))

(defn token?
  "Whether `text` may be a method or a field's name."
  [^String text]
  (loop [i 0]
    (if (< i (.length text))
      (let [code (int (.charAt text i))]
        (and (< 32 code 127) (neg? (.indexOf "\"(),/:;<=>?@[\\]{}" code)) (recur (inc i))))
      (pos? i))))

(defn field-value?
  "Whether `text` may be a field's value: Latin-1 with no control character but the tab."
  [^String text]
  (loop [i 0]
    (or (== i (.length text))
        (let [code (int (.charAt text i))]
          (and (or (== code 9) (and (<= 32 code 255) (not (== code 127)))) (recur (inc i)))))))

(defn- month-name ^String [^long month]
  (.substring "JanFebMarAprMayJunJulAugSepOctNovDec" (* 3 month) (* 3 (inc month))))

(defn- epoch-day
  "Counts in years that begin in March, so that the leap day is a year's last. January is month 0."
  ^long [^long year ^long month ^long day]
  (let [year (if (< month 2) (dec year) year)]
    (+ (* 365 year) (quot year 4) (- (quot year 100)) (quot year 400)
       (quot (+ 2 (* 153 (rem (+ month 10) 12))) 5) day -719469)))

(defn- zone-minutes
  "The offset of a zone such as GMT, +0200 or GMT-0700, or nil."
  [^String zone]
  (let [digits (if (or (.startsWith zone "GMT") (.startsWith zone "UTC")) (.substring zone 3) zone)]
    (if (.isEmpty digits)
      0
      (when-let [offset (parse-long digits)] (+ (* 60 (quot offset 100)) (rem offset 100))))))

(defn date-millis
  "The time that a date in one of HTTP's three forms, or in one of those that cookies have, stands for. Nil for any
  other text."
  [^String text]
  (let [clock (.indexOf text ":")
        [hour minute second & after] (when (> clock 2) (words (.substring text (- clock 2)) " :"))
        [_weekday one other year] (when second (words (.substring text 0 (- clock 2)) " ,-"))
        [year zone] (if year [year (first after)] after)
        [day month] (if (some-> one parse-long) [one other] [other one])
        month (when month (some #(when (.equalsIgnoreCase (month-name %) month) %) (range 12)))
        [year day hour minute second :as numbers] (mapv #(some-> % parse-long) [year day hour minute second])
        offset (if zone (zone-minutes zone) 0)]
    (when (and month offset (every? some? numbers) (<= 0 year 9999) (<= 1 day 31) (<= 0 hour 23) (<= 0 minute 59)
               (<= 0 second 59) (< -1440 offset 1440))
      (let [days (epoch-day (+ year (cond (< year 70) 2000 (< year 100) 1900 :else 0)) month day)]
        (* 1000 (+ second (* 60 (+ (- minute offset) (* 60 (+ hour (* 24 days)))))))))))

(defn date-text
  "A time as HTTP writes it."
  ^String [^long millis]
  (let [days (Math/floorDiv millis 86400000)
        seconds (quot (Math/floorMod millis 86400000) 1000)
        guess (+ 1970 (Math/floorDiv (* 400 days) 146097))
        year (some #(when (<= (epoch-day % 0 1) days) %) [(inc guess) guess (dec guess)])
        month (some #(when (<= (epoch-day year % 1) days) %) (range 11 -1 -1))
        weekday (* 3 (Math/floorMod days 7))
        padded #(str (when (< % 10) "0") %)]
    (str (.substring "ThuFriSatSunMonTueWed" weekday (+ weekday 3)) ", " (padded (- days (epoch-day year month 0))) " "
         (month-name month) " " year " " (padded (quot seconds 3600)) ":" (padded (rem (quot seconds 60) 60)) ":"
         (padded (rem seconds 60)) " GMT")))

(defn integer-property ^long [property ^long default]
  (or (some-> (System/getProperty property) parse-long) default))

(defn escape?
  "Whether two hexadecimal digits follow the index."
  [^String text ^long index]
  (and (< (+ index 2) (.length text))
       (every? #(<= 0 (.indexOf "0123456789abcdefABCDEF" (int (.charAt text (+ index (long %)))))) [1 2])))
