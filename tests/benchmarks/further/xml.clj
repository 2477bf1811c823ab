(ns further.xml
  "Builds orders as XML, emits them, parses them again and totals them, with data.xml."
  (:require [bench.harness :as harness]
            [clojure.data.xml :as xml]))

(defn- order [i]
  (xml/sexp-as-element
    [:order {:id (str i) :status (if (even? i) "open" "paid")}
     [:customer {:country "NZ"} (str "Smith & Sons <" i ">")]
     [:lines (for [j (range 8)]
               [:line {:sku (str "A-" (mod (* i j) 97)) :quantity (str (inc j))}
                [:price (str (+ 100 (mod (* i 7 j) 900)))]])]]))

(defn- total [document]
  (reduce + (for [{:keys [tag attrs content]} (xml-seq document)
                  :when (= tag :line)]
              (* (parse-long (:quantity attrs))
                 (parse-long (-> content first :content first))))))

(defn run [n]
  (reduce (fn [[characters amount] i]
            (let [text (xml/emit-str (xml/element :batch {:number (str i)} (order i) (order (inc i))))]
              [(+ characters (count text)) (+ amount (total (xml/parse-str text)))]))
          [0 0]
          (range n)))

(defn -main [& args]
  (harness/main run 300 args))
