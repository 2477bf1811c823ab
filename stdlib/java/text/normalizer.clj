(ns java.text.normalizer
  (:require [kiln.class :refer [extend-class]])
  (:import (java.text Normalizer$Form)))

(extend-class Normalizer$Form
  (^:static ^Normalizer$Form/1 values []
    (into-array Normalizer$Form [Normalizer$Form/NFD Normalizer$Form/NFC Normalizer$Form/NFKD Normalizer$Form/NFKC])))
