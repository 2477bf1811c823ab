(ns library.macro-corners
  "Macros that lean on build-time state, and corners of binding forms and user types.")

(defn helper [x] (* 3 x))
(defmacro call-embedded [x] `(~helper (~inc ~x)))

(definline cube [x] `(* ~x ~x ~x))

(defmacro defwrapper [wrapper f]
  `(defmacro ~wrapper [& args#] `(~'~f ~@args#)))
(defwrapper plus +)

(defmacro once-only [names & body]
  (let [fresh (map #(gensym (name %)) names)]
    `(let [~@(mapcat (fn [g] [g `(gensym)]) fresh)]
       `(let [~~@(mapcat list fresh names)]
          ~(let [~@(mapcat list names fresh)] ~@body)))))
(defmacro square [x] (once-only [x] `(* ~x ~x)))

(def operations (atom []))
(defn register! [operation] (swap! operations conj operation))
(defmacro defoperation [operation f] `(do (register! '~operation) (def ~operation ~f)))
(defoperation add +)
(defoperation subtract -)

;; This is left to run time, but reaches none of the state that the macro below reads.
(def started (helper (System/currentTimeMillis)))

(defmacro dispatch [k & args]
  `(case ~k ~@(mapcat (fn [operation] [(keyword operation) `(~operation ~@args)]) @operations)))

(defprotocol Sized
  (size-of [x] [x unit]))
(definterface Labelled
  (label_text [prefix]))
(deftype Crate [item-count full?]
  Sized
  (size-of [_] item-count)
  (library.macro-corners/size-of [_ unit] (* unit item-count))
  Labelled
  (label_text [_ prefix] (str prefix item-count)))

(declare defined-later)
(defn call-early [] (defined-later 1 2))
(defn defined-later ([a] a) ([a b] [a b]))

(defn -main [& _]
  (prn (call-embedded 1) (plus 1 2 3) (dispatch :subtract 5 3) @operations (pos? started))
  (let [counter (atom 0)]
    (prn (cube (swap! counter inc)) (square (swap! counter inc)) (map cube [2])))
  (doseq [:let [limit 2] :when (pos? limit) x [0 1 2 0] :while (< x limit)]
    (prn limit x))
  (doseq [:when false x [1]]
    (prn x))
  (let [crate (identity (Crate. 4 true))]
    (prn (size-of crate) (size-of crate 2) (.label_text crate "n="))
    (prn (.item_count crate) (.-item-count crate) (.full_QMARK_ crate)))
  (prn (.run (reify Runnable (run [_] 5))) (.close (reify java.io.Closeable (close [_] 5))))
  (prn (call-early)))
