(ns reference-client
  "Runs on the JVM, against the server on the port that it is given."
  (:require [clojure.test :refer [deftest is run-tests successful? use-fixtures]]
            [nrepl.core :as nrepl]))

(def ^:dynamic *session*)

(use-fixtures :each
  (fn [run]
    (with-open [connection (nrepl/connect :host "127.0.0.1" :port (parse-long (first *command-line-args*)))]
      (binding [*session* (nrepl/client-session (nrepl/client connection 60000))]
        (run)))))

(defn ask [request] (nrepl/combine-responses (nrepl/message *session* request)))
(defn evaluate [code] (ask {:op "eval" :code code}))

(deftest describes-itself
  (is (every? (:ops (ask {:op "describe"})) [:clone :completions :eval :interrupt :load-file :lookup :stdin])))

(deftest evaluates
  (is (= {:value ["110" "111"] :ns "user" :status #{"done"}}
         (select-keys (evaluate "(shop.till/total 100) (inc *1)") [:value :ns :status]))))

(deftest gets-output
  (is (= ["é\n" "warning\n"]
         ((juxt :out :err) (evaluate "(println \"é\") (binding [*out* *err*] (println \"warning\"))")))))

(deftest gets-errors
  (let [{:keys [status ex err]} (evaluate "(shop.till/fail)")]
    (is (= #{"eval-error" "done"} status))
    (is (= "class clojure.lang.ExceptionInfo" ex))
    (is (re-find #"No change" err))
    (is (= ["{:cents 1}"] (:value (evaluate "(ex-data *e)"))))))

(deftest completes-and-looks-up
  (is (= ["shop.till/total"] (map :candidate (:completions (ask {:op "completions" :prefix "shop.till/to"})))))
  (is (= "The tax, in percent." (-> (ask {:op "lookup" :sym "shop.prices/rate"}) :info :doc))))

(deftest interrupts-a-loop
  (doseq [[id work] {"interpreted" "(loop [] (recur))", "compiled" "(shop.till/spin)"}]
    (let [responses (nrepl/message *session* {:op "eval" :id id :code (str "(do (prn :begun) " work ")")})]
      (is (= ":begun\n" (:out (first responses))))
      (is (= #{"done"} (:status (ask {:op "interrupt" :interrupt-id id}))))
      (is (= #{"interrupted" "done"} (:status (nrepl/combine-responses responses))))
      (is (= ["3"] (:value (evaluate "(+ 1 2)")))))))

(System/exit (if (successful? (run-tests)) 0 1))
