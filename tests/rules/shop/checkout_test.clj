(ns shop.checkout-test
  (:require [clojure.java.io :as io]
            [clojure.test :refer [deftest is use-fixtures]]
            [shop.checkout :as checkout]
            [shop.prices :as prices]))

(def ^:dynamic *fixtures* [])

(use-fixtures :once (fn [run] (binding [*fixtures* (conj *fixtures* :once)] (run))))
(use-fixtures :each (fn [run] (binding [*fixtures* (conj *fixtures* :each)] (run))))

(deftest fixtures-surround-each-test
  (is (= [:once :each] *fixtures*)))

(deftest functions-and-constants-are-redefined-two-targets-down
  (with-redefs [prices/price {:tea 3 :cake 4}
                prices/currency :gbp]
    (is (= "7 gbp" (checkout/receipt [:tea :cake]))))
  (is (thrown-with-msg? clojure.lang.ExceptionInfo #"no price list" (checkout/receipt [:tea]))))

(deftest a-var-that-is-found-by-name-is-redefined
  (with-redefs-fn {(ns-resolve 'shop.prices (symbol "total")) (constantly [0 :usd])}
    #(is (= "0 usd" (checkout/receipt [:tea])))))

(deftest core-functions-are-redefined
  (with-redefs [rand-int -
                slurp (constantly "{:rate 7}")]
    (is (= -100 (prices/lucky-discount)))
    (is (= 7 (prices/tax-rate)))))

(deftest own-resources-come-before-those-of-dependencies
  (is (= 50 (prices/tax-rate))))

(deftest the-files-of-a-generated-folder-are-resources
  (is (= "Sale\n" (slurp (io/resource "leaflets/spring/sale.txt")))))

(deftest eval-is-available
  (is (= :eur (eval (read-string "shop.prices/currency")))))

(deftest data-is-in-the-runfiles
  (is (re-find #"Measure" (slurp (System/getenv "MOTTO")))))
