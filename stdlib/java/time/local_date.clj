(ns java.time.local-date
  (:require [java.util.collection]
            [kiln.class :refer [extend-class]])
  (:import (java.time LocalDate Period)
           (java.util.stream Stream)))

(defn- dates-until
  "Each date is counted from the start, so that a short month does not move those after it."
  [^LocalDate start ^LocalDate end ^Period step]
  (let [months (.toTotalMonths step), days (.getDays step)
        forward? (or (pos? months) (pos? days))]
    (when (or (= forward? (or (neg? months) (neg? days))) (if forward? (.isBefore end start) (.isAfter end start)))
      (throw (IllegalArgumentException. (str "Steps of " step " do not lead from " start " to " end))))
    (->> (range)
         (map #(-> start (.plusMonths (* months (long %))) (.plusDays (* days (long %)))))
         (take-while #(if forward? (.isBefore ^LocalDate % end) (.isAfter ^LocalDate % end))))))

(extend-class LocalDate
  (^Stream datesUntil [start ^LocalDate end] (.datesUntil start end (Period/ofDays 1)))
  (^Stream datesUntil [start ^LocalDate end ^Period step]
    (.stream ^java.util.Collection (dates-until start end step))))
