(ns library.text-lengths
  "Text is worked on in blocks, so each operation meets every length around their ends, in both widths."
  (:require [clojure.string :as str]))

(def ^java.util.Random random (java.util.Random. 7))
(defn pick [items] (nth items (.nextInt random (count items))))

(def alphabets
  {:ascii ["a" "b" "Z" "," "/" "@" "[" "\u0000"]
   :latin ["a" "b" "," "é" "É" "ÿ" "ß" "µ"]
   :two-bytes ["a" "b" "," "š" "Ā" "Я" "\u07FF" "\u0080" "İ"]
   :any ["a" "b" "," "日" "ﬁ" "\u0800" "😀" "𐐀" "\uD83D" "\uDE00"]})

(defn samples [alphabet]
  (vec (for [length (concat (range 40) [63 64 65 127 128 129 239 241 257 511 513 1100])]
         (apply str (repeatedly length #(pick alphabet))))))

(defn parts [^String s]
  (let [n (count s)]
    (concat ["" "a" "ab" "š" "aša" "é" s (str s "a")]
            (for [size [1 2 3 17 300] :when (<= size n) start [0 (quot (- n size) 2) (- n size)]]
              (subs s start (+ start size))))))

(defn damaged [^String s]
  (let [bytes (.getBytes s "UTF-8")]
    (when (pos? (alength bytes))
      (aset bytes (.nextInt random (alength bytes)) (unchecked-byte (pick [0x41 0x80 0xC0 0xC2 0xDF 0xF8]))))
    (String. bytes "UTF-8")))

(def operations
  [[:search (fn [^String s]
              (for [^String part (parts s) from [-1 0 1 (- (count s) 16) (count s)]]
                [(.indexOf s part (int from)) (.lastIndexOf s part (int from)) (.startsWith s part (int from))]))]
   [:search-unit (fn [s] (for [c "a,\u0000éš日"] [(str/index-of s c) (str/index-of s c 17) (str/last-index-of s c)]))]
   [:compare (fn [^String s] (for [part (parts s)] [(compare s part) (= s part) (= s (str (StringBuilder. s)))]))]
   [:case (fn [^String s] [(str/upper-case s) (str/lower-case s) (.equalsIgnoreCase s (str/replace s \a \A))
                           (when-not (re-find #"[^\x00-\u07FF]" s)
                             (for [^String part (parts s)] (.compareToIgnoreCase s part)))])]
   [:replace (fn [s] [(for [[from to] ["ab" "aš" "éa" "ša" "šĀ" "\u0000a"]] (str/replace s from to))
                      (for [from ["a" "ab" ","] to ["" "<日>"]] (str/replace s from to))])]
   [:literal-patterns (fn [s] (for [re [#"," #"ab" #"\[" #"a\," #"日" #"a|b" #"\b"]]
                                (when-not (and (= "\\b" (str re)) (re-find #"[^\x00-\x7F]" s))
                                  [(map #(str/split s re %) [0 -1 2]) (str/replace s re "-") (str/replace s re "$0\\$")])))]
   [:build (fn [^String s] [(str s 12 \é s :k) (str s nil s "." s s) (str/reverse s) (.repeat s 5) (str/join \Я [s s])
                            (-> (StringBuilder. s) (.append s) (.append -5) (.append \日) (.append s) str)])]
   [:code (fn [^String s] (for [^String charset ["UTF-8" "latin1" "US-ASCII"] :let [bytes (.getBytes s charset)]]
                            [(vec bytes) (String. bytes charset)]))]
   [:damaged (fn [s] (vec (repeatedly 4 #(damaged s))))]
   [:names (fn [s] [(symbol s) (keyword s) (identical? (keyword s) (keyword (str (StringBuilder. ^String s))))])]
   [:format (fn [s] (format "%s|%d%%%s %<s|%5s%s" s (count s) nil s :k))]])

(defn -main []
  (doseq [kind [:ascii :latin :two-bytes :any]
          :let [texts (samples (alphabets kind))]
          [id operation] operations]
    (println kind id (hash (mapv operation texts)))))
