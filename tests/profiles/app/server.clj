(ns app.server
  "Works for a while, says so, and then waits for a signal if it is asked to.")

(defn total [handlers n]
  (reduce (fn [sum i] (+ sum ((nth handlers (mod i 2)) i))) 0 (range n)))

(defn once [f]
  (f 1))

(defn -main [& [mode]]
  (when (= mode "hook")
    (.addShutdownHook (Runtime/getRuntime) (Thread. #(println "Closing"))))
  (println (total (vec (sort-by str [inc dec])) 100000) (once (if mode inc dec)))
  (flush)
  (when mode
    @(promise)))
