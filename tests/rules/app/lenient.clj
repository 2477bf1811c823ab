(ns app.lenient)

(defn square [x]
  (* x x))

(defn wrong-arity []
  (square 1 2))

(defn -main [& _]
  (println (square 3))
  (try
    (wrong-arity)
    (catch clojure.lang.ArityException _
      (println "thrown when reached"))))
