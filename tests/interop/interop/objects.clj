(ns interop.objects
  "Objects, members, types, operators and boxes."
  (:require [interop.check :refer [expect expect-throw]])
  (:include "tests/interop/fixtures.h" "array" "sstream")
  (:refer-global :only [shapes.Point] :rename {shapes.Point Point, shapes.Square Square}))

(defn members [seven]
  (let [p (Point. 1 2)
        square (Square. 2)]
    (expect [1 2 2] [(.-x p) (. p -y) (.y p)])
    (expect [1 5] (let [old (.-x p)] (set! (.-x p) 5) [old (.-x p)]))
    (expect 7 (do (set! (.-y p) seven) (.-y p)))
    (expect 6 (let [x (.-x p)] (cpp/++ x) (.-x p)))
    (expect 16.0 (.. square (Grow 1) (Grow 1) Area))
    (expect "tile" (do (set! (.-name square) "tile") (.-name square)))
    (expect [4 "TILE"] [(.size (.-name square)) (.toUpperCase (.-name square))])
    (expect 7 (.-code (.Reveal square)))
    (expect 1.0 (cpp/.Area (Square.Unit))))
  (let [flags (cpp/Flags.)]
    (set! (.-level flags) 5)
    (expect [5 ""] [(.-level flags) (.-label flags)]))
  (expect true (let [_ (cpp/char) a (cpp/shapes.Aligned.)] (.IsAligned a))))

(defn templates [size word]
  (let [v (#cpp (std.vector int))]
    (dotimes [i 4] (.push_back v (* i i)))
    (expect [4 9] [(.size v) (.at v size)])
    (expect 14 (loop [it (.begin v) sum 0]
                 (if (cpp/== it (.end v)) sum (recur (cpp/+ it 1) (+ sum (cpp/* it))))))
    (expect [9 4 1 0] (loop [it (.begin v) seen ()]
                        (if (cpp/!= it (.end v))
                          (let [n (cpp/* it)] (recur (cpp/++ it) (cons n seen)))
                          seen))))
  (let [counts (#cpp (std.map std.string int))]
    (doseq [w [word "b" word]] (cpp/++ (cpp/aget counts w)))
    (expect [2 "a"] [(.at counts "a") (.-first (.begin counts))]))
  (expect "x" (let [s (#cpp (shapes.Stack std.string 2))] (.Push s "x") (.Pop s)))
  (expect 3 (.size (#cpp (std.vector double) size)))
  (expect 2 (let [v (doto ((cpp/type "std::vector<long>")) (.push_back 1) (.push_back 2))] (.size v)))
  (expect 2.5 (.-second (cpp/std.pair. 1 2.5)))
  (expect 9.0 (let [p (#cpp (std.make_unique Square) 3.0)] (when p (.Area p))))
  (expect :none (if (#cpp (std.optional int)) :some :none)))

(defn types []
  (expect [8 2 16 1 8] [(cpp/sizeof #cpp (:long (:long int))) (cpp/sizeof #cpp (:unsigned (:short int)))
                        (cpp/sizeof #cpp (:array int 4))
                        (cpp/sizeof #cpp (:member (std.array char 64) value_type))
                        (cpp/sizeof #cpp (:member* Point int))])
  (expect 3 ((cpp/cast (:* (:fn int [int int])) cpp/shapes.Add) 1 2))
  (expect 2 (let [p (Point. 1 2)] ((cpp/std.mem_fn #cpp (:&member Point y)) p)))
  (expect 4.0 (let [s (Square. 2)] (.Area (cpp/cast (:& (:const shapes.Shape)) s))))
  (expect 5 ((cpp/cast (std.function (:fn int [int])) inc) 4)))

(defn operators []
  (expect [6 -1 6 3 1 -4] [(cpp/+ 1 2 3) (cpp/- 1 2) (cpp/* 2 3) (cpp// 7 2) (cpp/% 7 2) (cpp/- 4)])
  (expect [2 7 5 8 2 -1] [(cpp/& 6 3) (cpp/| 6 3) (cpp/xor 6 3) (cpp/<< 1 3) (cpp/>> 8 2) (cpp/compl 0)])
  (expect [true false true true false false true]
          [(cpp/== 1 1) (cpp/!= 1 1) (cpp/< 1 2) (cpp/<= 2 2) (cpp/> 1 2) (cpp/>= 1 2) (cpp/! false)])
  (expect [false true] [(cpp/&& false (throw (Exception.))) (cpp/|| 0 1 (throw (Exception.)))])
  (let [n (cpp/int 1)]
    (expect [5 7 6 12 4 1 8 4 5 4 6 7 6]
            [(cpp/= n 5) (cpp/+= n 2) (cpp/-= n 1) (cpp/*= n 2) (cpp//= n 3) (cpp/%= n 3) (cpp/<<= n 3)
             (cpp/>>= n 1) (cpp/|= n 1) (cpp/&= n 6) (cpp/xor_eq n 2) (cpp/++ n) (cpp/-- n)])
    (expect 9 (let [p (cpp/& n)] (cpp/= (cpp/* p) 9) n)))
  (let [p (Point. 1 2)]
    (expect true (cpp/== (cpp/- (cpp/+ p p)) (Point. -2 -4)))
    (expect 30 (p 10)))
  (let [numbers (#cpp (:array int 3))]
    (set! (cpp/aget numbers 1) 8)
    (expect [0 8] [(cpp/aget numbers 0) (cpp/* (cpp/+ numbers 1))]))
  (expect "a1\n" (let [out (cpp/std.ostringstream.)] (cpp/<< out "a" 1 cpp/std.endl) (.str out))))

(defn- area [box]
  (.Area (cpp/unbox (:* shapes.Shape) box)))

(defn boxes []
  (let [square (cpp/new Square 3)
        data {:shape (cpp/box square)}]
    (expect [9.0 9.0] [(area (:shape data)) ((fn [] (.Area square)))])
    (expect-throw ClassCastException "shapes::Point" (.-x (cpp/unbox (:* Point) (:shape data))))
    (expect-throw ClassCastException "" (area "text"))
    (cpp/delete square))
  (let [box (cpp/box (cpp/new Point 3 4))]
    (expect 7 (cpp/shapes.Sum box))
    (cpp/delete (cpp/unbox (:* Point) box))))

(defn pointers [wanted]
  (let [tail (cpp/shapes.Link. 2)
        head (cpp/shapes.Link. 1 (cpp/& tail))]
    (expect [1 2] (loop [link (cpp/& head) values []]
                    (if link (recur (.-next link) (conj values (.-value link))) values)))
    (expect 2 (let [found (loop [link (cpp/& head)]
                            (cond (nil? link) nil
                                  (= wanted (.-value link)) link
                                  :else (recur (.-next link))))]
                (and found (.-value found))))
    (expect [true false true] [(nil? (.-next tail)) (some? (.-next tail)) (not (.-next tail))])
    (expect 2 (when-let [link (.-next head)] (.-value link)))))

(defn run []
  (members 7)
  (templates 3 "a")
  (types)
  (operators)
  (boxes)
  (pointers 2))
