(ns errors.unsupported-overload-by-hint)

(defn encode [^java.nio.charset.Charset charset text]
  (.encode charset ^java.nio.CharBuffer text))

(defn -main [& _]
  (println (encode (java.nio.charset.Charset/defaultCharset) (java.nio.CharBuffer/wrap "text"))))
