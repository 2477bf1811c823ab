(ns clojure.main
  "The loop of a REPL, its reports of errors, and the command line that runs it or a script."
  (:refer-clojure :exclude [with-bindings])
  (:require [clojure.repl.frames :as frames]
            [clojure.string :as string])
  (:import (clojure.lang LineNumberingPushbackReader RT)))

(def repl-requires
  "The libraries that a REPL refers into its first namespace."
  '[[clojure.repl :refer (source apropos dir pst doc find-doc)]
    [clojure.pprint :refer (pp pprint)]])

;;; Errors

(defn demunge "As in clojure.repl." [fn-name] (frames/demunge fn-name))
(defn root-cause "As in clojure.repl." [t] (frames/root-cause t))
(defn stack-element-str "As in clojure.repl." [el] (frames/stack-element-str el))

(defn- compiler-report
  "What a CompilerException says. Its message begins with the place."
  [{:keys [type message data]}]
  (when-let [[_ cause] (and (= type 'clojure.lang.Compiler$CompilerException)
                            (not= :execution (:clojure.error/phase data))
                            (re-matches #"(?s).*?:\d+:\d+: (.*)" (str message)))]
    (assoc data :clojure.error/cause cause)))

(defn- phase-report [{:keys [data]}]
  (when (:clojure.error/phase data) (dissoc data :clojure.error/symbol)))

(defn- frame-report
  "The place of a frame, unless it is in the standard library."
  [[owner _ file line]]
  (when-not (re-find #"^(clojure|kiln)\." (str owner))
    #:clojure.error{:symbol (symbol (string/replace (demunge (str owner)) #"(/[^/]+?)(--\d+)?(/.*)?$" "$1"))
                    :source file
                    :line line}))

(defn- with-path
  "A mistake in the text of a file has the file's name as its source, and its path from the working folder."
  [{:clojure.error/keys [phase source] :as report}]
  (if (and (string? source) (not= source "NO_SOURCE_PATH"))
    (let [folder (str (System/getProperty "user.dir") "/")]
      (cond-> (assoc report :clojure.error/source (re-find #"[^/]*$" source))
        (not= phase :execution)
        (assoc :clojure.error/path (cond-> source (string/starts-with? source folder) (subs (count folder))))))
    report))

(defn ex-triage
  "What matters in the result of Throwable->map, under :clojure.error/phase, class, cause, symbol,
  source, path, line and column."
  [{:keys [via trace cause]}]
  (let [{:clojure.error/keys [phase] :as marked} (some (some-fn compiler-report phase-report) (reverse via))]
    (into {}
          (remove #(contains? #{nil "NO_SOURCE_FILE" "NO_SOURCE_PATH"} (val %)))
          (merge #:clojure.error{:phase :execution :class (:type (last via)) :cause cause}
                 (with-path marked)
                 (when (contains? #{nil :execution :print-eval-result} phase)
                   (some frame-report trace))))))

(defn ex-str
  "A report of two or more lines, from the result of ex-triage."
  [{:clojure.error/keys [phase class cause symbol source path line column]}]
  (let [place (str (or path source "REPL") ":" (or line 1))
        syntax-error #(str "Syntax error " % " at (" place ":" (or column 1) ").")
        kind (re-find #"[^.]*$" (str class))
        failure #(str % (when-not (#{"" "Exception" "RuntimeException"} kind) (str " (" kind ")"))
                      " at " (some-> symbol (str " ")) "(" place ").")]
    (str (case phase
           :read-source (syntax-error "reading source")
           (:macro-syntax-check :macroexpansion) (syntax-error "macroexpanding")
           (:compile-syntax-check :compilation) (syntax-error "compiling")
           :print-eval-result (failure "Error printing return value")
           (failure "Execution error"))
         "\n"
         (some-> cause (str "\n")))))

(defn err->msg
  "The report of an exception."
  [e]
  (-> e Throwable->map ex-triage ex-str))

(defn repl-caught
  "Prints the report of an exception to *err*."
  [e]
  (binding [*out* *err*]
    (print (err->msg e))
    (flush)))

(defn repl-exception "As root-cause." [throwable] (root-cause throwable))

(def ^:private ^:dynamic *print-report*
  "Prints a full report. A clj_repl has it pretty-printed, which would make any other program much larger."
  prn)

(defn report-error
  "Prints the report of an exception to *err*. The :target \"file\", which is the default, also writes all
  that is known of it to a temporary file, \"stderr\" prints that too, and \"none\" leaves it out."
  [^Throwable t & {:keys [target] :or {target "file"}}]
  (let [trace (Throwable->map t)
        triage (ex-triage trace)
        message (ex-str triage)
        whole (binding [*print-namespace-maps* false, *print-length* nil, *print-level* nil]
                (with-out-str (*print-report* #:clojure.main{:message message :triage triage :trace trace})))
        file (when (= target "file")
               (try (doto (java.io.File/createTempFile "clojure-" ".edn") (spit whole))
                    (catch java.io.IOException _ nil)))]
    (binding [*out* *err*]
      (cond file (println (str message "\nFull report at:\n" file))
            (= target "none") (println message)
            :else (println (str whole "\n" message))))))

(defn- read-error
  "The exception e, marked as having happened at the place that the reader has reached."
  [reader e]
  (ex-info (ex-message e)
           (cond-> #:clojure.error{:phase :read-source :source *file*}
             (instance? LineNumberingPushbackReader reader)
             (assoc :clojure.error/line (.getLineNumber reader)
                    :clojure.error/column (.getColumnNumber reader)))
           e))

;;; Reading

(defn skip-if-eol
  "Takes the next character of s if it ends a line. Returns :line-start if so, and otherwise
  :stream-end or :body."
  [^java.io.PushbackReader s]
  (let [unit (.read s)]
    (cond (neg? unit) :stream-end
          (= (char unit) \newline) :line-start
          :else (do (.unread s unit) :body))))

(defn skip-whitespace
  "Skips blanks and a comment, as far as the end of the line. Returns what skip-if-eol does."
  [^LineNumberingPushbackReader s]
  (let [place (skip-if-eol s)]
    (if (= place :body)
      (let [unit (.read s)]
        (cond (= (char unit) \;) (do (.readLine s) :line-start)
              (or (= (char unit) \,) (Character/isWhitespace (char unit))) (recur s)
              :else (do (.unread s unit) :body)))
      place)))

(defn renumbering-read
  "Reads a form from a LineNumberingPushbackReader as if it began on this line, unless it names another."
  [opts ^LineNumberingPushbackReader reader line-number]
  (let [line-before (.getLineNumber reader)
        [form text] (read+string opts reader)
        {:keys [line clojure.core/eval-file]} (meta form)
        first-line (if (and line (or eval-file (not= line line-before))) line line-number)]
    (read opts (doto (LineNumberingPushbackReader. (java.io.StringReader. text)) (.setLineNumber first-line)))))

(defmacro with-read-known
  "Evaluates body with *read-eval* true if it is :unknown."
  [& body]
  `(binding [*read-eval* (if (= :unknown *read-eval*) true *read-eval*)] ~@body))

(defn- open-resource [name]
  (.getResourceAsStream (RT/baseLoader) name))

(defn load-script
  "Evaluates the forms in a file, or in a resource if the path begins with @ or @/."
  [^String path]
  ;; Through the vars, since a clj_repl gives them a class path.
  (if (string/starts-with? path "@")
    (let [name (string/replace path #"^@/?" "")]
      (with-open [^java.io.InputStream in
                  (or (#'open-resource name)
                      (throw (java.io.FileNotFoundException. (str "No resource is named " name))))]
        (binding [*file* name] (load-reader (java.io.InputStreamReader. in "UTF-8")))))
    (#'load-file path)))

(defn repl-read
  "The next form of *in*, whose lines it counts from 1. If the line or the input ends before a form
  begins, request-prompt or request-exit."
  [request-prompt request-exit]
  (case (skip-whitespace *in*)
    :line-start request-prompt
    :stream-end request-exit
    :body (let [_ (.setLineNumber ^LineNumberingPushbackReader *in* 1)
                form (read {:read-cond :allow :eof request-exit} *in*)]
            (skip-if-eol *in*)
            form)))

;;; The loop

(defn repl-prompt
  "Prints the name of the current namespace, as a prompt."
  []
  (print (str *ns* "=> ")))

(defn- line-is-over? []
  (or (not (instance? LineNumberingPushbackReader *in*))
      (.atLineStart ^LineNumberingPushbackReader *in*)
      (not= :body (skip-if-eol *in*))))

(defn- repl-bindings
  "A map from each var that code at a REPL may set! to its first value."
  []
  (into {#'*1 nil, #'*2 nil, #'*3 nil, #'*e nil, #'*print-namespace-maps* true
         #'*file* (or *file* "NO_SOURCE_PATH")}
        (map (juxt identity deref))
        [#'*ns* #'*assert* #'*command-line-args* #'*compile-path* #'*data-readers*
         #'*default-data-reader-fn* #'*math-context* #'*print-length* #'*print-level* #'*print-meta*
         #'*repl* #'*unchecked-math* #'*warn-on-reflection*]))

(defmacro with-bindings
  "Evaluates body with bindings of the vars that code at a REPL may set!."
  [& body]
  `(with-bindings* (#'repl-bindings) (fn [] ~@body)))

(defn- remember-result [value]
  (set! *3 *2)
  (set! *2 *1)
  (set! *1 value))

(defn- print-error [e]
  (ex-info (ex-message e) {:clojure.error/phase :print-eval-result} e))

(defn repl
  "Reads, evaluates and prints until the input ends. Each option replaces a step with a function:
  :init, :need-prompt, :prompt and :flush take nothing, :read is like repl-read, :eval takes a form,
  :print a value and :caught an exception."
  [& {:keys [init need-prompt prompt flush read eval print caught]
      :or {init #(), need-prompt line-is-over?, prompt repl-prompt, flush flush
           read repl-read, eval eval, print prn, caught repl-caught}}]
  (let [request-prompt (new Object)
        request-exit (new Object)
        guarded (fn [step] (try (step) (catch Throwable e (set! *e e) (caught e) nil)))
        turn (fn []
               (let [form (try (read request-prompt request-exit)
                               (catch java.io.IOException e (caught e) request-exit)
                               (catch Throwable e (throw (read-error *in* e))))]
                 (if (or (identical? form request-prompt) (identical? form request-exit))
                   form
                   (let [value (remember-result (eval form))]
                     (try (print value) nil (catch Throwable e (throw (print-error e))))))))]
    (with-bindings
      (set! *repl* true)
      (guarded init)
      (loop [prompts true]
        (when prompts (prompt))
        (flush)
        (let [request (guarded turn)]
          (when-not (identical? request request-exit)
            (recur (or (identical? request request-prompt) (need-prompt)))))))))

;;; The command line

(def ^:private usage
  "Usage: [OPTION]... [ACTION] [ARGUMENT]...

Options, which take effect in order:
  -i, --init FILE      Load a file, or a resource if FILE is @NAME.
  -e, --eval FORMS     Evaluate forms, and print each value that is not nil.
  --report TARGET      Send the full report of an uncaught exception to a
                       temporary `file` (the default), to `stderr` or to `none`.

Actions, whose arguments become *command-line-args*:
  FILE                 Run a script, or a resource if FILE is @NAME.
  -                    Run a script from standard input.
  -m, --main NAMESPACE Call its -main with the arguments.
  -r, --repl           Read, evaluate and print. An empty command line does that too.
  -h, -?, --help       Print this text.")

(def ^:private short-options {"--init" "-i", "--eval" "-e", "--main" "-m", "--repl" "-r", "--help" "-h", "-?" "-h"})

(defn- require-value [[option value]]
  (or value (throw (new IllegalArgumentException (str "The option " option " needs a value")))))

(defn- parse-arguments
  "A map of the :options, as pairs with short names, the :action and its :arguments. Each of
  further-options takes a value too."
  [arguments further-options]
  (loop [options [], [word :as words] arguments]
    (let [word (short-options word word)]
      (if (or (#{"-i" "-e" "--report"} word) (contains? further-options word))
        (recur (conj options [word (require-value words)]) (nnext words))
        (merge {:options options :action (if (seq arguments) word "-r") :arguments (next words)}
               (when (= word "-m") {:main (symbol (require-value words)) :arguments (nnext words)}))))))

(defn- eval-and-print [text]
  (let [reader (new LineNumberingPushbackReader (new java.io.StringReader text))]
    (loop []
      (let [form (try (with-read-known (read reader false reader))
                      (catch Exception e (throw (read-error reader e))))]
        (when-not (identical? form reader)
          (some-> (eval form) prn)
          (recur))))))

(defn- take-options [{:keys [options arguments]}]
  (set! *command-line-args* arguments)
  (doseq [[option value] options]
    (case option
      "-i" (load-script value)
      "-e" (eval-and-print value)
      nil)))

(defn- call-main [name arguments]
  (require name)
  (apply (or (ns-resolve name '-main)
             (throw (new IllegalArgumentException (str "The namespace " name " has no -main"))))
         arguments))

(defn- greet [{:keys [options]}]
  (when (not-any? #(= "-e" (first %)) options)
    (println "Clojure" (clojure-version))))

(defn- perform
  "Carries out what parse-arguments gave."
  [{:keys [action main arguments] :as command}]
  (case action
    "-h" (println usage)
    "-r" (do (greet command)
             (repl :init #(do (take-options command) (apply require repl-requires)))
             (newline)
             (System/exit 0))
    (with-bindings
      (take-options command)
      (case action
        nil nil
        "-m" (call-main main arguments)
        "-" (binding [*file* nil] (load-reader *in*))
        (load-script action)))))

(defn- reporting-failure
  "Calls f on the parsed arguments. If that throws, the process ends with a report and the status 1."
  [f arguments further-options]
  (let [target (volatile! nil)]
    (try
      (let [command (parse-arguments arguments further-options)]
        (vreset! target (get (into {} (:options command)) "--report"))
        (f command)
        (flush))
      (catch Throwable e
        (try
          (flush)
          (finally
            (report-error e :target (or @target (System/getProperty "clojure.main.report" "file")))
            (System/exit 1)))))))

(defn main
  "Runs a script, forms, a -main or a REPL, as the command-line arguments say. \"--help\" lists them."
  [& args]
  (reporting-failure perform args #{}))
