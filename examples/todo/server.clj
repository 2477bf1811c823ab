(ns todo.server
  (:require [todo.api :as api]
            [todo.http :as http]
            [todo.store :as store]))

(defn serve
  "Runs the service as the command line asks. `handler-for` takes the database."
  [handler-for [file port & extra]]
  (when-not (and port (parse-long port) (not extra))
    (binding [*out* *err*] (println "usage: server DATABASE-FILE PORT"))
    (System/exit 2))
  (let [db (store/open file), running (http/start (handler-for db) (parse-long port))]
    ;; SIGTERM and Ctrl-C run this.
    (.addShutdownHook (Runtime/getRuntime) (Thread. #(do (http/stop running) (.close db) (println "Stopped"))))
    (println (str "Listening on http://127.0.0.1:" (:port running)))))

(defn -main [& arguments] (serve api/handler arguments))
