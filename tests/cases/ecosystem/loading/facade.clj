(ns ecosystem.loading.facade
  "Makes its vars from those of another namespace, in loops, and with `eval`."
  (:require [ecosystem.loading.implementation :as implementation]))

(defmacro ^:private import-vars [& names]
  `(do ~@(for [qualified names
               :let [own (symbol (name qualified))]]
           `(let [original# (var ~qualified)]
              (def ~own @original#)
              (alter-meta! (var ~own) merge (dissoc (meta original#) :name))
              (when (:macro (meta original#)) (.setMacro (var ~own)))))))

(import-vars implementation/doubled implementation/unless)

(doseq [n [1 2]]
  (eval `(defn ~(symbol (str "plus-" n)) [x#] (+ x# ~n))))

(def swapped @#'implementation/infix)
(.setMacro #'swapped)

(run! (fn [[colour code]] (intern *ns* colour code)) '{red 31, green 32})

(implementation/copy-var! #'implementation/halved)
