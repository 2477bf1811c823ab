(ns diagnostics.missing-refer
  (:require [clojure.string :refer [join splitt]]))
