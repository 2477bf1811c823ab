(ns java.util.date-parser
  "Date's own reading of a text, which guesses what each number means from its size and its neighbours."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Date Locale)))

(defn- reject [] (throw (IllegalArgumentException.)))

(defn- words
  "What each word sets. Two letters or more abbreviate the last word that they begin. A zone is in minutes west."
  []
  (concat [["am" :half 0] ["pm" :half 12]]
          (map vector ["monday" "tuesday" "wednesday" "thursday" "friday" "saturday" "sunday"])
          (map vector
               ["january" "february" "march" "april" "may" "june" "july" "august" "september" "october" "november"
                "december"]
               (repeat :month) (range))
          (map vector
               ["gmt" "ut" "utc" "est" "edt" "cst" "cdt" "mst" "mdt" "pst" "pdt"]
               (repeat :zone) [0 0 0 300 240 360 300 420 360 480 420])))

(defn- set-first
  "Gives number to the first of these fields that has none."
  [fields candidates number]
  (assoc fields (or (first (remove fields candidates)) (reject)) number))

(defn- add-word [{:keys [hour] :as fields} ^String word]
  (let [prefix (.toLowerCase word Locale/ROOT)
        [match field value] (last (filter #(.startsWith ^String (first %) prefix) (words)))]
    (when (or (not match) (< (.length word) 2)) (reject))
    (case field
      :half (if (and hour (<= 1 hour 12)) (assoc fields :hour (+ (rem hour 12) value)) (reject))
      :month (set-first fields [:month] value)
      :zone (assoc fields :zone value)
      fields)))

(defn- add-number
  "sign is the punctuation that came before it, and after is the character that follows, or nil."
  [{:keys [year month day hour minute second zone] :as fields} number sign after]
  (let [ends? (or (nil? after) (<= (int after) 32) (= \, after))]
    (cond (or (= \+ sign) (and (= \- sign) year))
          (let [minutes (if (< number 24) (* 60 number) (+ (* 60 (quot number 100)) (rem number 100)))]
            (if (contains? #{nil 0} zone) (assoc fields :zone (if (= \+ sign) (- minutes) minutes)) (reject)))

          (>= number 70) (if (or ends? (= \/ after)) (set-first fields [:year] number) (reject))
          (= \: after) (set-first fields [:hour :minute] number)
          (= \/ after) (if month
                         (set-first fields [:day] number)
                         (assoc fields :month (when (pos? number) (dec number))))
          (not (or ends? (= \- after))) (reject)
          (and hour (not minute)) (assoc fields :minute number)
          (and minute (not second)) (assoc fields :second number)
          :else (set-first fields (if (and day month) [:year] [:day]) number))))

(defn- fields-of [^String text]
  (let [at #(when (< % (.length text)) (.charAt text (int %)))
        digit? #(and % (<= (int \0) (int %) (int \9)))
        letter? #(and % (<= (int \a) (bit-or (int %) 32) (int \z)))
        end-of (fn [kind? from] (first (remove #(kind? (at %)) (iterate inc from))))]
    ;; depth counts the parentheses of a comment.
    (loop [i 0, fields {}, sign nil, depth 0]
      (let [character (at i)]
        (cond (nil? character) fields
              (= \( character) (recur (inc i) fields sign (inc depth))
              (pos? depth) (recur (inc i) fields sign (if (= \) character) (dec depth) depth))
              (or (<= (int character) 32) (= \, character)) (recur (inc i) fields sign 0)
              (#{\/ \: \+ \-} character) (recur (inc i) fields character 0)
              (digit? character) (let [end (long (end-of digit? i))]
                                   (recur end (add-number fields (Integer/parseInt (subs text i end)) sign (at end))
                                          nil 0))
              (letter? character) (let [end (long (end-of letter? i))]
                                    (recur end (add-word fields (subs text i end)) nil 0))
              :else (reject))))))

(defn- years-since-1900
  "A year of two digits is at most 80 years ago."
  [year]
  (if (< year 100)
    (let [earliest (- (.getYear (Date.)) 80)] (+ earliest (mod (- year earliest) 100)))
    (- year 1900)))

(extend-class Date
  (^:static ^long parse [^String text]
    (let [{:keys [year month day hour minute second zone] :or {hour 0, minute 0, second 0}} (fields-of (or text ""))]
      (when-not (and year month day) (reject))
      (let [year (int (years-since-1900 year))]
        (if zone
          (+ (Date/UTC year month day hour minute second) (* 60000 zone))
          (.getTime (Date. year (int month) (int day) (int hour) (int minute) (int second)))))))
  (new [^String text] (Date. (Date/parse text))))
