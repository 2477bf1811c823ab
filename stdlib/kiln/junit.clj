(ns kiln.junit
  "The results of tests as JUnit XML.

  A result has the :suite and the :name of a test, its :file and :line, the :seconds that it took,
  and its :problems. A problem has a :type, :fail or :error, a one-line :summary and its :details.
  A test that did not run has the reason as :skipped."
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

(defn- case-element [{:keys [suite name file line problems skipped] :as result}]
  (element "testcase"
           {:name name :classname suite :file file :line line :time (elapsed [result])}
           (if skipped
             [(element "skipped" {:message skipped} nil)]
             (map problem-element problems))))

(defn- outcome [{:keys [problems skipped]}]
  (cond skipped :skip
        (empty? problems) :pass
        (some #(= :error (:type %)) problems) :error
        :else :fail))

(defn- totals [results]
  (let [{:keys [fail error skip] :or {fail 0 error 0 skip 0}} (frequencies (map outcome results))]
    {:tests (count results) :failures fail :errors error :skipped skip :time (elapsed results)}))

(defn- suite-element [name results content]
  (element "testsuite" (into {:name name} (totals results)) content))

(defn- document-of [results suites]
  (str "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
       (element "testsuites" (totals results) suites)))

(defn document
  "The XML text of these results, in which those of one suite are together."
  [results]
  (document-of results
               (for [suite (partition-by :suite results)]
                 (suite-element (:suite (first suite)) suite (map case-element suite)))))

(defn empty-document
  "The XML text of one suite that has no results, but a note that says why."
  [suite note]
  (document-of [] [(suite-element suite [] [(element "system-out" nil [(escape note)])])]))
