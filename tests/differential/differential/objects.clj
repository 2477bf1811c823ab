(ns differential.objects
  "Types whose fields and methods share names, and calls without hints, in the notation of
  differential.grammar.")

(def prelude
  "differential.support has types of the same names, with their fields in other places."
  '[(defrecord Crate [size label]
      lib/Labelled
      (label [_] (lib/note (- label)))
      (-size [_] (lib/note size)))
    (deftype Window [count ^long size label]
      clojure.lang.Counted
      (count [_] (min 5 count))
      lib/Labelled
      (label [_] (+ label size))
      (-size [_] (- size)))
    (deftype Gauge [^:volatile-mutable level]
      differential.support.Meter
      (scale [_ l] (set! level l) (unchecked-multiply l 2))
      (ratio [_ d] (* d 0.5))
      (narrow [_ k] (+ k (count (str level))))
      (poke [_] (lib/note level)))])

(def stateful-helpers
  "Helpers with a type of their own. Its method changes its fields between holes, which may call back."
  (for [mutable [:unsynchronized-mutable :volatile-mutable]
        :let    [field #(with-meta %1 (cond-> {mutable true} %2 (assoc :tag %2)))]]
    (list 'do
          (list 'deftype 'Cell [(field 'total 'long) (field 'mean 'double) (field 'held nil)]
                'lib/Labelled
                '(label [_] (set! total (unchecked-inc total)) (set! held total) mean)
                '(-size [_] (lib/note [total mean held]) total)
                'lib/Measured
                '(measure [this n]
                   (let [f (fn [n] (lib/label this) n) l total a held]
                     (set! total (unchecked-long (<num> f l n)))
                     (let [d mean] (set! mean (double (<num> f a d))))
                     (loop [i 0]
                       (if (< i 2)
                         (let [a (let [l total] (<num> f i l))] (set! held a) (recur (inc i)))
                         (+ (- total l) (f mean) held))))))
          '(defn helper [n]
             (let [cell (new Cell 1 0.5 n)]
               (try (lib/measure cell n) (.measure (lib/hide cell) 2) (finally (lib/-size cell))))))))

(def forms
  '{:labelled
    [(->Crate <count> <edge>) (->Window <count> <count> <edge>) (lib/->Crate <edge> <count>)
     (lib/->Window <edge> <count> <count>) (assoc (->Crate <small> <num>) :extra 1) (lib/hide <labelled>)]
    :listed
    [(lib/hide [1 2 3]) (lib/hide (mapv lib/tame <vec>)) (lib/hide (java.util.ArrayList. (mapv lib/tame <vec>)))
     (lib/hide (list 2 <edge-long>)) (identity (java.util.LinkedList. [4 <edge-long>]))]
    :characters
    [(lib/hide "kiln") (identity <text>) (lib/hide (StringBuilder. (str <text>)))]
    :meter
    [(->Gauge <count>) (lib/->Gauge) (lib/hide <meter>)
     (identity (reify differential.support.Meter
                 (scale [_ l] (long (<long> l)))
                 (ratio [_ d] (double (<double> d)))
                 (narrow [_ k] (identity <small>))
                 (poke [_] <num>)))]
    :host-call
    [(.-size (lib/hide <labelled>)) (.-size (identity <labelled>)) (.size (identity <labelled>))
     (.-label (identity <labelled>)) (.label (identity <labelled>)) (lib/label <labelled>) (lib/-size <labelled>)
     (._size (identity <labelled>)) (.count (identity <labelled>)) (.-size (Crate. <num> 1)) (.size (Crate. <num> 1))
     (.-count (Window. <small> 1 2)) (.count (Window. <small> 1 2)) (.label (Window. 1 2 <num>))
     (.size <listed>) (.get <listed> <small>) (.indexOf <listed> (long <long>)) (if (.isEmpty <listed>) 1 0)
     (.length <characters>) (int (.charAt <characters> <small>)) (.indexOf <characters> (str <small>))
     (count (.substring <characters> <small>)) (count (.subSequence <characters> <small> <small>))
     (.length (.append (lib/hide (StringBuilder.)) (lib/hide (long <long>))))
     (.intValue (lib/hide <num>)) (.longValue (identity <num>)) (.doubleValue (identity <num>))
     (.compareTo (identity (long <long>)) (identity (long <long>))) (Math/abs (lib/hide (long <long>)))
     (Math/max (lib/hide (double <double>)) (lib/hide (double <double>))) (Math/sqrt (lib/hide <num>))
     (.scale (identity <meter>) (identity <num>)) (.ratio (identity <meter>) (identity <num>))
     (.narrow (identity <meter>) (identity <long>)) (or (.poke (identity <meter>)) 0)
     (.scale (Gauge. 1) (long <long>)) (.narrow (Gauge. <num>) <small>)]})
