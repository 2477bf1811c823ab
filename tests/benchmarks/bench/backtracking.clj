(ns bench.backtracking
  "Solves sudokus and corrects spellings: backtracking with sets, for and some,
  and a memoised edit distance."
  (:require [bench.harness :as harness]
            [clojure.set :as set]))

(def puzzles
  ["003020600900305001001806400008102900700000008006708200002609500800203009005010300"
   "200080300060070084030500209000105408000000000402706000301007040720040060004010003"
   "000000907000420180000705026100904000050000040000507009920108000034059000507000000"
   "030050040008010500460000012070502080000603000040109030250000098001020600080060020"])

(def digits (set (range 1 10)))
(def cells (for [row (range 9) column (range 9)] [row column]))

(def peers
  (memoize
   (fn [[row column :as cell]]
     (set (for [[r c :as other] cells
                :when (and (not= other cell)
                           (or (= r row)
                               (= c column)
                               (= [(quot r 3) (quot c 3)] [(quot row 3) (quot column 3)])))]
            other)))))

(defn parse-board [text]
  (into {} (remove (comp zero? second) (map vector cells (map #(Character/digit % 10) text)))))

(defn candidates [board cell]
  (set/difference digits (set (keep board (peers cell)))))

(defn solve [board]
  (if-let [open (seq (remove board cells))]
    (let [[cell options] (apply min-key (comp count second)
                                (for [cell open] [cell (candidates board cell)]))]
      (some #(solve (assoc board cell %)) (sort options)))
    board))

(defn edit-distance [from to]
  (let [distance (memoize
                  (fn [distance a b]
                    (cond
                      (empty? a) (count b)
                      (empty? b) (count a)
                      :else (min (inc (distance distance (rest a) b))
                                 (inc (distance distance a (rest b)))
                                 (+ (if (= (first a) (first b)) 0 1)
                                    (distance distance (rest a) (rest b)))))))]
    (distance distance (seq from) (seq to))))

(def dictionary
  ["separate" "definitely" "necessary" "occurrence" "accommodate" "rhythm" "conscience"
   "maintenance" "privilege" "restaurant" "schedule" "threshold" "vacuum" "weird"])

(def typos ["seperate" "definately" "neccesary" "acomodate" "rythem" "priviledge" "treshold"])

(defn correct [word]
  (first (sort-by #(edit-distance word %) dictionary)))

(defn run [size]
  {:corners (vec (for [puzzle (take size (cycle puzzles))
                       :let [solution (solve (parse-board puzzle))]]
                   (apply str (map solution [[0 0] [0 1] [0 2]]))))
   :corrections (frequencies (map correct (take (* 2 size) (cycle typos))))})

(def default-size 8)

(defn -main [& args]
  (harness/main run default-size args))
