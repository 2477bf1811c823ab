(ns tally
  (:require [medley.core :as medley]))

(defn tally [words]
  (medley/map-vals count (group-by identity words)))
