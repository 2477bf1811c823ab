(ns csv2json.padding
  "People type `a, b` for `a,b`. data.csv would keep the space, and miss a quote that follows it."
  (:import (java.io Reader)))

(defn- next-state
  "The place in a row after the character `c`. :closed is just after a quote inside a quoted cell."
  [separator state c]
  (cond
    (= state :quoted) (if (= c \") :closed :quoted)
    (or (= c separator) (#{\return \newline} c)) :start
    (and (= c \") (not= state :plain)) :quoted
    :else :plain))

(defn- next-text
  "Reads up to the next character that matters. Returns the text to pass on and the state after it."
  [^Reader in separator state]
  (loop [blanks ""]
    (let [code (.read in)]
      (when-not (neg? code)
        (let [c (char code)
              after (next-state separator state c)]
          (cond
            (and (= after :plain) (#{\space \tab} c)) (recur (str blanks c))
            (and (not= state :start) (not= after :start)) [(str blanks c) after]
            :else [(str c) after]))))))

(defn without-padding
  "Returns a reader of the CSV in `in`, less the blanks around its cells. Quoted blanks stay."
  [in separator]
  (let [state (volatile! :start)
        waiting (volatile! nil)]
    (proxy [Reader] []
      (read
        ([]
         (when-not @waiting
           (when-let [[text after] (next-text in separator @state)]
             (vreset! state after)
             (vreset! waiting (seq text))))
         (if-let [[c & more] @waiting]
           (do (vreset! waiting more) (int c))
           -1))
        ([buffer start _]
         (let [code (.read ^Reader this)]
           (if (neg? code) code (do (aset-char buffer start (char code)) 1)))))
      (close [] (.close ^Reader in)))))
