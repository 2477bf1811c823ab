(ns shop.pricing
  (:require [clojure.java.io :as io]
            [clojure.string :as str]
            [shop.journal :as journal]))

;; Other threads must wait for the rest of this file.
(Thread/sleep 50)
(swap! journal/entries conj :pricing)
(def rate (parse-long (slurp (io/resource "rate.txt"))))

(defn ^:export add-tax
  "Adds the tax.

  A comment must survive a line that ends in \\"
  (^long [^long cents] (add-tax cents rate))
  (^long [^long cents ^long percent] (+ cents (quot (* cents percent) 100))))

(defn ^:export half ^double [^double x] (/ x 2))
(defn ^:export free? ^boolean [^long cents ^boolean member] (or member (zero? cents)))
(defn ^:export ^String shout [^String text] (when (seq text) (str/upper-case text)))
(defn ^:export delete ^int [^long class _ _] class)
(defn ^{:export "Total"} total* ^long [{:keys [prices]}] (reduce + prices))
(defn ^:export discounter [^long cents] (fn [price] (- price cents)))
(defn ^:export basket [^long size] (mapv #(str "item " %) (range size)))
(defn ^:export refuse ^void [] (throw (ex-info "No sale" {:till 3})))
(defn ^:export details [error] (ex-data error))
(defn ^:export depth ^long [^long n] (inc (depth (inc n))))

(let [sales (atom 0)]
  (defn ^:export sell! ^long [] (swap! sales inc)))
