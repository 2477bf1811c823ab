(ns bytecode.java
  "Runs the classes that print what Java's instructions and features do.")

(defn -main []
  (sample.Instructions/run)
  (sample.Exceptions/run)
  (sample.Classes/run)
  (sample.Modern/run)
  (sample.Shortcuts/run)
  (sample.Generated/run)
  (doseq [n [0 3 4]]
    (prn (sample.Unusual/subroutines n) (sample.Unusual/stack n) (sample.Unusual/twoEntries n))))
