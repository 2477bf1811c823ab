(ns todo-ring.server-test
  "Starts the built server, and calls it over HTTP."
  (:require [clojure.java.io :as io]
            [clojure.java.process :as process]
            [clojure.test :refer [deftest is]]
            [todo.client :refer [call]]))

(defn- with-server [test]
  (let [^Process server (process/start {:err :inherit} (System/getenv "SERVER") ":memory:" "0")]
    (try (test (str (re-find #"http://\S+" (first (line-seq (io/reader (process/stdout server))))) "/todos"))
         (finally (.destroyForcibly server)))))

(deftest an-item-is-added-finished-and-removed
  (with-server
    (fn [url]
      (let [item {:id 1 :title "Grüße" :done true}]
        (is (= [201 (assoc item :done false)] (call "POST" url {:title "Grüße"})))
        (is (= [200 []] (call "GET" (str url "?done=true") nil)))
        (is (= [200 item] (call "PUT" (str url "/1") nil)))
        (is (= [200 [item]] (call "GET" (str url "?done=true") nil)))
        (is (= [200 item] (call "DELETE" (str url "/1") nil)))
        (is (= [200 []] (call "GET" url nil)))))))

(deftest bad-requests-are-refused
  (with-server
    (fn [url]
      (is (= [400 400 413 404 404 405]
             (map first [(call "POST" url {:title 1})
                         (call "POST" url ["title"])
                         (call "POST" url {:title (apply str (repeat 70000 "x"))})
                         (call "GET" (str url "/9") nil)
                         (call "GET" (str url "/nine") nil)
                         (call "DELETE" url nil)]))))))
