(ns ednq.main
  "The command line: options, files, output and exit codes."
  (:require [clojure.java.io :as io]
            [clojure.pprint :refer [pprint]]
            [clojure.string :as str]
            [ednq.input :as input]
            [ednq.path :as path]
            [ednq.table :as table]))

(def ^:private help
  "Usage: ednq [OPTION]... PATH [FILE]...
Prints what PATH selects from each EDN value in the FILEs. With no FILE, or for -, reads stdin.

PATH is one argument with steps written in EDN, such as ':users * :name':
  :key \"key\"   the value of a key in a map
  0 -1         an item of a vector or list; a negative index counts from the end
  *            every item, or every value of a map
The path . selects the whole value.

Options:
  -p, --pretty   indent each result (the default)
  -c, --compact  print each result on one line
  -r, --raw      as --compact, but print a string without quotes
  -t, --table    print a row for each result and a column for each key
  -h, --help     print this help

Exit status: 0 if something was selected, 1 if nothing was, 2 on an error.")

(def ^:private modes
  {"-p" :pretty, "--pretty" :pretty
   "-c" :compact, "--compact" :compact
   "-r" :raw, "--raw" :raw
   "-t" :table, "--table" :table
   "-h" :help, "--help" :help})

(defn- fail [& parts]
  (throw (ex-info (apply str parts) {})))

(defn- option? [argument]
  (boolean (re-matches #"-\D.*" argument)))

(defn- parse-mode [option]
  (or (modes option) (fail "unknown option " option "; see ednq --help")))

(defn- parse-path [text]
  (when-not text
    (fail "no path given; see ednq --help"))
  (try
    (path/parse text)
    (catch RuntimeException e
      (fail "the path '" text "' is not EDN: " (ex-message e)))))

(defn- user-file
  "`bazel run` starts a program in its runfiles, and names the user's folder in a variable."
  [file]
  (if (str/starts-with? file "/")
    (io/file file)
    (io/file (System/getenv "BUILD_WORKING_DIRECTORY") file)))

(defn- reduce-file
  "Reduces over the values in a file, one at a time, so that a long log needs little memory."
  [f result file]
  (if (= file "-")
    (reduce f result (input/values "<stdin>" *in*))
    (with-open [in (input/decoding (io/input-stream (user-file file)))]
      (reduce f result (input/values file in)))))

(defn- reduce-selected [f init steps files]
  (let [add-selected (fn [result value] (reduce f result (path/select steps value)))]
    (reduce (partial reduce-file add-selected) init (or files ["-"]))))

(defn- print-value [mode value]
  (cond
    (= mode :pretty) (pprint value)
    (and (= mode :raw) (string? value)) (println value)
    :else (prn value)))

(defn- print-selected
  "Returns the number of results."
  [mode steps files]
  (if (= mode :table)
    (let [rows (reduce-selected conj [] steps files)]
      (run! println (table/lines rows))
      (count rows))
    (reduce-selected (fn [n value] (print-value mode value) (inc n)) 0 steps files)))

(defn- query [arguments]
  (let [{options true [path & files] false} (group-by option? arguments)
        chosen (mapv parse-mode options)]
    (cond
      (some #{:help} chosen) (do (println help) 0)
      (pos? (print-selected (or (peek chosen) :pretty) (parse-path path) files)) 0
      :else 1)))

(defn- report
  "Prints an error, and returns the exit status."
  [message]
  (binding [*out* *err*]
    (println "ednq:" message))
  2)

(defn run
  "Carries out a command line, and returns the exit status."
  [arguments]
  (try
    (binding [*print-namespace-maps* false]
      (query arguments))
    (catch Exception e (report (ex-message e)))
    (catch StackOverflowError e (report (or (ex-message e) "a value is nested too deeply to print")))))

(defn -main [& arguments]
  (binding [*in* (input/decoding System/in)]
    (System/exit (run arguments))))
