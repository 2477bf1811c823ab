(ns gzip.main
  "Compresses standard input to standard output, or with -d decompresses it."
  (:require [gzip.zlib :as zlib]))

(defn- fail [message]
  (binding [*out* *err*] (println message))
  (System/exit 1))

(defn -main [& args]
  (try
    (case args
      nil (zlib/compress System/in System/out 6)
      ["-d"] (zlib/decompress System/in System/out)
      (fail "Usage: gzip [-d] < INPUT > OUTPUT"))
    (catch clojure.lang.ExceptionInfo e
      (fail (ex-message e)))))
