(ns interop.calls
  "Functions, variables, enums, macros, overloads and conversions."
  (:require [interop.check :refer [expect expect-throw]])
  (:include "tests/interop/fixtures.h" "cmath" "cstdio" "cstring" "algorithm" "limits")
  (:refer-global :only [ANSWER strlen] :rename {shapes.Colour Colour, shapes.Add plus, std.abs abs}))

(cpp/raw "inline int Cube(int n) { return n * n * n; }")

(def computed-at-load (cpp/Cube 3))

(defn functions []
  (expect "1" (cpp/std.to_string 1))
  (expect 3.0 (cpp/sqrt 9))
  (expect 27 computed-at-load)
  (expect Long (class (cpp/shapes.Add 1 2)))
  (expect nil (cpp/shapes.Note ""))
  (expect "ab!" (cpp/shapes.Join "a" "b"))
  (expect "abc" (cpp/shapes.Join "a" (str "b") "c"))
  (expect 6 (-> 1 (cpp/shapes.Add 2) (cpp/shapes.Add 3)))
  (expect 3 (let [add cpp/shapes.Add] (add 1 2)))
  (expect "7 x 1.5" (let [buffer (#cpp (:array char 32))]
                      (cpp/snprintf buffer 32 "%ld %s %.1f" 7 (str "x") 1.5)
                      buffer)))

(defn names []
  (expect [42 "hello" 0.5 -1 10] [cpp/ANSWER cpp/GREETING cpp/RATIO cpp/EOF (cpp/TWICE 5)])
  (expect 11 cpp/FROM_DEFINES)
  (expect (System/getProperty "os.arch") cpp/ARCHITECTURE)
  (expect (if (= "amd64" cpp/ARCHITECTURE) 1.0 1) (cpp/OnlyOnThisTarget 1))
  (expect [nil 6.25] [cpp/nullptr cpp/shapes.kTau])
  (expect [4 5] [cpp/shapes.Square.kSides cpp/shapes.Square.kUndefined])
  (expect 6 (do (set! cpp/shapes.counter 5) (cpp/++ cpp/shapes.counter) cpp/shapes.counter))
  (expect [42 3 5 2 "red"] [ANSWER (plus 1 2) (strlen "hello") (abs -2) (cpp/shapes.NameOf Colour.red)])
  (expect 1 (let [plus -] (plus 3 2)))
  (expect Integer/MAX_VALUE (#cpp (:member (std.numeric_limits int) max)))
  (expect 7 (cpp/value "3 + 4"))
  (expect true (cpp/== #cpp (:member std.string npos) cpp/std.string.npos)))

(defn enums [number]
  (expect [0 2 3] [cpp/shapes.Colour.red cpp/MODE_WRITE (cpp/| cpp/MODE_READ cpp/MODE_WRITE)])
  (expect "not red" (cpp/shapes.NameOf (cpp/shapes.Next cpp/shapes.Colour.red)))
  (expect "colour" (let [c (if (pos? number) Colour.green Colour.blue)] (cpp/shapes.Kind c)))
  (expect 2 (cpp/shapes.Next number))
  (expect 2 (cpp/shapes.Next (long number)))
  (expect 0 (cpp/shapes.Next (cpp/cast Colour 2))))

(defn overloads []
  (expect ["int64" "double" "bool" "string" "int" "int" "int"]
          [(cpp/shapes.Kind 1) (cpp/shapes.Kind 1.0) (cpp/shapes.Kind true) (cpp/shapes.Kind "s")
           (cpp/shapes.Kind (int 1)) (cpp/shapes.Kind (cpp/int 1)) (cpp/shapes.Kind #cpp 1)])
  (expect "int" (let [n (cpp/shapes.Add 1 2)] (cpp/shapes.Kind n)))
  (expect [2 2.5 "b"] [(cpp/shapes.Larger 1 2) (cpp/shapes.Larger 2.5 1.0) (cpp/shapes.Larger "a" "b")])
  (expect [2 "b"] [(cpp/std.max 1 2) (cpp/std.max "a" "b")])
  (expect 2 (#cpp (shapes.SizeOf short))))

(defn unknown-types [one two text]
  (expect 3 (cpp/shapes.Add one two))
  (expect 1.0 (cpp/sqrt one))
  (expect [1 4 4] [(cpp/shapes.Pick one) (cpp/shapes.Pick text 2) (cpp/shapes.Pick two "ab")])
  (expect "hihihi" (cpp/shapes.Join text text text))
  (expect ["int" "string"] [(cpp/shapes.Kind (cpp/cast int one)) (cpp/shapes.Kind ^String text)])
  (expect-throw ClassCastException "" (cpp/shapes.Add text 1))
  (expect-throw ClassCastException "" (cpp/shapes.Bytes one)))

(defn conversions [large]
  (expect [255 0.25 false \A] [(cpp/shapes.Byte 255) (cpp/shapes.Half 0.5) (cpp/shapes.Not true)
                               (cpp/shapes.Upper \a)])
  (expect [7 3] [(cpp/shapes.Bytes "é😀a") (cpp/shapes.Bytes "a\u0000b")])
  (expect "é😀" (cpp/shapes.Tail (str "aé" "😀")))
  (expect nil (cpp/shapes.Nothing))
  (expect [3 44 -1] [(cpp/cast int 3.7) (cpp/unsafe-cast uint8_t 300)
                     (cpp/unsafe-cast long (cpp/shapes.Largest))])
  (expect 104 (cpp/aget (cpp/unsafe-cast (:* (:const (:unsigned char))) "hi") 0))
  (expect-throw IllegalArgumentException "256" (cpp/shapes.Byte 256))
  (expect-throw IllegalArgumentException "-1" (cpp/shapes.Byte -1))
  (expect-throw IllegalArgumentException "int" (cpp/shapes.Add large 1))
  (expect-throw IllegalArgumentException "int" (cpp/shapes.Add (cpp/cast long large) 1))
  (expect-throw IllegalArgumentException "int" (cpp/cast int large))
  (expect-throw IllegalArgumentException "int" (.-x (cpp/shapes.Point. (long large) 1)))
  (expect-throw IllegalArgumentException "float" (cpp/shapes.Half 1e300))
  (expect-throw IllegalArgumentException "18446744073709551615" (inc (cpp/shapes.Largest))))

(defn clojure-values [unknown]
  (expect [[1 :a] :b 2 "s" {:c 3} inc]
          [(cpp/shapes.Same [1 :a]) (cpp/shapes.Same :b) (cpp/shapes.Same 2) (cpp/shapes.Same "s")
           (cpp/shapes.Same unknown) (cpp/shapes.Same inc)])
  (expect [104 105 0] (let [buffer (byte-array 3)] (cpp/memcpy buffer "hi" 2) (vec buffer))))

(defn out-parameters []
  (expect [3 2] (let [quotient (cpp/int) remainder (cpp/int 0)]
                  (cpp/shapes.Divide 17 5 quotient (cpp/& remainder))
                  [quotient remainder]))
  (expect [0 "db"] (let [connection (#cpp (:* Connection))
                         status (cpp/open_connection "db" (cpp/& connection))]
                     (try [status (cpp/connection_name connection)]
                          (finally (cpp/close_connection connection)))))
  (expect 12 (let [m (cpp/measure.)] (cpp/measure (cpp/& m)) (.-size m))))

(defn callbacks [increment]
  (expect 6 (cpp/fold_range 4 (fn [total i] (+ total i))))
  (expect [3 2] [(cpp/shapes.Apply inc 2) (cpp/shapes.Apply increment 1)])
  (expect :a (cpp/std.invoke (fn [] :a)))
  (expect "on thread" (cpp/shapes.OnThread #(str "on " %)))
  (expect 9 (let [v (#cpp (std.vector int))]
              (doseq [n [3 9 1]] (.push_back v n))
              (cpp/std.sort (.begin v) (.end v) >)
              (.front v))))

(defn run []
  (functions)
  (names)
  (enums 1)
  (overloads)
  (unknown-types 1 2 "hi")
  (conversions 5000000000)
  (clojure-values {:c 3})
  (out-parameters)
  (callbacks inc))
