;; Only one buffer, of 20 to 60 MB, is live at a time.
(ns limits.growing-buffers)
(defn checksum [size] (let [a (byte-array size)] (aset a 0 (byte 1)) (alength a)))
(defn -main [& _]
  (doseq [mb (range 20 61)]
    (try (checksum (* mb 1000000))
         (catch OutOfMemoryError _ (println "out of memory for" mb "MB"))))
  (println "done"))
