(ns ecosystem.loading.data-readers
  "A namespace, although its file has the name of a map of reader tags.")

(defn read-point [[x y]] {:x x :y y})
