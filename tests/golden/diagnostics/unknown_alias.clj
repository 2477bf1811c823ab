(ns diagnostics.unknown-alias
  (:require [clojure.string :as string]))

(defn shout [text]
  (strng/upper-case text))
