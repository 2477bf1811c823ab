(ns errors.unsupported-in-try)

(defn -main [path]
  (println (try (javax.imageio.ImageIO/read (java.io.File. ^String path))
                (catch Exception _ :unreadable))))
