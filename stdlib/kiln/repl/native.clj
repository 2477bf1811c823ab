(ns kiln.repl.native
  "What a REPL has in C++. repl/prepare.cc gives these vars their functions before -main starts.")

(defmacro ^:private defnative [name parameters doc]
  `(def ~(vary-meta name assoc :redef true :doc doc :arglists `'(~parameters))))

;;; Code

(def ^:dynamic *lenient* "Whether `eval` works as in a `lenient` target." false)

(defnative compiled-namespaces [] "The names of all that the program has, loaded or not.")
(defnative load-compiled [name]
  "Runs the top-level forms of a compiled namespace, unless they have begun. False if there is none.")
(defnative set-loaders [for-namespaces for-paths]
  "Makes `require` and `load` call these functions, which return false if there is no source.")
(defnative member-names [class] "The static members of a host class, or for nil all instance methods.")
(defnative class-names [] "The names of the built-in and the compiled classes.")

;;; Jobs: work that another thread can interrupt

(defnative new-job [] "A job that has not run.")
(defnative run-job [job f] "Calls f. It throws at once if the job has been interrupted already.")
(defnative interrupt [job]
  "Interrupts the job's thread, and if the job does not end soon, makes it throw ThreadDeath. After a
  second call, no catch or finally clause of the job runs.")
(defnative interrupted? [job] "Whether `interrupt` has been called on it.")

;;; The process and its terminal

(defnative change-folder [path] "Makes it the working folder of the process. False if it cannot be.")
(defnative catch-ctrl-c [] "Leaves SIGINT to await-ctrl-c.")
(defnative await-ctrl-c [] "Waits for the next SIGINT.")
(defnative standard-input [] "An InputStream like System/in, but an interrupt ends its wait.")
(defnative can-edit-lines? [] "Whether input and output are a terminal that can move its cursor.")
(defnative edit-line [prompt complete]
  "A line from the terminal, or nil for Ctrl-D. Ctrl-C throws InterruptedException. Tab calls complete
  on the text before the cursor, for nil or a vector of the text to insert and, optionally, to show.")
(defnative add-to-history [line] "Lets the arrow keys bring this line back.")
(defnative terminal-columns [] "The width of the terminal.")
