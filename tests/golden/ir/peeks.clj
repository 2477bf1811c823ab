(ns ir.peeks
  "A seq that is only tested and an entry that is only taken apart are not made.")

(defn size-class [coll] (if (seq coll) :some :none))

(defn items-or-none [coll] (or (seq coll) :none))

(defn value-or-none [m k]
  (if-let [entry (find m k)] (val entry) :none))

;; Each capture is read where it is used.
(defn chooser [test yes no]
  (fn [x] (if (test x) (yes x) (no x))))
