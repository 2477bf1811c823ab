(ns library.cl-format
  "Every directive of clojure.pprint/cl-format."
  (:require [clojure.pprint :as pp]))

(defn attempt [control arguments]
  (try (apply pp/cl-format nil control arguments) (catch Exception _ :error)))

(defn each [controls values]
  (doseq [control controls]
    (apply prn control (map #(attempt control [%]) values))))

(defn -main [& _]
  (each ["~a" "~s" "~7,3,1,'*a" "~6@s" "~d" "~@d" "~12,'.,'_,2:d" "~:b" "~o" "~8,'0x" "~3r" "~36,6r"]
        [0 -1234567 255N 2.0 2.5 3/4 "s" nil])
  (each ["~r" "~:r" "~@r" "~:@r"] [0 1 12 20 49 100 -105 999 1000 3999 1000001 12000000000 (bigint 1e70)])
  (each ["~c" "~:c" "~@c" "~'o@c" "~'u@c"] [\a \space \newline (char 1) (char 200)])
  (each ["~f" "~,2f" "~,0f" "~6f" "~3f" "~4,2f" "~3,2f" "~8,2,,,'_@f" "~4,1,,'#f"
         "~e" "~,2e" "~10,3,2e" "~9,2,1,,'*e" "~10,3,,0e" "~8e"
         "~g" "~10,2g" "~12,4,1g" "~$" "~3,3$" "~,,9@$" "~,,9,'*:$"]
        [0.0 1.0 -0.5 0.005 3.14159 99.995 1234567.891 1e21 1.5e-12 100 2/3 1.250M])
  (each ["~,1,2f" "~10,3,,2e" "~12,4,,-1,,,'d@e"] [1.0 -0.5 0.005 99.995 1e21 2/3])
  (doseq [[control & arguments]
          [["~v,vd|~#d|" \x 5 1 2 3 4] ["a~%b~2%c~&~&d~2&e~|~3~"] ["a~\n   b~:\n  c~@\n  d"]
           ["~d pon~:@p, ~d cat~:p~p" 1 2 1] ["ab~6tc~6,4td~3@te~1,8@tf"] ["~a~*~a~2:*~a~0@*~a" 1 2 3]
           ["~?|~@?|~a" "~a-~a" [1 2 3] "~a" 4 5] ["~(AB Cd~) ~:(aB-cD e'f 1x~) ~@( aB cD~) ~:@(~a~)" "ab"]
           ["~[a~;b~]~[a~;b~]~1[a~;b~]~#[x~;y~:;z~]" 0 7 1] ["~@[<~a>~]~@[<~a>~]~:[n~;y~]" nil 1 2]
           ["~{~a=~a~^, ~}" [1 2 3 4]] ["~2{~a~}" (range)] ["~{x~:}|~{x~}" [] []] ["~{~}" "<~a>" [1 2]]
           ["~:{(~a~^ ~a)~}" [[1 2] [3] [4 5 6]]] ["~:{~a~:^,~}" [[1] [2]]] ["~@{~a~^/~}." 1 2 3]
           ["~:@{~a:~a ~}" [1 2] [3 4]] ["~1@{~a~}~a" 1 2] ["a~^b"] ["a~0^b"] ["a~1,2^b~1,2,3^c"]
           ["~{~a~#[~; and ~:;, ~]~}" [1 2 3]] ["~{~(~a~^X~)~}" ["A" "B"]]
           ["~10<a~>|~10:<a~>|~10@<a~>|~10:@<a~>|"] ["~11<a~;b~;cc~>|~12,,,'.:@<a~;b~>|~3,4,2<aa~;bb~>"]
           ["~12<~a~;~^~a~;~^~a~>|" 1 2] ["~{~<~%;; ~1,20:; ~a~>~^,~}" (range 1000 1009)]
           ["~:<~a ~a~:>|~<[~;~@{~w~^ ~:_~}~;]~:>" [1 2] (range 40)] ["~<ab~2i~:@_c~:i~:@_d~:>" []]
           ["~,2f ~,2f" -0.0 -0.001] ["~w ~:w ~@w" "a" [1] {:b 2}] ["~a"] ["~q" 1] ["~{a" []] ["a~}"] ["~"] ["~1,2%"] ["~{a~}" [1]]]]
    (prn control (attempt control arguments)))
  (binding [pp/*print-base* 16 pp/*print-radix* true]
    (pp/cl-format true "~a ~s ~d~%" 255 1/17 255))
  (prn ((pp/formatter "~a+~a") nil 1 2))
  ((pp/formatter "~a~%") *out* :to-writer))
