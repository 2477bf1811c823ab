(ns todo.client
  (:require [clojure.data.json :as json])
  (:import (java.io IOException)
           (java.net URI)
           (java.net.http HttpClient HttpRequest HttpRequest$BodyPublishers HttpResponse$BodyHandlers)
           (java.time Duration)))

(defn call
  "Gives the status and the data of the answer."
  [method url data]
  (with-open [client (HttpClient/newHttpClient)]
    (let [body (if data (HttpRequest$BodyPublishers/ofString (json/write-str data)) (HttpRequest$BodyPublishers/noBody))
          request (-> (HttpRequest/newBuilder (URI. url)) (.method method body) (.timeout (Duration/ofSeconds 30)) .build)
          response (.send client request (HttpResponse$BodyHandlers/ofString))]
      [(.statusCode response) (json/read-str (.body response) :key-fn keyword)])))

(defn- fail [status message]
  (binding [*out* *err*] (println message))
  (System/exit status))

(defn -main [& [base command argument :as arguments]]
  (let [[method path data] (case [command (count arguments)]
                             ["list" 2] ["GET" ""]
                             ["add" 3] ["POST" "" {:title argument}]
                             ["finish" 3] ["PUT" (str "/" argument)]
                             ["remove" 3] ["DELETE" (str "/" argument)]
                             (fail 2 "usage: client URL (list | add TITLE | finish ID | remove ID)"))
        [status answer] (try (call method (str base "/todos" path) data)
                             (catch IOException e (fail 1 (str "No answer from " base ": " e))))]
    (when (>= status 400) (fail 1 (:error answer)))
    (doseq [{:keys [id title done]} (if (map? answer) [answer] answer)]
      (println id (if done "[x]" "[ ]") title))))
