(ns csv2json.main
  (:require [clojure.java.io :as io]
            [csv2json.convert :as convert]))

(defn- fail [status message]
  (binding [*out* *err*] (println message))
  (System/exit status))

(defn -main [& args]
  (let [run (case args
              nil convert/csv->json
              (["--reverse"]) convert/json->csv
              (fail 2 "usage: csv2json [--reverse] < INPUT"))]
    (try
      (run (io/reader *in*) *out*)
      (flush)
      (catch Exception e
        (fail 1 (str "csv2json: " (ex-message e)))))))
