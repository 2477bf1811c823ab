(ns shop.main
  (:require [banner]
            [clojure.java.io :as io]
            [clojure.string :as str]
            [clojure.tools.cli :as cli]
            [money.core :as money]))

(defn -main [& arguments]
  (let [{:keys [options]} (cli/parse-opts arguments [[nil "--name NAME"]])]
    (with-redefs [money/currency (constantly "EUR")]
      (println (banner/greet (:name options))
               (money/prices {:tea #money/cents 250})
               (str/trim (slurp (io/resource "motto.txt")))))))
