(ns probe.main
  "One program for the tests of this folder. Its first argument says what to do."
  (:require [probe.data :as data]
            [probe.exits :as exits]
            [probe.names :as names]))

(defn -main [command & [first-argument second-argument]]
  (case command
    "exit" (exits/exit first-argument second-argument)
    "stop-in-order" (exits/stop-in-order)
    "exit-while-joined" (exits/exit-while-joined)
    "exit-with-doomed-file" (exits/exit-with-doomed-file first-argument second-argument)
    "exit-in-hook" (exits/exit-in-hook)
    "hook-in-hook" (exits/hook-in-hook)
    "survive-hangup" (exits/survive-hangup)
    "print-for-ever" (while true (println "y"))
    "write" (exits/write first-argument second-argument)
    "names" (names/check)
    "fail" (names/fail)
    "data" (data/check)
    "read" (data/read-large first-argument (parse-long second-argument))
    "load" (let [word (System/getenv "WORD")]
             (println (pr-str (load-file first-argument)) (count word) word))))
