(ns kiln.repl
  "The entry point of a clj_repl."
  (:require [clojure.main :as main]
            [kiln.repl.console :as console]
            [kiln.repl.loading :as loading]
            [kiln.repl.native :as native]
            [kiln.repl.nrepl :as nrepl]
            [kiln.repl.streams :as streams]))

(def ^:private usage
  "Usage: REPL                   a prompt, which also takes piped input
       REPL --nrepl [PORT]    an nREPL server on 127.0.0.1, by default on any free port")

(defn- refuse [status complaint]
  (binding [*out* *err*] (println complaint))
  (System/exit status))

(defn- handle-ctrl-c []
  (native/catch-ctrl-c)
  (streams/in-background "ctrl-c" #(while true (native/await-ctrl-c) (console/interrupt)))
  ;; With a hook, the other signals end the process through `exit`, which restores the terminal.
  (.addShutdownHook (Runtime/getRuntime) (new Thread ^Runnable (fn []))))

(defn- load-program
  "Loads the compiled namespaces, each by a call of `run` on a function, and readies `user`."
  [run]
  (loading/install)
  (apply require main/repl-requires)
  (loading/load-compiled-namespaces run))

(defn- run-console []
  (handle-ctrl-c)
  (console/run load-program)
  (System/exit 0))

(defn- run-server [port-text]
  (let [port (parse-long port-text)]
    (when-not (and port (<= 0 port 65535))
      (refuse 2 (str "The port must be a number from 0 to 65535, not " (pr-str port-text) ".\n" usage)))
    (let [listener (try (nrepl/listen port)
                        (catch java.io.IOException e
                          (refuse 1 (str "Cannot listen on 127.0.0.1:" port ": " (ex-message e)))))]
      (main/with-bindings
        (load-program #(%))
        (nrepl/serve listener)))))

(defn -main [& arguments]
  (binding [*command-line-args* nil]
    (let [[option value & others] (mapcat #(or (next (re-matches #"(--nrepl)=(.*)" %)) [%]) arguments)]
      (cond (nil? option) (run-console)
            (and (= option "--nrepl") (nil? others)) (run-server (or value "0"))
            (#{"--help" "-h"} option) (println usage)
            :else (refuse 2 (str "Unexpected argument: " (if (= option "--nrepl") (first others) option)
                                 "\n" usage))))))
