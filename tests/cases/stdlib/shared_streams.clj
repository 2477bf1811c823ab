(ns stdlib.shared-streams
  "Streams that one thread makes and others go on to use, and pushback."
  (:import (java.io BufferedReader PushbackReader StringReader StringWriter)))

(defn on-four-threads [work]
  (let [others (vec (repeatedly 3 #(future (work))))]
    (into [(work)] (map deref) others)))

(defn sum-units [^java.io.Reader reader]
  (loop [total 0]
    (let [unit (.read reader)]
      (if (neg? unit) total (recur (+ total unit))))))

(defn -main []
  (let [writer (StringWriter.)]
    (on-four-threads #(dotimes [_ 5000] (.append writer \a) (.write writer 955) (.write writer "bc")))
    (prn (sort (frequencies (str writer)))))
  (doseq [wrap [identity #(BufferedReader. %) #(PushbackReader. %) #(PushbackReader. (BufferedReader. %))]]
    (let [reader (wrap (StringReader. (apply str (repeat 10000 "abλ"))))]
      (prn (reduce + (on-four-threads #(sum-units reader))))))
  (let [reader (PushbackReader. (StringReader. "xyz") 4)
        buffer (char-array 5)]
    (.unread reader (char-array "abcd") 1 3)
    (.unread reader 65)
    (prn (try (.unread reader 66) (catch java.io.IOException _ :full)))
    (prn (char (.read reader)) (.read reader buffer 0 5) (String. buffer) (.read reader) (.read reader))
    (.close reader)
    (prn (try (.read reader) (catch java.io.IOException _ :closed))))
  (shutdown-agents))
