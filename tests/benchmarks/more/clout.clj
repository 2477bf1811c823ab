(ns more.clout
  "Routes requests with Clout."
  (:require [bench.harness :as harness]
            [clout.core :as clout]))

(def routes
  (mapv clout/route-compile ["/" "/about" "/users/:id" "/users/:id/orders/:order" "/files/*" "/items/:sku{[a-z]+}"]))

(defn- uri [i]
  (case (mod i 4)
    0 (str "/users/" i)
    1 (str "/users/" i "/orders/" (* 7 i))
    2 (str "/files/docs/" i ".txt")
    "/items/lamp"))

(defn run [n]
  (reduce + (for [i (range n)
                  :let [request {:request-method :get :uri (uri i)}]]
              (count (some #(clout/route-matches % request) routes)))))

(defn -main [& args]
  (harness/main run 200000 args))
