(ns faults.failure-reports
  "Failures that must be thrown or reported, and not lost."
  (:require [clojure.string :as string])
  (:import [java.io BufferedOutputStream BufferedWriter ByteArrayOutputStream OutputStreamWriter
            PrintWriter StringWriter]
           [java.nio.charset Charset]
           [java.util Collections]))

(defmacro outcome [form]
  `(try ~form (catch Throwable e# (.getSimpleName (class e#)))))

(deftype Endless []
  clojure.lang.ILookup
  (valAt [this _] (:k this))
  (valAt [this _ fallback] (:k this fallback)))

(defn headlines [^Throwable failure]
  (let [text (StringWriter.)]
    (.printStackTrace failure (PrintWriter. text true))
    (remove #(re-find #"^\s+(at|\.\.\.) " %) (string/split-lines (str text)))))

(defn flush-closed [stream]
  (.close ^java.io.Closeable stream)
  (outcome (.flush ^java.io.Flushable stream)))

(defn -main [& _]
  (prn (outcome (:k (Endless.))) (outcome (:k (Endless.) 1)))
  (let [inner (doto (Error. "inner" (Exception. "its cause")) (.addSuppressed (Error. "innermost")))]
    (run! prn (headlines (doto (Exception. "outer" (Exception. "cause"))
                           (.addSuppressed inner)
                           (.addSuppressed (Error. "second"))))))
  (prn (map flush-closed [(BufferedWriter. (StringWriter.))
                          (OutputStreamWriter. (ByteArrayOutputStream.))
                          (StringWriter.)
                          (PrintWriter. (StringWriter.))
                          (BufferedOutputStream. (ByteArrayOutputStream.))]))
  (prn (map #(outcome (str (Charset/forName %))) ["ISO_8859-1" "8859_1" "ANSI_X3.4-1968" "UnicodeLittleUnmarked"]))
  (prn (= (Collections/reverseOrder) (Collections/reverseOrder) (Collections/reverseOrder nil))
       (sort (Collections/reverseOrder) [1 3 2])))
