(ns faults.loading-again
  "Reloading runs top-level forms again, and a thread waits for a namespace that another is loading."
  (:require [faults.loading-again.outer :as outer]))

(use 'faults.loading-again.inner :reload)

(defn on-plain-thread [f]
  (let [result (promise)]
    (.start (Thread. #(deliver result (try (f) (catch Throwable e (class e))))))
    result))

(defn -main []
  (swap! outer/fresh inc)
  (swap! outer/kept inc)
  (doseq [flags [[] [:reload] [:reload-all]]]
    (prn flags)
    (apply require 'faults.loading-again.outer flags)
    (prn @outer/fresh @outer/kept (outer/describe (outer/->Box 1)) (twice (outer/kind 1))))
  (prn @(on-plain-thread #(load "/faults/loading_again/inner")))
  (prn @(on-plain-thread #(vector (str *ns*) (resolve 'map) (read-string "::k"))))
  (let [users (mapv (fn [name] (on-plain-thread #((requiring-resolve name))))
                    '[faults.loading-again.slow/total faults.loading-again.slow-user/total
                      faults.loading-again.slow-user/total])]
    (prn (mapv deref users)))
  (prn @(requiring-resolve 'faults.loading-again.joiner/answer))
  (shutdown-agents))
