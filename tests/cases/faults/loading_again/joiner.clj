(ns faults.loading-again.joiner
  "While it loads, it waits for a thread that asks for it.")

(defn early [] :early)

(def answer
  (let [result (promise)]
    (.start (Thread. #(deliver result ((requiring-resolve 'faults.loading-again.joiner/early)))))
    (deref result 20000 :hung)))
