(ns diagnostics.newcomer.text)

(defn shout [text]
  (string/upper-case (string/trim text)))

(defn whisper [text]
  (string/lower-case text))

(defn indent [text]
  (str "  " text]))

(defn pad-left [text width]
  (format (str "%" width "s") text))
