(ns faults.build-time-values
  "What a build works out for itself must not stand in for what the program makes."
  (:require [faults.build-time-values.digests :as digests]))

;; The JVM, which loads this file from source, has only the value of the run.
(def ^:const fresh (gensym))
(def made (str (gensym "made")))
(def ^:const copied made)

(def cells [{:cell (atom 0)}])
(reset! (:cell (cells 0)) (System/nanoTime))
(def ^:const timed @(:cell (cells 0)))

(def boxes [(atom :unset)])
(reset! (boxes 0) (.isDirectory (java.io.File. "/proc")))
(def ^:const boxed @(boxes 0))

(def hidden (let [state (atom :unset)] (fn [& values] (if values (reset! state (first values)) @state))))
(hidden (.isDirectory (java.io.File. "/proc")))
(def ^:const closed-over (hidden))

(def ^:const plain (* 6 7))

(def has-library? (try (require 'faults.no-such-library) true (catch java.io.FileNotFoundException _ false)))

(defn -main [& _]
  (prn (= fresh @#'fresh) (= copied made) (= timed @(:cell (cells 0))) boxed closed-over plain)
  (prn has-library? (digests/md5 "a") (digests/sha-256 "a") (digests/sha1 "a")))
