(ns faults.definitions-in-order
  "What a definition, an extension or a function's metadata changes, and from when.")

(defn outcome [f] (try (f) (catch Exception e (class e))))

(declare later)
(defn calls-later [] (later))
(defmulti indirectly identity)
(defmethod indirectly :default [_] (calls-later))
(def too-early (outcome #(indirectly 1)))
(defn later [] :defined)

(def ^:dynamic *level* 1)
(def while-dynamic (binding [*level* 2] *level*))
(def *level* 3)
(def ^:dynamic *kept* 1)
(defonce *kept* 2)

(defprotocol Speaks (speak [x]))
(def before-extension Speaks)
(extend-protocol Speaks String (speak [_] :text) nil (speak [_] :nothing))

(def optional (try (import no.such.Library) :present (catch ClassNotFoundException _ :absent)))

(defmacro doubler [] `(reify clojure.lang.IFn (invoke [_ x] (* 2 ~'x))))

(defn -main []
  (prn too-early (indirectly 1))
  (prn while-dynamic (outcome #(binding [*level* 4] *level*)) (binding [*kept* 5] *kept*))
  (prn (keys (:impls Speaks)) ((get-in Speaks [:impls String :speak]) "") (extenders Speaks))
  (prn (satisfies? Speaks "") (satisfies? before-extension "") (extends? before-extension String))
  (prn optional (outcome #(Class/forName "no.such.Library")) (outcome #(Class/forName "java.util.Nothing")))
  (prn (try (.noSuchMethod "text") (catch IllegalArgumentException _ :no-method))
       (outcome #(.size (identity "text"))))
  (let [f ^{:n 1} (fn me ([] (me 2)) ([n] (if (pos? n) (recur (dec n)) (meta me))) ([me _] me))]
    (prn (f) (f :parameter 0) (:marked (meta ^:marked ())) ((doubler) 4)))
  (prn (let [String "a local"] (String. String))))
