(ns ednq.ednq-test
  (:require [clojure.string :as str]
            [clojure.test :refer [are deftest is testing]]
            [ednq.main :as main]
            [ednq.path :as path]
            [ednq.table :as table])
  (:import (java.io File StringWriter)))

(defn- ednq
  "Runs a command line with this standard input."
  [stdin & arguments]
  (binding [*out* (StringWriter.)
            *err* (StringWriter.)]
    {:status (with-in-str stdin (main/run arguments))
     :out (str *out*)
     :err (str *err*)}))

(deftest paths
  (let [data {:users [{:name "Ada" :tags '(:a :b)} {:name nil} {}] "port" 80}]
    (are [text expected] (= expected (path/select (path/parse text) data))
      "." [data]
      "\"port\"" [80]
      ":users 0 :name" ["Ada"]
      "[:users 0 :tags -1]" [:b]
      ":users * :name" ["Ada" nil]
      ":users 0 *" ["Ada" '(:a :b)]
      ":users 3" []
      ":users -4" []
      ":users :name" []
      ":users 0 :name 0" [])))

(deftest tables
  (is (= [":item  :count  :note"
          "-----  ------  -----"
          "nut       120"
          "bolt        8  a\\nb"]
         (table/lines [{:item "nut" :count 120} {:item "bolt" :count 8 :note "a\nb"}])))
  (is (= ["value" "-----" "[1]"] (table/lines [[1]])))
  (is (empty? (table/lines []))))

(deftest output-modes
  (let [stdin "{:a \"x\"} {:a {:n/b 1}}"]
    (is (= {:status 0 :out "\"x\"\n{:n/b 1}\n" :err ""} (ednq stdin "-c" ":a")))
    (is (= "x\n{:n/b 1}\n" (:out (ednq stdin ":a" "--raw")))))
  (testing "pretty printing breaks a long value"
    (is (= 40 (count (str/split-lines (:out (ednq (pr-str (range 40)) "."))))))))

(deftest input-is-kept-as-written
  (are [stdin path out] (= out (:out (ednq stdin "-c" path)))
    "#inst \"2024-03-01T09:00+02:00\"" "." "#inst \"2024-03-01T09:00+02:00\"\n"
    "#app/user {:id 7}" ":id" "7\n"
    "\uFEFF; saved on Windows\r\n[1 2]\r\n" "-1" "2\n"))

(deftest files-are-read-in-order
  (let [file (doto (File/createTempFile "ednq" ".edn") (spit "1 2"))]
    (try
      (is (= "1\n2\n3\n" (:out (ednq "3" "." (str file) "-"))))
      (finally (.delete file)))))

(deftest another-encoding-is-an-error
  (doseq [encoding ["ISO-8859-1" "UTF-16"]
          :let [file (doto (File/createTempFile "ednq" ".edn") (spit "\"Bjørn\"" :encoding encoding))]]
    (try
      (is (= {:status 2
              :out ""
              :err (str "ednq: " file " is not UTF-8. Save it as UTF-8, or convert it with iconv.\n")}
             (ednq "" "." (str file))))
      (finally (.delete file)))))

(deftest exit-status
  (is (= {:status 1 :out "" :err ""} (ednq "{}" ":missing")))
  (is (= 1 (:status (ednq "" "."))))
  (is (str/starts-with? (:out (ednq "" "--help")) "Usage:"))
  (are [stdin arguments message] (let [{:keys [status err]} (apply ednq stdin arguments)]
                                   (and (= 2 status) (str/includes? err message)))
    "" [] "no path"
    "" ["--tabel" "."] "unknown option --tabel"
    "" ["[:a"] "the path '[:a' is not EDN"
    "" ["." "absent.edn"] "absent.edn"
    (apply str (repeat 200000 "[")) ["."] "nested more than 10000 deep"
    "[1]\n[2}" ["."] "<stdin>:2:4: "))
