(ns linking.constant-names.late
  "Is loaded as the program runs."
  (:import java.util.Date))

(println "loading")

(def ^:private greeting (str "Hello" ","))
(defn greet [who] (str greeting " " who))
(def zenith 1)
(def apex 2)
