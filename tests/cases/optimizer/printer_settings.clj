(ns optimizer.printer-settings
  "Constants keep their values, whatever a program does to the printer and the reader.")

(defmethod print-method java.util.Date [_ writer] (.write writer "some day"))

;; Expanding this macro makes the form above run while the program is built.
(defn same [form] form)
(defmacro expand [form] (same form))

(defn -main [& _]
  (prn (expand #inst "2000-01-01") (inst-ms #inst "2000-01-02"))
  (binding [*data-readers* {'inst str} *read-eval* :unknown]
    (println (inst-ms #inst "2001-02-03"))))
