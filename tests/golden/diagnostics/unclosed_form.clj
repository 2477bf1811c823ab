(ns diagnostics.unclosed-form)

(defn area [width height]
  (* width height)
