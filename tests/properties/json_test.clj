(ns properties.json-test
  "kiln.json reads back what it wrote."
  (:require [clojure.test :refer [deftest]]
            [clojure.test.check.generators :as gen]
            [kiln.json :as json]
            [properties.check :refer [agree holds]]
            [properties.values :as values :refer [exactly]])
  (:import [java.io StringReader StringWriter]))

(def ^:private unicode-text
  "The reader rejects an escape that is half of a surrogate pair."
  (gen/fmap #(String. (.getBytes ^String % "UTF-8") "UTF-8") values/text))

(defn- documents [text real]
  (let [integer (gen/fmap #(if (<= Long/MIN_VALUE % Long/MAX_VALUE) (long %) %) values/big-integer)]
    (gen/recursive-gen #(gen/one-of [(gen/vector %) (gen/map text %)])
                       (gen/one-of [(gen/elements [nil true false]) values/any-long integer real text]))))

(defn- survives [title generator options]
  (holds title
         (gen/vector generator 1 4)
         (fn [items]
           (let [out (StringWriter.)]
             (doseq [value items :let [text (json/write-str value options)]]
               (agree (str "reading of " text) (exactly false value) (exactly false (json/read-str text options)))
               (json/write value out options)
               (.write out "\n"))
             (agree "stream" (exactly false items) (exactly false (vec (json/read-seq (StringReader. (str out)) options))))))))

(deftest round-trips
  (survives "JSON" (documents unicode-text values/finite-double) {})
  (survives "Indented JSON without escapes" (documents values/text values/finite-double)
            {:indent true :escape-unicode false :escape-slash false :escape-js-separators false})
  ;; A BigDecimal of scale 0 is written as an integer.
  (survives "JSON with :bigdec"
            (documents unicode-text (gen/such-that #(not (zero? (.scale ^BigDecimal %))) values/big-decimal 100))
            {:bigdec true}))
