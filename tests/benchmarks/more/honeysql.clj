(ns more.honeysql
  "Builds and formats queries with HoneySQL."
  (:require [bench.harness :as harness]
            [honey.sql :as sql]
            [honey.sql.helpers :as h]))

(defn- query [i]
  (cond-> (-> (h/select :o.id :c.name [[:sum :l.price] :total])
              (h/from [:orders :o])
              (h/join [:customers :c] [:= :c.id :o.customer-id])
              (h/where [:> :o.id i] [:in :o.state ["new" "paid"]])
              (h/group-by :o.id :c.name))
    (odd? i) (h/order-by [:total :desc])
    (zero? (mod i 3)) (h/limit 20)))

(defn run [n]
  (reduce + (for [i (range n)
                  :let [[text & parameters] (sql/format (query i))]]
              (+ (count text) (count parameters)))))

(defn -main [& args]
  (harness/main run 6000 args))
