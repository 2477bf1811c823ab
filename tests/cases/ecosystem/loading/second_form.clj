;; The namespace that fits this file's path is not its first.
(ns guest.zero)

(def base 10)

(ns ecosystem.loading.second-form
  (:require [guest.zero :as zero]))

(def total (inc zero/base))
