(ns csv2json.convert-test
  (:require [clojure.java.io :as io]
            [clojure.test :refer [deftest is]]
            [csv2json.convert :refer [csv->json json->csv]]))

(defn- run [convert text]
  (with-out-str (convert (io/reader (char-array text)) *out*)))

(deftest rows-become-objects
  (is (= "{\"name\":\"Lovelace, Ada\",\"fee\":12.50,\"zip\":\"01234\",\"note\":null}\n"
         (run csv->json "name,fee,zip,note\n\"Lovelace, Ada\",12.50,01234,\n\n"))))

(deftest objects-become-rows
  (is (= "fee,name,tags\n12.50,Zoë,\n,,\"[1,2]\"\n"
         (run json->csv "{\"name\":\"Zoë\",\"fee\":12.50}\n{\"tags\":[1,2]}\n"))))

(deftest empty-input-gives-empty-output
  (is (= "" (run csv->json "") (run json->csv ""))))

(deftest files-as-spreadsheets-save-them
  (doseq [text ["\uFEFFa,b\r\n1,2\r\n" "a,b\r1,2\r" "\na,b\n  \n1,2" "a;b\n1;2\n" "a\tb\n1\t2\n"]]
    (is (= "{\"a\":1,\"b\":2}\n" (run csv->json text))))
  (is (= "a\n1\n" (run json->csv "\uFEFF{\"a\":1}\r\n"))))

(deftest files-as-people-type-them
  (doseq [text ["a, b\n1, \"x, y\"\n" " a\t,b \n1 ,\"x, y\" " "a,b,\n1,\"x, y\",,\n,,\n"]]
    (is (= "{\"a\":1,\"b\":\"x, y\"}\n" (run csv->json text))))
  (is (= "{\"a\":\" x\\\" \",\"b\":\"a 5\\\" nail\"}\n"
         (run csv->json "a,b\n\" x\"\" \", a 5\" nail \n")))
  (is (= "a\n\" x\"\n" (run json->csv "{\"a\":\" x\"}\n"))))

(deftest exponents-are-numbers
  (is (= "{\"a\":1.2E+3,\"b\":0.05,\"c\":\"12E3\"}\n" (run csv->json "a,b,c\n1.2E+03,5e-2,12E3\n"))))

(deftest an-ambiguous-number-stays-text-with-one-note
  (binding [*err* (java.io.StringWriter.)]
    (is (= "{\"a\":\"1,200\",\"b\":\"007\"}\n{\"a\":\"(5)\",\"b\":\"31.01.2024\"}\n"
           (run csv->json "a;b\n1,200;007\n(5);31.01.2024\n")))
    (is (= "csv2json: row 1 has \"1,200\" under \"a\", which stays text. Write a number as -1234.5.\n"
           (str *err*)))))

(deftest bad-input-is-named
  (is (thrown-with-msg? Exception #"2 columns named \"a\"" (run csv->json "a,a\n1,2\n")))
  (is (thrown-with-msg? Exception #"not UTF-8" (run csv->json "a\nZo\uFFFD\n")))
  (is (thrown-with-msg? Exception #"row 2 has 1 cells" (run csv->json "a,b\n1,2\n3\n")))
  (is (thrown-with-msg? Exception #"not a JSON object" (run json->csv "[1]\n"))))
