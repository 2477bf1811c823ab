(ns app.resources
  (:require [clojure.java.io :as io]
            [shop.prices :as prices]))

(defmacro at-build-time [name]
  (some-> (io/resource name) slurp))

(defn -main [& _]
  (prn (slurp (io/resource "texts/sign.txt")))
  (prn (with-open [reader (io/reader (io/resource "texts/sign.txt") :encoding "ISO-8859-1")]
         (count (.readLine ^java.io.BufferedReader reader))))
  (prn (= (concat (take 1280 (cycle (range 256))) (map int "??/\"\\1"))
          (with-open [input (io/input-stream (io/resource "bytes.bin"))]
            (mapv #(bit-and % 255) (.readAllBytes input)))))
  (prn (slurp (io/resource "empty.txt")))
  (prn (mapv (comp some? io/resource)
             ["resources/empty.txt" "tests/rules/resources/empty.txt" "sign.txt" "/empty.txt"]))
  (prn (= (io/resource "empty.txt") (io/resource "empty.txt")) (slurp (str (io/resource "tax.edn"))))
  (prn (prices/tax-rate) (at-build-time "tax.edn") (at-build-time "missing.edn"))
  (prn (mapv (comp some? io/resource) ["texts" "texts/" "text" "empty.txt/"]) (at-build-time "texts"))
  (let [entry (.getJarEntry (.openConnection (io/resource "texts")))]
    (prn (.getName entry) (.isDirectory entry) (slurp (str (io/resource "texts") "sign.txt")))))
