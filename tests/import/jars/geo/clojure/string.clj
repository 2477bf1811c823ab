(ns clojure.string)

(a copy in an uberjar, which the bundled one hides)
