(ns untuned.bookings
  "A persistent tree of records: bookings in an interval treap, queried in its last and earlier versions."
  (:require [bench.harness :as harness]))

(defrecord Booking [start end guests])
(defrecord Node [booking priority latest left right])

(defn- refresh [{:keys [booking left right] :as node}]
  (assoc node :latest (max (:end booking) (:latest left 0) (:latest right 0))))

(defn- lift [node side other]
  (let [child (side node)]
    (refresh (assoc child other (refresh (assoc node side (other child)))))))

(defn- insert [node booking priority]
  (if (nil? node)
    (->Node booking priority (:end booking) nil nil)
    (let [[side other] (if (< (:start booking) (-> node :booking :start)) [:left :right] [:right :left])
          node (update node side insert booking priority)]
      (if (> (:priority (side node)) (:priority node))
        (lift node side other)
        (refresh node)))))

(defn- overlapping [{:keys [booking latest left right] :as node} from to]
  (when (and node (> latest from))
    (concat (overlapping left from to)
            (when (< (:start booking) to)
              (cond->> (overlapping right from to)
                (> (:end booking) from) (cons booking))))))

(defn run [n]
  (let [draws (take n (partition 3 (iterate #(mod (* % 48271) 2147483647) 4711)))
        versions (vec (reductions (fn [tree [a b priority]]
                                    (let [start (mod a (* 10 n))]
                                      (insert tree (->Booking start (+ start 1 (mod b 40)) (inc (mod b 6))) priority)))
                                  nil
                                  draws))]
    (reduce + (for [from (range 0 (* 10 n) 40)
                    tree [(peek versions) (versions (quot n 2))]
                    booking (overlapping tree from (+ from 25))]
                (:guests booking)))))

(defn -main [& args]
  (harness/main run 15000 args))
