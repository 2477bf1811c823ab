(ns ir.idioms)

(defn count-visit [pages page]
  (update-in pages [page :visits] inc))

(defn initials [names]
  (apply str (map first names)))

(defn by-city-then-oldest [people]
  (sort-by (juxt :city (comp - :age)) people))
