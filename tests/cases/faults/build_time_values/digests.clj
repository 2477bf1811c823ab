(ns faults.build-time-values.digests
  "Has a function for each digest that a provider lists."
  (:require [clojure.string :as str])
  (:import (java.security MessageDigest Provider Security)))

(doseq [^Provider provider (Security/getProviders)
        key (enumeration-seq (.keys provider))
        :let [[_ algorithm] (re-find #"MessageDigest\.([A-Z][A-Z0-9-]+)$" key)]
        :when algorithm]
  (intern *ns* (symbol (str/lower-case algorithm))
          (fn [^String text] (first (.digest (MessageDigest/getInstance algorithm) (.getBytes text))))))
