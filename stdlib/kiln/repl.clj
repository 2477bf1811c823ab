(ns kiln.repl
  "The entry point of a clj_repl. A script must start quickly, so it loads only what the command needs."
  (:require [clojure.main :as main]
            [kiln.repl.class-path :as class-path]
            [kiln.repl.loading :as loading]
            [kiln.repl.sources :as sources]))

(def ^:private further-usage
  "Kiln's own option and action:
  -cp, --classpath PATH  Folders and jars for `require` and `resource`, with
                         colons between them. By default a script has its own
                         folder, and all else has src, resources, test and .
  --nrepl [PORT]         Serve editors on 127.0.0.1, by default on any free port.")

(def ^:private class-path-options #{"-cp" "-classpath" "--classpath"})

(defn- usage [] (str @#'main/usage "\n\n" further-usage))

(defn- refuse [status complaint]
  (binding [*out* *err*] (println complaint))
  (System/exit status))

(defn- load-program
  "Loads the compiled namespaces, each by a call of `run` on a function, and readies `user`."
  [command run]
  (when (sources/lenient?) (loading/become-lenient))
  (apply require main/repl-requires)
  (loading/load-compiled-namespaces run)
  (run (fn []
         (loading/load-start-up-files)
         (#'main/take-options command))))

(defn- run-console [command]
  (#'main/greet command)
  ((requiring-resolve 'kiln.repl.console/run) (partial load-program command))
  (System/exit 0))

(defn- run-server [command [port-text & others]]
  (let [port (parse-long (or port-text "0"))]
    (when others
      (refuse 2 (str "Unexpected argument: " (first others) "\n" (usage))))
    (when-not (and port (<= 0 port 65535))
      (refuse 2 (str "The port must be a number from 0 to 65535, not " (pr-str port-text) ".\n" (usage))))
    (let [listener (try ((requiring-resolve 'kiln.repl.nrepl/listen) port)
                        (catch java.io.IOException e
                          (refuse 1 (str "Cannot listen on 127.0.0.1:" port ": " (ex-message e)))))]
      (main/with-bindings
        (set! *repl* true)
        (load-program (dissoc command :arguments) #(%))
        ((requiring-resolve 'kiln.repl.nrepl/serve) listener)))))

(defn- run-script
  "Anything but a prompt or a server. As on the JVM, a mistake in a function shows only if it is reached."
  [command]
  (sources/return-to-user-folder)
  (loading/become-lenient)
  (loading/load-start-up-files)
  (#'main/perform command))

(defn- set-class-path [{:keys [action options]}]
  (let [given (filter (comp class-path-options first) options)
        is-file (and action (not (#{\- \@} (first action))))]
    (cond (seq given) (class-path/set-given (map second given) sources/typed-file)
          is-file (class-path/set-for-script (sources/typed-file action))
          :else (class-path/set-for-project (sources/typed-file ".")))))

(defn- perform [{:keys [action arguments] :as command}]
  (set-class-path command)
  (cond (= action "-h") (println (usage))
        (= action "-r") (run-console command)
        (= action "--nrepl") (run-server command arguments)
        (.startsWith (str action) "--nrepl=") (run-server command (cons (subs action (count "--nrepl=")) arguments))
        :else (run-script command)))

(defn -main [& arguments]
  (loading/install)
  (binding [main/*print-report* #((requiring-resolve 'clojure.pprint/pprint) %)]
    (#'main/reporting-failure perform arguments class-path-options)))
