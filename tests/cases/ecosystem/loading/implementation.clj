(ns ecosystem.loading.implementation)

(defn doubled "Twice n." [n] (* 2 n))

(defn halved [n] (/ n 2))

(defmacro unless [test form] `(if ~test nil ~form))

(defmacro infix [a operator b] (list operator a b))

(defn copy-var!
  "Interns a copy of the var in the namespace that is being loaded."
  [v]
  (intern *ns* (:name (meta v)) @v))
