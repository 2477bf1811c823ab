(ns properties.printing-test
  "Reading what was printed gives the same value."
  (:require [clojure.edn :as edn]
            [clojure.pprint :refer [pprint]]
            [clojure.test :refer [deftest]]
            [clojure.test.check.generators :as gen]
            [properties.check :refer [agree holds]]
            [properties.values :as values :refer [exactly]]))

(defn- survives [title generator print-value read-value with-meta?]
  (holds title
         (gen/vector generator 1 4)
         (fn [items]
           (doseq [value items :let [text (print-value value)]]
             (agree (str "reading of " text) (exactly with-meta? value) (exactly with-meta? (read-value text)))))))

(defn- printing-with [setting on?]
  (fn [value] (with-bindings {setting on?} (pr-str value))))

(deftest data
  (doseq [[reader read-value] {"read-string" read-string "clojure.edn" edn/read-string}]
    (survives (str "*print-meta*, then " reader) values/data (printing-with #'*print-meta* true) read-value true)
    (doseq [on? [true false]]
      (survives (str "*print-namespace-maps* " on? ", then " reader) values/data
                (printing-with #'*print-namespace-maps* on?) read-value false))))

(deftest pretty-printing
  (survives "pprint" (gen/scale #(quot % 4) values/data) #(with-out-str (pprint %)) read-string false))

(defrecord Parcel [contents])

(deftest print-dup-and-records
  (survives "*print-dup*" values/data (printing-with #'*print-dup* true) read-string false)
  (doseq [print-value [pr-str (printing-with #'*print-dup* true)]]
    (survives "A record" (gen/fmap ->Parcel values/data) print-value read-string false)))

(deftest numbers-as-plain-text
  (doseq [[title generator parse] [["A long" values/any-long parse-long]
                                   ["A double" values/finite-double parse-double]
                                   ["A BigInt" values/big-integer bigint]
                                   ["A BigDecimal" values/big-decimal bigdec]]]
    (survives title (gen/vector generator) (partial mapv str) (partial mapv parse) false)))
