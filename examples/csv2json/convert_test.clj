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
  (doseq [text ["\uFEFFa,b\r\n1,2\r\n" "a,b\r1,2\r" "\na,b\n  \n1,2"]]
    (is (= "{\"a\":1,\"b\":2}\n" (run csv->json text))))
  (is (= "a\n1\n" (run json->csv "\uFEFF{\"a\":1}\r\n"))))

(deftest bad-input-is-named
  (is (thrown-with-msg? Exception #"separated by commas" (run csv->json "a;b\n1;2\n")))
  (is (thrown-with-msg? Exception #"2 columns named \"a\"" (run csv->json "a,a\n1,2\n")))
  (is (thrown-with-msg? Exception #"not UTF-8" (run csv->json "a\nZo\uFFFD\n")))
  (is (thrown-with-msg? Exception #"row 2 has 1 cells" (run csv->json "a,b\n1,2\n3\n")))
  (is (thrown-with-msg? Exception #"not a JSON object" (run json->csv "[1]\n"))))
