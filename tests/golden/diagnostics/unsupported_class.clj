(ns diagnostics.unsupported-class)

(defn window []
  (javax.swing.JFrame. "Hello"))
