(ns ecosystem.vector-preferences
  "A preference between vectors holds for just those vectors, and not for what their items' children make.")

(def kinds (-> (make-hierarchy) (derive :new :old) (derive :both :new) (derive :both :other) (derive :deep :old)))

(defmulti show identity :hierarchy #'kinds)
(defmethod show [:a :old] [_] :old)
(defmethod show [:a :new] [_] :new)
(defmethod show [:a :other] [_] :other)

(defn- outcome [action] (try (action) (catch RuntimeException e (class e))))

(defn -main []
  (prefer-method show [:a :old] [:a :other])
  (prn (outcome #(show [:a :deep])) (outcome #(show [:a :both])))
  (prn (outcome #(some? (prefer-method show [:a :other] [:a :deep]))))
  (prn (outcome #(some? (prefer-method show [:a :other] [:a :old]))))
  (prefer-method show [:a :new] [:a :other])
  (prn (outcome #(show [:a :both]))))
