# shellcheck shell=bash
# Programs and data that are large in one way each.

# Prints TEXT, COUNT times. In it, <i> stands for 1, 2, 3... and <h> for the number before that.
repeat() {
  TEXT=$2 awk -v count="$1" 'BEGIN {
    parts = split(ENVIRON["TEXT"], literal, /<[hi]>/)
    for (i = 1; i <= count; i++) {
      at = 0
      for (p = 1; p < parts; p++) {
        at += length(literal[p]) + 3
        printf "%s%d", literal[p], substr(ENVIRON["TEXT"], at - 1, 1) == "i" ? i : i - 1
      }
      printf "%s", literal[parts]
    }
  }'
}

# Prints CORE inside COUNT pairs of OPENER and CLOSER.
nest() {
  repeat "$1" "$2"
  printf %s "$3"
  repeat "$1" "$4"
}

# Prints the namespace `big`, with the shape SHAPE at the size COUNT.
program() {
  local n=$2
  echo '(ns big)'
  case $1 in
    functions) echo '(defn f0 [x] x)' && repeat "$n" $'(defn f<i> [x] (if (pos? x) (f<h> (dec x)) [:f<i> x]))\n' ;;
    closures) repeat "$n" $'(defn f<i> [xs k] (mapv (fn [x] (+ x k <i>)) xs))\n' ;;
    definitions) repeat "$n" $'(def v<i> (str "v" <i>))\n' ;;
    records) echo '(defprotocol P (p [x]))' && repeat "$n" $'(defrecord R<i> [a] P (p [_] (+ a <i>)))\n' ;;
    methods) echo '(defmulti m :kind)' && repeat "$n" $'(defmethod m :k<i> [x] (:v<i> x))\n' ;;
    bindings) echo "(defn f [g v0] (let [$(repeat "$n" 'v<i> (g v<h>) ')] v$n))" ;;
    live_bindings) echo "(defn f [g] (let [$(repeat "$n" 'v<i> (g <i>) ')] (g [$(repeat "$n" 'v<i> ')])))" ;;
    branching_bindings) echo "(defn f [g] (let [$(repeat "$n" 'v<i> (if (g) (g <i>) 0) ')] (g [$(repeat "$n" 'v<i> ')])))" ;;
    cond) echo "(defn f [x] (cond $(repeat "$n" '(= x <i>) (str x <i>) ')))" ;;
    or) echo "(defn f [g] (or $(repeat "$n" '(g <i>) ')))" ;;
    case) echo "(defn f [x] (case x $(repeat "$n" ':k<i> (str x <i>) ')))" ;;
    threading) echo "(defn f [m] (-> m $(repeat "$n" '(assoc :k<i> <i>) ')))" ;;
    statements) echo "(defn f [a] $(repeat "$n" '(swap! a + <i>) '))" ;;
    conditionals) echo "(defn f [m] $(repeat "$n" '(when (:k<i> m) (println (inc (:v m)))) '))" ;;
    loops) echo "(defn f [xs] $(repeat "$n" '(doseq [x xs] (println x <i>)) '))" ;;
    constant_items) echo "(def v {$(repeat "$n" ':k<i> [<i> "s<i>"] ')})" ;;
    computed_items) echo "(defn f [g] [$(repeat "$n" '(g <i>) ')])" ;;
    string) echo "(def s \"$(repeat "$n" 'abcdefghié')\")" ;;
    warnings) repeat "$n" $'(defn f<i> [] (throw "text"))\n' ;;
    *) echo "There is no shape $1." >&2 && return 1 ;;
  esac
}
