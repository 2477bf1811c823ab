(ns java.net.idn
  "International domain names, as RFC 3490 has them, in RFC 3492's Punycode."
  (:require [java.net.client.text :as text]
            [kiln.class :refer [defclass]])
  (:import (java.text Normalizer Normalizer$Form)
           (java.util Locale)))

(def ^:private ^:const digits "abcdefghijklmnopqrstuvwxyz0123456789")

(defn- refuse [^String reason] (throw (IllegalArgumentException. reason)))

(defn- points-of [^String label]
  (loop [points [], i 0]
    (if (< i (.length label))
      (let [point (.codePointAt label i)] (recur (conj points (long point)) (+ i (Character/charCount point))))
      points)))

(defn- text-of [points] (apply str (map #(Character/toString (int %)) points)))

(defn- ascii? [label] (every? #(< (int %) 128) label))

(defn- threshold [place bias] (max 1 (min 26 (- (* 36 (inc place)) bias))))

(defn- adapted-bias [delta size first?]
  (let [damped (quot delta (if first? 700 2))]
    (loop [delta (+ damped (quot damped size)), bias 0]
      (if (> delta 455) (recur (quot delta 35) (+ bias 36)) (+ bias (quot (* 36 delta) (+ delta 38)))))))

(defn- number-text [number bias]
  (loop [written "", number number, place 0]
    (let [least (threshold place bias)]
      (if (< number least)
        (str written (nth digits number))
        (recur (str written (nth digits (+ least (rem (- number least) (- 36 least)))))
               (quot (- number least) (- 36 least)) (inc place))))))

;; The code points beyond ASCII are inserted from the least up. Each number leads from one insertion to the next.
(defn- encode [points]
  (let [basic (filter #(< % 128) points)
        insertions (sort (keep-indexed (fn [index point] (when (>= point 128) [point index])) points))]
    (loop [written (str (text-of basic) (when (seq basic) "-")), insertions insertions, size (inc (count basic))
           previous 128, after 0, bias 72]
      (if-let [[point index] (first insertions)]
        (let [position (count (filter #(<= % point) (take index points)))
              delta (+ (* (- point previous) size) (- position after))]
          (recur (str written (number-text delta bias)) (rest insertions) (inc size) (long point) (inc position)
                 (long (adapted-bias delta size (== size (inc (count basic)))))))
        written))))

(defn- decode [^String encoded]
  (let [dash (.lastIndexOf encoded "-")]
    (loop [points (points-of (subs encoded 0 (max dash 0))), left (seq (subs encoded (inc dash))), point 128, after 0
           bias 72]
      (if left
        (let [[delta left] (loop [delta 0, weight 1, place 0, [letter & left] left]
                             (let [digit (.indexOf digits (str (or letter "?"))), least (threshold place bias)]
                               (cond (neg? digit) (refuse "Malformed Punycode")
                                     (< digit least) [(+ delta (* digit weight)) left]
                                     :else (recur (+ delta (* digit weight)) (long (* weight (- 36 least))) (inc place)
                                                  left))))
              size (inc (count points))
              next-point (long (+ point (quot (+ after delta) size)))
              position (long (rem (+ after delta) size))]
          (recur (vec (concat (take position points) [next-point] (drop position points))) left next-point
                 (inc position) (long (adapted-bias delta size (zero? after)))))
        points))))

(defn- ignorable? [point]
  (or (#{0xad 0x34f 0x1806 0x2060 0xfeff} point) (<= 0x180b point 0x180d) (<= 0x200b point 0x200d)
      (<= 0xfe00 point 0xfe0f)))

(defn- prepared
  "Nameprep, by the Unicode version that Kiln has."
  [label flags]
  (let [normal #(Normalizer/normalize % Normalizer$Form/NFKC)
        fold #(if (== % 0x131) "\u0131" (text/lower (.toUpperCase (Character/toString (int %)) Locale/ROOT)))
        result (normal (apply str (map fold (points-of (normal (text-of (remove ignorable? (points-of label))))))))]
    (doseq [point (points-of result) :when (>= point 128) :let [kind (Character/getType (int point))]]
      (cond (and (== kind Character/UNASSIGNED) (not (bit-test flags 0)))
            (refuse (str "An unassigned code point was found in the input " label))
            (or (some #(== kind %) [Character/SPACE_SEPARATOR Character/LINE_SEPARATOR Character/PARAGRAPH_SEPARATOR
                                    Character/CONTROL Character/FORMAT Character/PRIVATE_USE Character/SURROGATE])
                (<= 0xfff9 point 0xffff))
            (refuse (str "A prohibited code point was found in the input " label))))
    result))

(defn- ascii-label [given flags]
  (let [^String label (if (ascii? given) given (prepared given flags))]
    (when (.isEmpty label) (refuse "Empty label is not a legal name"))
    (when (bit-test flags 1)
      (when (some #(and (< (int %) 128) (not= % \-) (not (Character/isLetterOrDigit (char %)))) label)
        (refuse "Contains non-LDH ASCII characters"))
      (when (or (.startsWith label "-") (.endsWith label "-")) (refuse "Has leading or trailing hyphen")))
    (when (and (not (ascii? label)) (.startsWith label "xn--")) (refuse "The input starts with the ACE Prefix"))
    (let [result (if (or (ascii? label) (> (count label) 126)) label (str "xn--" (encode (points-of label))))]
      (if (> (count result) 63) (refuse "The label in the input is too long") result))))

(defn- unicode-label
  "Any label that is not exactly the ASCII form of another stays as it is."
  [label flags]
  (or (try (let [lowered (text/lower (if (ascii? label) label (prepared label flags)))]
             (when (.startsWith lowered "xn--")
               (let [decoded (text-of (decode (subs lowered 4)))]
                 (when (= lowered (ascii-label decoded flags)) decoded))))
           (catch RuntimeException _ nil))
      label))

(defn- by-labels [convert ^String domain flags]
  (let [labels (text/pieces domain ".\u3002\uff0e\uff61"), rooted? (= "" (peek labels))]
    (if (= labels ["" ""])
      "."
      (text/joined "." (concat (map #(convert % flags) (cond-> labels rooted? pop)) (when rooted? [""]))))))

(defclass ^:final java.net.IDN []
  (def ^int ALLOW_UNASSIGNED 1)
  (def ^int USE_STD3_ASCII_RULES 2)
  (^:private new [_])
  (^:static ^String toASCII [^String domain] (IDN/toASCII domain 0))
  (^:static ^String toASCII [^String domain ^int flags] (by-labels ascii-label domain (long flags)))
  (^:static ^String toUnicode [^String domain] (IDN/toUnicode domain 0))
  (^:static ^String toUnicode [^String domain ^int flags] (by-labels unicode-label domain (long flags))))
