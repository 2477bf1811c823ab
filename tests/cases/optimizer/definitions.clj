(ns optimizer.definitions
  "A definition takes effect when its form runs, even if its value is static data.")

(intern *ns* 'interned :first)
(def seen-early interned)
(def ^:redef interned :second)

(intern *ns* 'interned-fn (constantly :first))
(defn ^:redef interned-fn [] :second)

(defn unmapped [] :old)
(def limit 1)
(defn calls-old [] [(unmapped) limit])
(def old-var #'unmapped)
(ns-unmap *ns* 'unmapped)
(ns-unmap *ns* 'limit)
(defn unmapped [] :new)
(def limit 2)

(defmulti kind :old)
(ns-unmap *ns* 'kind)
(defmulti kind :new)
(defmethod kind 1 [_] :by-new)

(defn -main []
  (prn seen-early interned (interned-fn))
  (prn (unmapped) limit (kind {:new 1}) (old-var) (= old-var #'unmapped))
  (prn (resolve (symbol "optimizer.definitions" "limit")) (resolve (symbol "optimizer.definitions" "kind"))))
