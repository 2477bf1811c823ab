(ns java.lang.enum-constants
  "The members of Class that enums need. They are apart, since the rest of reflection needs enums."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.math RoundingMode)
           (java.time DayOfWeek Month)
           (java.time.format TextStyle)
           (java.time.temporal ChronoField ChronoUnit)
           (java.util.concurrent TimeUnit)))

(extend-class Class
  (^boolean isEnum [this] (identical? Enum (.getSuperclass this)))
  (^objects getEnumConstants [this]
    (or (kiln.lang.Enums/definedConstants this)
        ;; The enums that are written in C++.
        (condp identical? this
          TimeUnit (TimeUnit/values)
          RoundingMode (RoundingMode/values)
          DayOfWeek (DayOfWeek/values)
          Month (Month/values)
          TextStyle (TextStyle/values)
          ChronoField (ChronoField/values)
          ChronoUnit (ChronoUnit/values)
          nil))))
