(ns limits.stack-traces
  "Stack traces name functions, files and lines, whatever has been inlined."
  (:require [clojure.string :as string]))

(defn own-frames
  "The frames of this namespace. The JVM has a second frame for some calls, on the same line or on
  the function's first, and numbers its anonymous functions in another way."
  [frames]
  (->> frames
       (map (fn [^StackTraceElement frame]
              [(string/replace (.getClassName frame) #"__\d+" "") (.getFileName frame) (.getLineNumber frame)]))
       (filter #(string/starts-with? (first %) "limits.stack_traces$"))
       (partition-by first)
       (mapv first)))

(defn outcome [f] (try (f) (catch Throwable e (own-frames (.getStackTrace e)))))
(defmacro show [label & body] `(prn ~label (outcome (fn [] ~@body))))

(defn decline [order]
  (throw (ex-info "Declined" {:order order})))

(defn charge [order]
  (when (:card order)
    (decline order)))

(defn check-out! [orders]
  (let [first-order (first orders)]
    (println "Charging" (count orders))
    (charge first-order)))

(defn ratio [a b]
  (str "ratio "
       (/ a b)))

(defn parse-all [texts]
  (mapv (fn [^String text]
          (Long/parseLong text))
        texts))

(defn lazily [n]
  (lazy-seq
   (cons (decline n) nil)))

(defn callers []
  (.getStackTrace (Thread/currentThread)))

(defn bottomless [n]
  (inc (bottomless (inc n))))

(defn failure []
  (try (check-out! [{:card 1}])
       (catch Exception e
         (RuntimeException. "Wrapped" e))))

(defn -main [& _]
  (show :ex-info (check-out! [{:card 1}]))
  (show :arithmetic (ratio 1 (count (filter nil? [1]))))
  (show :closure (parse-all ["1" "x"]))
  (show :lazy (first (lazily 1)))
  (show :thread (own-frames (callers)))
  ;; The check of the stack is in line, so its frame may show the function's first line.
  (prn :overflow (map pop (outcome #(bottomless 0))))
  (prn (.getMethodName ^StackTraceElement (first (callers))))
  (let [^Throwable e (failure)
        {:keys [via trace]} (Throwable->map e)
        printed (java.io.StringWriter.)]
    (prn (map (comp first :at) via) ((juxt first peek) (first trace)))
    (.printStackTrace e (java.io.PrintWriter. printed true))
    (prn (some? (re-find #"(?s)Wrapped\s+at limits.stack_traces\$failure.*Caused by.*\(stack_traces.clj:20\)" (str printed))))
    (prn (own-frames (.getStackTrace (.fillInStackTrace e))))))
