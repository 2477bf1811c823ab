(ns clojure.repl.frames
  "What clojure.repl and clojure.main share. A program that wants only this need not link all of clojure.repl.")

(defn demunge
  "The Clojure name for the name of a function's class."
  [fn-name]
  (clojure.lang.Compiler/demunge fn-name))

(defn root-cause
  "The innermost cause of t, which is t itself if it has none."
  [t]
  (last (take-while some? (iterate ex-cause t))))

(defn stack-element-str
  "One frame of a stack trace, with the Clojure name of its function."
  [^StackTraceElement el]
  (let [file (.getFileName el)]
    (str (if (or (nil? file) (re-find #"\.cljc?$|^NO_SOURCE_FILE$" file))
           (demunge (.getClassName el))
           (str (.getClassName el) "." (.getMethodName el)))
         " (" file ":" (.getLineNumber el) ")")))
