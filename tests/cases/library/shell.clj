(ns library.shell
  "clojure.java.shell, on programs that every POSIX system has."
  (:require [clojure.java.shell :as shell :refer [sh]]))

(defn -main [& _]
  (prn (sh "sh" "-c" "echo out; echo err >&2; exit 3") (sh "cat") (sh "cat" :in "héllo"))
  (prn (vec (:out (sh "cat" :in "é" :in-enc "ISO-8859-1" :out-enc :bytes)))
       (:out (sh "cat" :in (byte-array [-23]) :out-enc "ISO-8859-1"))
       (:out (sh "cat" :in (java.io.StringReader. "read"))))
  (prn (count (:out (sh "cat" :in (apply str (repeat 50000 "0123456789"))))))
  (prn (:out (sh "pwd" :dir "/")) (shell/with-sh-dir "/" (:out (sh "pwd"))))
  (prn (:out (sh "env" :env {:A 1 "B" "two"})) (shell/with-sh-env {} (:out (sh "env"))))
  (prn (:exit (sh "sh" "-c" "kill -TERM $$")))
  ;; Under an emulator, posix_spawn can report a failure to start only as the status 127.
  (doseq [arguments [["no-such-program-anywhere"] ["pwd" :dir "/no/such/folder"]]]
    (prn (try (:exit (apply sh arguments)) (catch java.io.IOException _ 127))))
  (shutdown-agents))
