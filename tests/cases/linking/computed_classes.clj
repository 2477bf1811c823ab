(ns linking.computed-classes
  "Finds classes by computed names, which needs no table of members or of vars.")

(defrecord Point [x y])
(definterface Shape)

(defn -main []
  (doseq [name ["java.lang.String" "java.util.Map$Entry" "java.util.concurrent.Semaphore"
                "java.util.function.Function" "java.io.IOException" "clojure.lang.IFn"
                "linking.computed_classes.Point" "linking.computed_classes.Shape" "[[J"
                "[Ljava.lang.Long;" "[Llinking.computed_classes.Point;" "[X" "[" "int" "no.Where"]]
    (prn name (try (let [found (Class/forName name)]
                     [(.getName found) (instance? found (->Point 1 2))])
                   (catch ClassNotFoundException _ :missing)))))
