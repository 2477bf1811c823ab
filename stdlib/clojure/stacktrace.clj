(ns clojure.stacktrace
  "Printing exceptions and their stack traces.")

(defn- cause-chain [tr]
  (take-while some? (iterate ex-cause tr)))

(defn root-cause
  "The innermost cause of tr, which is tr itself if it has none."
  [^Throwable tr]
  (if-let [cause (.getCause tr)] (last (cause-chain cause)) tr))

(defn print-trace-element
  "Prints one stack frame, without a newline."
  [^StackTraceElement e]
  (let [owner (.getClassName e)
        method (.getMethodName e)
        [_ home function] (when (= method "invoke")
                            (re-matches #"([\w.-]+)\$(\w+)__\d+" (str owner)))]
    (print (str (if home (str home "/" function) (str owner "." method))
                " (" (.getFileName e) ":" (.getLineNumber e) ")"))))

(defn print-throwable
  "Prints the class and message of tr, and its ex-data on a second line."
  [^Throwable tr]
  (print (str (.getName (class tr)) ":") (or (.getMessage tr) "null"))
  (when-some [data (ex-data tr)]
    (newline)
    (pr data)))

(defn print-stack-trace
  "Prints tr and its frames, or only the first n of them. It leaves out the causes."
  ([tr] (print-stack-trace tr nil))
  ([^Throwable tr n]
   (let [[top & callers] (.getStackTrace tr)]
     (print-throwable tr)
     (print "\n at ")
     (if top (print-trace-element top) (print "[empty stack trace]"))
     (newline)
     (doseq [frame (cond->> callers n (take (dec n)))]
       (print "    ")
       (print-trace-element frame)
       (newline)))))

(defn print-cause-trace
  "Like print-stack-trace, for tr and then for each of its causes."
  ([tr] (print-cause-trace tr nil))
  ([tr n]
   (print-stack-trace tr n)
   (doseq [cause (rest (cause-chain tr))]
     (print "Caused by: ")
     (print-stack-trace cause n))))

(defn e
  "Prints the first frames of the root cause of the REPL's last exception."
  []
  (print-stack-trace (root-cause *e) 8))
