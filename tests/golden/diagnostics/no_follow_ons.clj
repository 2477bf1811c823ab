(ns diagnostics.no-follow-ons
  "Each line that is marked has one mistake, and no other line may be reported."
  (:require [diagnostics.no-follow-ons.misnamed :as misnamed]
            [diagnostics.no-follow-ons.unreadable :as unreadable :refer [late]]
            [absent.routes :as routes :refer [GET]] ; mistake
            [clojure.walk as walk]) ; mistake
  (use [clojure.zip :only [zipper]])) ; mistake

(defn helper [x] (inc y)) ; mistake
(def table {:a (helper 1)})
(defmacro needs-helper [] (helper 2))
(defmacro needs-table [] (:a table))
(defmacro broken [name] `(defn ~(symbol (str "make-" nme)) [])) ; mistake
(defmacro misshapen (x) x) ; mistake
(defmacro twice [form] `(do ~form ~form))
(defmacro endless [] `(inc (endless)))

(broken widget)
(defun double-it [n] (* 2 n)) ; mistake
(def triple-it [n] (* 3 n)) ; mistake
(defprotocol Shape (area)) ; mistake
(deftype Pair [left left]) ; mistake
(defrecord Square [side] Shape (area [_] (* side side)))

(defn uses []
  [(needs-helper) (needs-table) (misshapen [a 1] a) (make-widget) (double-it 1) (triple-it 1)
   (area (->Square 1)) (Pair. 1 2) (GET "/" request request) (routes/context [id] id) ::routes/key
   `routes/name absent.routes/all (walk/postwalk identity []) zipper misnamed/one (late) (unreadable/late)])

(defn once-each [xs]
  (twice (println missing)) ; mistake
  (loop [a 0 b 0] (recur b (+ 0.5 absent))) ; mistake
  (let [{:keys [p q]} (parse xs)] (set! p q) (.anything p)) ; mistakes
  (dosq [x xs] (routes/log x) (unreadable/never x))) ; mistakes

(defn first-use [] (endless)) ; mistake
(defn second-use [] (endless) (first-use))
(defmacro needs-first-use [] (first-use))
(needs-first-use)

(defn guarded [f]
  (try (f) (cathc Exception problem (println problem)))) ; mistake
(def event (proxy [EventObject] [:source] (getSource [] nil))) ; mistake
