(ns further.codec
  "Encodes and decodes forms, paths and tokens, with ring-codec."
  (:require [bench.harness :as harness]
            [ring.util.codec :as codec]))

(defn- params [i]
  {"q" (str "café & crème " i)
   "page" (str (mod i 50))
   "tag" ["new" (str "size=" (mod i 7))]
   "next" (str "/shop/items/" i "?sort=price")})

(defn- round-trip [i]
  (let [query (codec/form-encode (params i))
        path (codec/url-encode (str "reports/2024 Q" (inc (mod i 4)) "/résumé #" i ".pdf"))
        token (codec/base64-encode (.getBytes (str "user-" i ":open sesame") "UTF-8"))]
    [query (codec/form-decode query)
     path (codec/url-decode path)
     token (String. (codec/base64-decode token) "UTF-8")]))

(defn run [n]
  (reduce (fn [sum i] (mod (+ (* 31 sum) (hash (round-trip i))) 1000000007))
          0
          (range n)))

(defn -main [& args]
  (harness/main run 8000 args))
