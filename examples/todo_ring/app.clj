(ns todo-ring.app
  "The same service as an ordinary Ring application, with Compojure's routes, Ring's middleware and Cheshire."
  (:require [cheshire.core :as json]
            [clojure.string :as string]
            [compojure.core :refer [ANY DELETE GET POST PUT context routes]]
            [ring.middleware.params :refer [wrap-params]]
            [ring.util.response :as response]
            [todo.api :as api]
            [todo.server :as server]
            [todo.store :as store])
  (:import (com.fasterxml.jackson.core JsonProcessingException)
           (java.io InputStream)))

(defn- refusal [status reason] {:status status :body {:error reason}})

(defn- found [item] (if item (response/response item) (refusal 404 "no such item")))

(defn- todo-routes [db]
  (routes
   (GET "/todos" [done]
     (response/response (filter #(or (nil? done) (= done (str (:done %)))) (store/all db))))
   (POST "/todos" {{:keys [title]} :json}
     (if (and (string? title) (not (string/blank? title)))
       (let [item (store/add! db title)] (response/created (str "/todos/" (:id item)) item))
       (refusal 400 "the body must be a JSON object with a title")))
   (ANY "/todos" [] (refusal 405 "no such method"))
   (context ["/todos/:id" :id #"\d{1,18}"] [id :<< parse-long]
     (GET "/" [] (found (store/one db id)))
     (PUT "/" [] (found (store/finish! db id)))
     (DELETE "/" [] (found (store/remove! db id)))
     (ANY "/" [] (refusal 405 "no such method")))
   (ANY "*" [] (refusal 404 "no such path"))))

(defn- json-object [^bytes content]
  (try (let [data (json/parse-string-strict (String. content "UTF-8") true)] (when (map? data) data))
       (catch JsonProcessingException _ nil)))

(defn- wrap-json-request [handler]
  (fn [request]
    (let [content (.readNBytes ^InputStream (:body request) (inc api/body-limit))]
      (if (> (alength content) api/body-limit)
        (refusal 413 "the body is too large")
        (handler (assoc request :json (json-object content)))))))

(defn- wrap-json-response [handler]
  (fn [request]
    (-> (handler request) (update :body json/generate-string) (response/content-type "application/json"))))

(defn app [db]
  (-> (todo-routes db) wrap-params wrap-json-request wrap-json-response api/wrap-database-failure))

(defn -main [& arguments] (server/serve app arguments))
