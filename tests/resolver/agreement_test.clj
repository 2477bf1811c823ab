(ns resolver.agreement-test
  "The resolver gives what tools.deps and Leiningen's resolver gave when expected.edn was written."
  (:require [clojure.edn :as edn]
            [clojure.test :refer [deftest is use-fixtures]]
            [resolver.cases :as cases]
            [resolver.support :as support]))

(use-fixtures :each support/with-scratch)

(defn- expected []
  (edn/read-string (slurp "tests/resolver/expected.edn")))

(defn- check [all url]
  (cases/publish all)
  (cases/write-projects "projects" all [url])
  (let [answers (expected)]
    (doseq [{:keys [name] :as case} all
            :let [actual (cases/answer "projects" "home" case)]]
      (is (= (answers name) actual) (str name " " (:message (meta actual)))))))

(deftest from-a-folder
  (check (cases/generated cases/committed-graphs) (str "file://" (support/file "repository"))))

(deftest from-a-server
  (support/with-server (constantly nil) #(check (cases/generated 8) (str (:url %) "/repository"))))

(deftest order-of-versions
  (is (= (:version-order (expected)) (cases/version-answer))))
