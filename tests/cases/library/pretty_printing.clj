(ns library.pretty-printing
  "clojure.pprint: data and code at many margins, the printer's vars, and dispatch functions."
  (:require [clojure.pprint :as pp]
            [clojure.string :as string]))

(defrecord Point [x y])
(deftype Box [items])

(defmethod pp/simple-dispatch Box [^Box box]
  (pp/pprint-logical-block :prefix "#box<" :suffix ">"
    (pp/print-length-loop [items (seq (.-items box))]
      (when items
        (pp/write-out (first items))
        (when (next items)
          (.write ^java.io.Writer *out* "; ")
          (pp/pprint-newline :fill)
          (recur (next items)))))))

(defn outline [x]
  (cond
    (map? x) ((pp/formatter-out "~<{~;~1I~@{~<~w =~_ ~w~:>~^, ~_~}~;}~:>") x)
    (vector? x) (pp/pprint-logical-block :per-line-prefix ";; "
                  (doseq [item x]
                    (pp/write-out item)
                    (pp/pprint-newline :mandatory)))
    (seq? x) (pp/pprint-logical-block :prefix "<" :suffix ">"
               (print "head ")
               (pp/pprint-indent :current 2)
               (doseq [item x]
                 (print item \|)
                 (pp/pprint-newline :fill)))
    :else (print x)))

(def data
  [{:a (range 12) :b {:c [1 [2 [3 [4 "five  "]]]] :d (sorted-set 100 200 300 400 500 600)} 'e nil}
   (->Point (long-array (range 95 110)) (Box. [:alpha [:beta :gamma] {:delta 1 :epsilon 2} :zeta 1 2 3]))
   {:n/a 1 'n/b (into clojure.lang.PersistentQueue/EMPTY "queued")}
   (list #'inc ''a '(quote a b) '~b () #{} {} (first {1 2}))])

(def code
  '[(ns my.app "What it does." {:author "me"}
      (:refer-clojure :exclude [map filter])
      (:require [clojure.string :as string] [clojure.set :refer [union difference intersection]] plain)
      (:import (java.io File Reader Writer InputStream) java.util.Date))
    (defn area "Of a shape." {:added 1} ([w] (area w w)) ([w h] (* w h some-long-factor another-one)))
    (defmacro unless [test & body] (if-not test (do something quite long) (when other thing more)))
    (def table (-> source (assoc :first-key 1) (update :second-key inc) (.method argument)))
    (condp = value :first (one thing) :second (another thing entirely) (the default))
    (cond (neg? number) (recur (inc number) total) :else)
    (loop [index 0 [head & tail] (range 100) odd] (fn [x] (map (fn* [p q] (+ p q)) (fn* [p] (inc p)))))
    (let x) (let [a 1]) (defn) (cond) (if) (fn named [x]) (when-let [a @b] 'c)])

(defn -main [& _]
  (doseq [margin [12 30 50 nil]]
    (binding [pp/*print-right-margin* margin]
      (run! pp/pprint data)))
  (doseq [[margin miser] [[30 40] [44 10] [72 40]], form code]
    (pp/write form :dispatch pp/code-dispatch :right-margin margin :miser-width miser)
    (newline))
  (doseq [[length level] [[0 nil] [1 nil] [2 3] [nil 0] [nil 1] [4 2]]]
    (binding [*print-length* length *print-level* level]
      (run! pp/pprint data)
      (pp/with-pprint-dispatch pp/code-dispatch (run! pp/pprint (take 4 (rest code))))))
  (binding [*print-meta* true]
    (pp/pprint (with-meta [(with-meta #{1} {:s 1}) (with-meta {:k (with-meta 'v {:t 2})} {:m 3})
                           (with-meta (list 1) {:l 4})]
                 {:v 5})))
  (binding [*print-namespace-maps* false] (pp/pprint {:n/a 1}))
  (doseq [options [[:base 2] [:base 7 :radix true] [:radix true] [:pretty false :base 16]
                   [:suppress-namespaces true] [:readably false] [:length 2]]]
    (prn (apply pp/write [10 3/4 1.5 'a/b "c" 12N] :stream nil options)))
  (doseq [reference [(atom (range 40)) (delay 1) (promise) (doto (future 2) deref) (volatile! 3) (agent 4)]]
    (print (string/replace (with-out-str (pp/pprint reference)) #"(?s)@\w+|\s+" " ") "\n"))
  (binding [pp/*print-right-margin* 28]
    (pp/with-pprint-dispatch outline
      (pp/pprint {:lines ["one" "two\nthree" [4 5]] :run (range 1000 1012) :map {:key "a long enough value"}})))
  (let [text (java.io.StringWriter.)]
    (binding [*out* (pp/get-pretty-writer text)]
      (pp/fresh-line)
      (print "a")
      (pp/fresh-line)
      (pp/pprint [1 2])
      (flush))
    (pp/pprint :more text)
    (prn (str text)))
  (prn (try (pp/pprint-newline :sideways) (catch IllegalArgumentException _ :refused)))
  (pp/print-table [:a :long-name] [{:a "wide value"} {:long-name [1 2]}])
  (shutdown-agents))
