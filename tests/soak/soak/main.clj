(ns soak.main
  "Has several threads do chores for some minutes, and fails unless memory and open files hold level."
  (:require [clojure.java.io :as io]
            [clojure.string :as str]
            [soak.chores :as chores]))

(def thread-count 4)
(def sample-count 30)
(def megabyte (* 1024.0 1024.0))

;; The first third of a run warms up. The median of the last third may exceed that of the middle one
;; by a tenth, and by this much besides.
(def allowances {:resident 2.0 :in-use 2.0 :files 50})

(defn resident-megabytes []
  (/ (parse-long (second (re-find #"VmRSS:\s*(\d+)" (slurp "/proc/self/status")))) 1024.0))

(defn sample []
  (let [resident (resident-megabytes)
        runtime (Runtime/getRuntime)]
    (System/gc)
    {:resident resident
     :heap (/ (.totalMemory runtime) megabyte)
     :in-use (/ (- (.totalMemory runtime) (.freeMemory runtime)) megabyte)
     :files (count (.list (io/file "/proc/self/fd")))}))

(defn median [numbers] (nth (sort numbers) (quot (count numbers) 2)))

(defn level?
  "Reports on one measure, and tells whether it held level."
  [samples [measure allowance]]
  (let [[_ middle end] (map median (partition (quot sample-count 3) (map measure samples)))
        level (<= end (+ (* 1.1 middle) allowance))]
    (printf "%-8s %8.1f in the middle third, %8.1f in the last: %s%n"
            (name measure) (double middle) (double end) (if level "level" "GROWS"))
    level))

(defn work
  "Does rounds of chores until `stop` is delivered."
  [selected rounds stop]
  (while (not (realized? stop))
    (let [n (swap! rounds inc)]
      (doseq [[label chore] selected]
        (when-not (chore n)
          (throw (ex-info "A chore gave a wrong result" {:chore label :round n})))))))

(defn keep-sending
  "The action of an agent that sends to itself for the whole run."
  [sends stop]
  (when-not (realized? stop)
    (Thread/sleep 1)
    (send-off *agent* keep-sending stop))
  (inc sends))

(defn soak [minutes selected]
  (let [rounds (atom 0)
        stop (promise)
        workers (vec (repeatedly thread-count #(future (work selected rounds stop))))
        pause (long (/ (* minutes 60000) sample-count))]
    (send-off (agent 0) keep-sending stop)
    (println "seconds   rounds  resident MB  heap MB  in use MB  files")
    (let [samples (mapv (fn [index]
                          (Thread/sleep pause)
                          (run! deref (filter realized? workers)) ; throws what ended one
                          (let [{:keys [resident heap in-use files] :as taken} (sample)]
                            (printf "%7d %8d %12.1f %8.1f %10.1f %6d%n"
                                    (quot (* (inc index) pause) 1000) @rounds resident heap in-use files)
                            (flush)
                            taken))
                        (range sample-count))]
      (deliver stop true)
      (run! deref workers)
      (every? true? (mapv #(level? samples %) allowances)))))

(defn -main [& [minutes & labels]]
  (let [minutes (some-> minutes parse-double)]
    (when-not (and minutes (pos? minutes) (every? chores/all labels))
      (binding [*out* *err*]
        (println "Usage: soak MINUTES [CHORE...]\nChores:" (str/join " " (sort (keys chores/all)))))
      (System/exit 2))
    (let [level (soak minutes (if labels (select-keys chores/all labels) chores/all))]
      (flush)
      (System/exit (if level 0 1)))))
