(ns todo.api-test
  (:require [clojure.test :refer [deftest is]]
            [todo.api :as api]
            [todo.client :refer [call]]
            [todo.http :as http]
            [todo.store :as store]))

(defn with-service [test]
  (with-open [db (store/open ":memory:")]
    (let [running (http/start (api/handler db) 0)]
      (try (test (str "http://127.0.0.1:" (:port running) "/todos"))
           (finally (http/stop running))))))

(deftest an-item-is-added-finished-and-removed
  (with-service
    (fn [url]
      (is (= [201 {:id 1 :title "Grüße" :done false}] (call "POST" url {:title "Grüße"})))
      (is (= [200 {:id 1 :title "Grüße" :done true}] (call "PUT" (str url "/1") nil)))
      (is (= [200 [{:id 1 :title "Grüße" :done true}]] (call "GET" url nil)))
      (is (= 200 (first (call "DELETE" (str url "/1") nil))))
      (is (= [200 []] (call "GET" url nil))))))

(deftest bad-requests-are-refused
  (with-service
    (fn [url]
      (is (= [400 400 413 404 404 405]
             (map first [(call "POST" url {:title 1})
                         (call "POST" url ["title"])
                         (call "POST" url {:title (apply str (repeat api/body-limit "x"))})
                         (call "GET" (str url "/9") nil)
                         (call "GET" (str url "/nine") nil)
                         (call "DELETE" url nil)]))))))

(deftest stopping-lets-a-request-finish
  (let [begun (promise)
        running (http/start (fn [_] (deliver begun true) (Thread/sleep 300) {:status 200 :body "\"late\""}) 0)
        answer (future (call "GET" (str "http://127.0.0.1:" (:port running)) nil))]
    @begun
    (http/stop running)
    (is (= [200 "late"] @answer))))
