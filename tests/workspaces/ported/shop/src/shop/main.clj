(ns shop.main
  (:require [banner]
            [clojure.java.io :as io]
            [clojure.string :as str]
            [clojure.tools.cli :as cli]
            [money.core :as money])
  (:import (org.apache.commons.codec.language Soundex)))

(defn -main [& arguments]
  (let [{:keys [options]} (cli/parse-opts arguments [[nil "--name NAME"]])]
    (with-redefs [money/currency (constantly "EUR")]
      (println (banner/greet (:name options))
               (.soundex (Soundex.) (:name options))
               (money/prices {:tea #money/cents 250})
               (str/trim (slurp (io/resource "motto.txt")))))))
