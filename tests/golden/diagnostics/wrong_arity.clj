(ns diagnostics.wrong-arity)

(defn greet
  ([who] (greet "Hello" who))
  ([greeting who] (str greeting ", " who)))

(defn greet-all [people]
  (mapv #(greet "Hi" % "!") people))
