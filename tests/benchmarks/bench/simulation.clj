(ns bench.simulation
  "Simulates a clinic event by event: a state map threaded through ->, queues, a
  sorted map as the agenda, atoms, dynamic binding and multimethods."
  (:require [bench.harness :as harness]))

(def ^:dynamic *now* 0)
(def ^:dynamic *seed* nil)
(def ^:dynamic *metrics* nil)

(def empty-queue clojure.lang.PersistentQueue/EMPTY)

(def stations
  {:reception {:staff 2 :minutes 8 :next [:nurse :nurse :doctor]}
   :nurse {:staff 3 :minutes 18 :next [:doctor :pharmacy nil]}
   :doctor {:staff 4 :minutes 30 :next [:pharmacy nil]}
   :pharmacy {:staff 1 :minutes 7 :next [nil]}})

(defn roll [n]
  (mod (quot (swap! *seed* #(mod (* % 48271) 2147483647)) 16) n))

(defn record! [metric amount]
  (swap! *metrics* update metric (fnil + 0) amount))

(defn schedule [state minutes event]
  (update-in state [:agenda (+ *now* minutes)] (fnil conj []) event))

(defn serve-next [state station]
  (let [{:keys [waiting idle]} (get-in state [:stations station])]
    (if-let [patient (and (pos? idle) (peek waiting))]
      (do (record! station (- *now* (:queued-at patient)))
          (-> state
              (update-in [:stations station :waiting] pop)
              (update-in [:stations station :idle] dec)
              (schedule (inc (roll (get-in stations [station :minutes])))
                        {:type :finish :station station :patient patient})))
      state)))

(defn enqueue [state station patient]
  (-> state
      (update-in [:stations station :waiting] conj (assoc patient :queued-at *now*))
      (serve-next station)))

(defmulti handle (fn [_state event] (:type event)))

(defmethod handle :arrive [state {:keys [id]}]
  (cond-> (enqueue state :reception {:id id :arrived-at *now* :visited []})
    (< id (:patients state)) (schedule (inc (roll 6)) {:type :arrive :id (inc id)})))

(defmethod handle :finish [state {:keys [station patient]}]
  (let [options (get-in stations [station :next])
        patient (update patient :visited conj station)
        state (-> state
                  (update-in [:stations station :idle] inc)
                  (serve-next station))]
    (if-let [destination (nth options (roll (count options)))]
      (enqueue state destination patient)
      (schedule state 1 {:type :leave :patient patient}))))

(defmethod handle :leave [state {:keys [patient]}]
  (record! :stay (- *now* (:arrived-at patient)))
  (update-in state [:routes (count (:visited patient))] (fnil inc 0)))

(defn step [state]
  (let [[time events] (first (:agenda state))]
    (binding [*now* time]
      (reduce handle (-> state (update :agenda dissoc time) (assoc :clock time)) events))))

(defn run [size]
  (binding [*seed* (atom 7)
            *metrics* (atom {})]
    (let [start {:patients size
                 :agenda (sorted-map 0 [{:type :arrive :id 1}])
                 :stations (update-vals stations (fn [{:keys [staff]}] {:idle staff :waiting empty-queue}))}
          end (->> (iterate step start)
                   (drop-while (comp seq :agenda))
                   first)]
      (assoc (select-keys end [:clock :routes]) :minutes @*metrics*))))

(def default-size 40000)

(defn -main [& args]
  (harness/main run default-size args))
