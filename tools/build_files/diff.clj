(ns build-files.diff
  "Shows a change as a unified diff."
  (:require [clojure.string :as str]))

(def ^:private context-lines 3)

(defn- script
  "A shortest list of [mark line] that turns one vector of lines into another, by Myers's algorithm.
  Each round keeps, for each diagonal, the attempt that has got furthest."
  [before after]
  (let [slide (fn [{:keys [x y steps] :as attempt}]
                (if (and (< x (count before)) (= (before x) (get after y)))
                  (recur {:x (inc x) :y (inc y) :steps (conj steps [" " (before x)])})
                  attempt))
        moves (fn [{:keys [x y steps]}]
                (cond-> []
                  (< x (count before)) (conj {:x (inc x) :y y :steps (conj steps ["-" (before x)])})
                  (< y (count after)) (conj {:x x :y (inc y) :steps (conj steps ["+" (after y)])})))]
    (loop [attempts [(slide {:x 0 :y 0 :steps ()})]]
      (if-let [done (first (filter #(and (= (:x %) (count before)) (= (:y %) (count after))) attempts))]
        (reverse (:steps done))
        (recur (mapv #(slide (apply max-key :x (reverse %)))
                     (partition-by #(- (:x %) (:y %)) (mapcat moves attempts))))))))

(defn- lines [text]
  (if (empty? text) [] (str/split-lines text)))

(defn unified
  "The diff of a file, whose text `before` is nil if it is new."
  [{:keys [path before after]}]
  (let [steps (vec (script (lines before) (lines after)))
        shown? (fn [index]
                 (some #(#{"-" "+"} (first (get steps %)))
                       (range (- index context-lines) (+ index context-lines 1))))
        extent (fn [indices other-mark]
                 (let [count-of (fn [indices] (count (remove #(= other-mark (first (steps %))) indices)))
                       length (count-of indices)]
                   (str (+ (count-of (range (first indices))) (min 1 length)) "," length)))]
    (str "--- " (if before path "/dev/null") "\n+++ " path "\n"
         (str/join (for [hunk (partition-by (comp boolean shown?) (range (count steps)))
                         :when (shown? (first hunk))]
                     (str "@@ -" (extent hunk "+") " +" (extent hunk "-") " @@\n"
                          (str/join (for [index hunk] (str (str/join (steps index)) "\n")))))))))
