(ns java.time.format.decimal-style
  (:require [kiln.class :refer [extend-class]])
  (:import (java.time.format DecimalStyle)
           (java.util Collection HashSet Locale Set)))

(extend-class DecimalStyle
  (^:static ^Set getAvailableLocales []
    (HashSet. ^Collection (list Locale/ROOT Locale/ENGLISH Locale/US Locale/UK Locale/CANADA))))
