(ns library.text-edges
  "The short paths for text, on both sides of each limit that chooses one."
  (:require [clojure.string :as str]))

(defn text [length unit] (apply str (take length (cycle unit))))
(defn outcome [f & args] (try (apply f args) (catch Exception e (symbol (.getName (class e))))))
(defn show [id results] (println id (hash (vec results))))

(defn -main []
  (show :latin-case
        (for [code (range 256) lead [0 15 16 40] :let [s (str (text lead "aB") (char code))]]
          [(str/upper-case s) (str/lower-case s)]))
  (show :hashes (for [length (range 70) unit ["aÿ\u0000" "\uFFFFaš"]] (.hashCode ^String (text length unit))))
  (show :names
        (for [ns-length [nil 0 1 15 16 17] length [0 1 14 15 16 17 33] unit ["abc" "aš"]
              :let [parts #(vector (some-> ns-length (text "xy")) (text length unit))]]
          [(str (apply keyword (parts))) (str (apply symbol (parts)))
           (identical? (apply keyword (parts)) (apply keyword (parts)))
           (= (apply symbol (parts)) (symbol (first (parts)) (str (text length unit) "\u0000")))]))
  (show :joins (for [a (range 18) b (range 18)] (str (text a "abc") nil (text b "xyé"))))
  (show :replace
        (for [lead [0 15 1023 1024 1500] length [5 16 47 1100 2500]
              [from to] [["aab" ""] ["a" (text 16 "xy")] ["a" (text 17 "xy")] [(text 16 "aab") "-"] ["b" "b"]]]
          (str/replace (str (text lead ".") (text length "aabaabaabaabaabaaxbab")) from to)))
  (show :longs
        (for [sign ["" "-" "+" "--"] length (range 11) tail ["" "0" "/" ":" "é" "\u0000" "٣"]]
          (parse-long (str sign (text length "9081") tail))))
  (show :fixed
        (for [spec ["%f" "%.0f" "%.2f" "%-22.8f|" "%40.9f" "%,.2f"]
              x [0.0 -0.0 0.5 -0.004 0.995 1.005 2.5 1e-9 5e-9 1e-20 1.2345678901234567e-5 4.9e-324
                 9999999999.999998 1e10 1e7 ##NaN ##-Inf]]
          (format spec x)))
  (show :doubles
        (let [random (java.util.Random. 3)]
          (for [scale [1e-4 1e-3 0.01 0.1 1.0 -10.0 1e3 1e6 1e7 1e8]
                x (concat [1.0 0.5 0.25 1.024 (Math/nextDown 1.0) (Math/nextUp 1.0)]
                          (repeatedly 300 #(.nextDouble random))
                          (for [digits (range 1 16)] (parse-double (str "0." (text digits "307")))))]
            (str (* scale x)))))
  (show :padded (for [spec ["%5d" "%-35d|" "%-5%" "%16s" "%-19S|" "%-d"] x [-7 nil]] (outcome format spec x)))
  (show :patterns
        (for [length [0 159 160 161] groups [1 11 12 13] :let [re (re-pattern (.repeat "(a|b)" groups)) s (text length "abc")]]
          [(re-find re s) (re-matches re (text groups "ab")) (str/replace-first s re "$1$1")
           (str/replace s #"a." #(str/replace % #"\w" "<$0>"))]))
  (let [asked (atom 0)]
    (prn (str/escape "a<a<š" {\< "&lt;" \a false \š 1}) (str/escape "aaa" (fn [_] (when (odd? (swap! asked inc)) \-))))
    (prn (outcome str/escape "a" nil) (str/escape "" nil) (outcome str/reverse nil) (outcome re-find #"a" nil)))
  (prn (for [^String charset ["UTF-8" "UTF-16" "UTF-8" "utf8" "nonesuch" nil]]
         (outcome #(count (.getBytes "é" charset))))))
