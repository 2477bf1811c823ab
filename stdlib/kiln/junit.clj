(ns kiln.junit
  "The results of tests as JUnit XML.

  A result has the :suite and the :name of a test, its :file and :line, the :seconds that it took,
  and its :problems. A problem has a :type, :fail or :error, a one-line :summary and its :details."
  (:require [clojure.string :as string]))

(def ^:private entities
  {\& "&amp;" \< "&lt;" \> "&gt;" \" "&quot;" \newline "&#10;" \return "&#13;" \tab "&#9;"})

(defn- escape-character
  "XML has no way to write most control characters, so they are spelled as in Clojure."
  [character]
  (or (entities character)
      (when-not (<= 0x20 (int character) 0xFFFD)
        (format "\\u%04x" (int character)))))

(defn- escape [value]
  (string/escape (str value) escape-character))

(defn- element [tag attributes content]
  (str "<" tag
       (string/join (for [[attribute value] attributes :when (some? value)]
                      (str " " (name attribute) "=\"" (escape value) "\"")))
       ">" (string/join content) "</" tag ">\n"))

(defn- problem-element [{:keys [type summary details]}]
  (element (if (= type :error) "error" "failure") {:message summary} [(escape details)]))

(defn- elapsed [results]
  (format "%.3f" (double (transduce (map :seconds) + results))))

(defn- case-element [{:keys [suite name file line problems] :as result}]
  (element "testcase"
           {:name name :classname suite :file file :line line :time (elapsed [result])}
           (map problem-element problems)))

(defn- outcome [{:keys [problems]}]
  (cond (empty? problems) :pass
        (some #(= :error (:type %)) problems) :error
        :else :fail))

(defn- totals [results]
  (let [{:keys [fail error] :or {fail 0 error 0}} (frequencies (map outcome results))]
    {:tests (count results) :failures fail :errors error :time (elapsed results)}))

(defn document
  "The XML text of these results, in which those of one suite are together."
  [results]
  (str "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
       (element "testsuites" (totals results)
                (for [suite (partition-by :suite results)]
                  (element "testsuite"
                           (into {:name (:suite (first suite))} (totals suite))
                           (map case-element suite))))))
