(ns bench.combinators
  "Parses a configuration language with combinators made of closures, reports
  errors with ex-info, and prints what it parsed."
  (:require [bench.harness :as harness]
            [clojure.string :as str]))

;; A parser takes {:input :position} and returns [value state], or nil.
(defn satisfy [accept?]
  (fn [{:keys [input position] :as state}]
    (when-let [c (get input position)]
      (when (accept? c)
        [c (update state :position inc)]))))

(defn fmap [f parser]
  (fn [state]
    (when-let [[value state] (parser state)]
      [(f value) state])))

(defn chain [& parsers]
  (fn [state]
    (reduce (fn [[values state] parser]
              (if-let [[value state] (parser state)]
                [(conj values value) state]
                (reduced nil)))
            [[] state]
            parsers)))

(defn choice [& parsers]
  (fn [state] (some #(% state) parsers)))

(defn many [parser]
  (fn [state]
    (loop [values [] state state]
      (if-let [[value state] (parser state)]
        (recur (conj values value) state)
        [values state]))))

(defn expect [description parser]
  (fn [state]
    (or (parser state)
        (throw (ex-info (str "Expected " description) (select-keys state [:position]))))))

(defn text-of [parser]
  (fmap (fn [[head tail]] (apply str head tail)) (chain parser (many parser))))

(defn token [parser] (fmap first (chain parser (many (satisfy #{\space \newline})))))
(defn literal [c] (token (satisfy #(= c %))))
(defn between [open parser close]
  (fmap second (chain (literal open) parser (expect (pr-str close) (literal close)))))

(declare value)

(def number (fmap parse-long (token (text-of (satisfy #(Character/isDigit %))))))
(def word (fmap keyword (token (text-of (satisfy #(Character/isLetter %))))))
(def string (between \" (text-of (satisfy #(not= \" %))) \"))
(def entry (fmap (juxt first last) (chain word (expect "=" (literal \=)) (expect "a value" #(value %)))))
(def table (fmap #(into {} %) (between \{ (many entry) \})))
(def value (choice number word string table (between \[ (many #(value %)) \])))

(defn parse [input]
  (try
    {:value (first (value {:input input :position 0}))}
    (catch clojure.lang.ExceptionInfo e
      {:error (str (ex-message e) " at " (:position (ex-data e)))})))

(defn document
  "Every fifth one has a mistake."
  [i]
  (str "{ name = \"service number " i "\"\n  ports = [" (str/join " " (range i (+ i 4))) "]\n"
       "  limits = { memory = " (* 64 (mod i 9)) " mode " (when (pos? (mod i 5)) "= ") "strict }\n"
       "  routes = [{ path = \"/\" to = home } { path = \"/users\" to = users }] }"))

(defn run [size]
  (let [results (map (comp parse document) (range size))
        printed (map (comp pr-str :value) (filter :value results))]
    {:sample (first printed)
     :characters (reduce + (map count printed))
     :errors (into (sorted-map) (frequencies (keep :error results)))}))

(def default-size 1600)

(defn -main [& args]
  (harness/main run default-size args))
