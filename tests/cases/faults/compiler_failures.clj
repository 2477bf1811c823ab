(ns faults.compiler-failures
  "The exceptions of eval, macroexpand, load-string and the reader, with their phases and causes."
  (:require [clojure.edn :as edn]))

(defmacro refuses [exception] (throw (eval exception)))
(defmacro takes-one [x] x)
(def ^:private secret 1)

(defn failure [f]
  (try (f)
       (catch Throwable e
         [(class e) (select-keys (ex-data e) [:clojure.error/phase]) (some-> (ex-cause e) class)])))

(defn counting-lines [text]
  (clojure.lang.LineNumberingPushbackReader. (java.io.StringReader. text)))

(defn -main []
  (doseq [exception '[(IllegalStateException.) (Exception.) (RuntimeException.) (AssertionError.)]]
    (prn exception (failure #(macroexpand `(refuses ~exception))) (failure #(eval `[(refuses ~exception)]))))
  (prn (try (macroexpand `(refuses (Exception.))) (catch Exception e (:clojure.error/symbol (ex-data e)))))
  (doseq [form '[unknown unknown/name no.such.Thing (no.such.Thing/make) (nil) (Math/noSuch 1)
                 (.noSuch "text") (loop [] (recur) 1) (loop [] (recur 1)) (let* [a]) (if)
                 faults.compiler-failures/secret (faults.compiler-failures/takes-one)
                 [(faults.compiler-failures/takes-one)] (/ 1 0) (def broken (/ 1 0))
                 (reify Object (other [_]))]]
    (prn form (failure #(eval form))))
  (doseq [text ["(" "1 )" "(/ 1 0)" "unknown" "1x"]]
    (prn text (failure #(load-string text))))
  (doseq [text ["(" "1x" "{1 2 1 3}"]]
    (prn text
         (failure #(read-string text))
         (failure #(read (counting-lines text)))
         (failure #(edn/read (counting-lines text)))))
  (prn (try (read (counting-lines "\n\n  )")) (catch Exception e (:clojure.error/line (ex-data e))))))
