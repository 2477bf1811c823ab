(ns ir.pure-pipelines
  "Stages that only compute become one loop. If it throws, the stages run instead.")

(defn sum-of-odd-squares [^long n]
  (->> (range n) (map #(* % %)) (filter odd?) (reduce + 0)))
