(ns todo.api
  "The service's routes, which take and give JSON."
  (:require [clojure.data.json :as json]
            [clojure.string :as string]
            [todo.store :as store])
  (:import (java.io InputStream)
           (java.sql SQLException)
           (java.util.logging Level Logger)))

(def ^:const body-limit 65536)

(defn- reply [status data]
  {:status status :headers {"Content-Type" "application/json"} :body (json/write-str data)})

(defn- refusal [status reason] (reply status {:error reason}))

(defn- create [db ^InputStream body]
  (let [content (.readNBytes body (inc body-limit))
        {:keys [title]} (try (let [data (json/read-str (String. content "UTF-8") :key-fn keyword)] (when (map? data) data))
                             (catch Exception _ nil))]
    (cond (> (alength content) body-limit) (refusal 413 "the body is too large")
          (and (string? title) (not (string/blank? title))) (reply 201 (store/add! db title))
          :else (refusal 400 "the body must be a JSON object with a title"))))

(defn- route [db {:keys [request-method uri body]}]
  (let [[known? id] (re-matches #"/todos(?:/(\d{1,18}))?" uri)
        on-item #(if-let [item (% db (parse-long id))] (reply 200 item) (refusal 404 "no such item"))]
    (case (when known? [request-method (if id :item :list)])
      [:get :list] (reply 200 (store/all db))
      [:post :list] (create db body)
      [:get :item] (on-item store/one)
      [:put :item] (on-item store/finish!)
      [:delete :item] (on-item store/remove!)
      nil (refusal 404 "no such path")
      (refusal 405 "no such method"))))

(defn wrap-database-failure [handler]
  (fn [request]
    (try (handler request)
         (catch SQLException e
           (.log (Logger/getLogger "todo") Level/SEVERE "A request failed" e)
           (refusal 500 "the database failed")))))

(defn handler [db] (wrap-database-failure #(route db %)))
