(ns library.unicode-version
  "Characters, strings and patterns all know the JVM's version of Unicode.")

(defn text [& points] (apply str (map #(String. (Character/toChars (int %))) points)))

(defmacro digest
  "A number that sums up `answer`, a long, for each code point of the planes that have letters."
  [[point] answer]
  `(loop [next# 0, sum# 0]
     (if (< next# 0x33000)
       (let [~point (int next#)]
         (recur (inc next#) (unchecked-add (unchecked-multiply 31 sum#) (long ~answer))))
       sum#)))

;; Additions of Unicode 15, 15.1 and 16, then one that changed its category, and one that is unassigned.
(def samples [0x1e4d0 0x1fae8 0x2ebf0 0x31ef 0x897 0x1c89 0xa7cb 0x264 0x10d40 0x10d50 0x10d85 0x1fae9 0x1171e 0x10d66])

(def properties [#"\p{L}" #"\p{Lu}" #"\p{Mn}" #"\p{Mc}" #"\p{Nd}" #"\p{Cn}" #"\p{IsHan}" #"\p{IsGaray}" #"(?U)\w" #"(?iu)\u0264"])

(def clusters
  [[0x1f600 0x1f601]
   [0x1f468 0x200d 0x1f469 0x1f3fb]
   [0x61 0x897]
   [0x915 0x94d 0x937]
   [0x995 0x9be 0x9cd 0x9b7]
   [0x16d63 0x16d67]
   [0x10d66 0x301]
   [0x378 0x301]
   [0x600 0x10d66]
   [0x1f1e9 0x1f1ea 0x1f1eb]])

(defn -main [& _]
  (prn :categories (digest [p] (Character/getType p)))
  (prn :cases (digest [p] (Character/toUpperCase p)) (digest [p] (Character/toLowerCase p)) (digest [p] (Character/toTitleCase p)))
  (prn :digits (digest [p] (Character/digit p 10)))
  (prn :mirrored (digest [p] (if (Character/isMirrored p) 1 0)))
  (doseq [point samples, :let [p (int point), ^String s (text p)]]
    (prn (Long/toHexString point) (Character/getType p) (Character/isAlphabetic p) (Character/isIdeographic p) (Character/isEmoji p)
         (.codePointAt (.toUpperCase s) 0) (.codePointAt (.toLowerCase s) 0) (filter #(re-matches % s) properties)))
  (doseq [points clusters]
    (prn (map #(Long/toHexString %) points) (map count (re-seq #"\X" (apply text points)))))
  (prn :flag-from-its-middle (count (second (re-find #"^.(\X)" (text 0x1f1e9 0x1f1ea 0x1f1eb))))))
