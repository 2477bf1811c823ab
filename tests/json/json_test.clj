(ns json.json-test
  "Expected values are clojure.data.json's, but for errors and for the options that it lacks."
  (:require [clojure.java.io :as io]
            [clojure.string :as str]
            [clojure.test :refer [are deftest is testing]]
            [kiln.json :as json])
  (:import (java.io EOFException PushbackReader Reader StringReader StringWriter)))

(defn- failure [f & args]
  (try (apply f args) :no-error
       (catch Exception e (ex-message e))))

(deftest values
  (are [text value] (= (pr-str value) (pr-str (json/read-str text)))
    " null " nil
    "[true,false,[],{}]" [true false [] {}]
    "[0,-0,-9223372036854775808,9223372036854775808]" [0 0 Long/MIN_VALUE 9223372036854775808N]
    "[0.1,-0.0,1E2,2.2250738585072011e-308,1e-400]" [0.1 -0.0 100.0 2.225073858507201E-308 0.0]
    "\"\\u0000\\\"\\/\\n\\ud83d\\ude00é€\"" "\u0000\"/\n😀é€"
    "{\"b\":1,\"a\":2,\"b\":3}" (array-map "b" 3 "a" 2)))

(deftest exact-numbers
  (let [digits (apply str (repeat 400 "7"))]
    (is (= digits (json/write-str (json/read-str digits))))
    (is (= [1.10M 1E+400M 3] (json/read-str "[1.10,1e400,3]" :bigdec true)))
    (is (= "[1.10,1E+400,0.5,1.0E21,1.5]" (json/write-str [1.10M 1E+400M 1/2 1e21 (float 1.5)])))))

(deftest functions-while-reading
  (is (= {:a {:b/c [{:a 1}]}} (json/read-str "{\"a\":{\"b/c\":[{\"a\":1}]}}" {:key-fn keyword})))
  (is (= {"A" 2} (json/read-str "{\"a\":1,\"A\":2}" :key-fn str/upper-case)))
  (letfn [(tidy [k v] (cond (= k :drop) tidy (number? v) (inc v) :else v))]
    (is (= {:a 2 :b [1 {:c 3}]}
           (json/read-str "{\"a\":1,\"drop\":{\"x\":1},\"b\":[1,{\"drop\":1,\"c\":2}]}"
                          :key-fn keyword :value-fn tidy)))))

(deftest errors-give-the-place
  (are [text message] (= (str "JSON error at " message) (failure json/read-str text))
    "" "line 1, column 1: expected a value, but found the end of the input"
    "[1,\n 2,]" "line 2, column 4: expected a value, but found ']'"
    "{\"a\" 1}" "line 1, column 6: expected ':' after a key, but found '1'"
    "{a:1}" "line 1, column 2: expected a key in double quotes, but found 'a'"
    "[1" "line 1, column 3: expected ',' or ']', but found the end of the input"
    "\"a\nb\"" "line 1, column 3: expected the rest of a string, but found U+000A"
    "\"\\x\"" "line 1, column 2: this is not an escape that JSON has"
    "[012]" "line 1, column 2: a number cannot have a leading zero"
    "1.e" "line 1, column 3: expected a digit after the decimal point, but found 'e'"
    "1e400" "line 1, column 1: this number is too large for a double: read it with :bigdec true"
    "1 \u0000" "line 1, column 3: expected nothing after the value, but found U+0000")
  (is (= {:line 5001 :column 2}
         (try (json/read-str (str "[" (apply str (repeat 5000 "1,\n")) " ?"))
              (catch Exception e (ex-data e)))))
  (is (thrown? EOFException (json/read-str " ")))
  (is (= :end (json/read-str " " :eof-error? false :eof-value :end))))

(deftest nesting-is-limited
  (let [text #(str (apply str (repeat % "[")) (apply str (repeat % "]")))
        nested #(nth (iterate vector []) (dec %))]
    (is (= (text 1000) (json/write-str (json/read-str (text 1000)))))
    (is (re-find #"column 1001: .* more than 1000 deep" (failure json/read-str (text 200000))))
    (is (re-find #"more than 1000 deep" (failure json/write-str (nested 200000))))
    (is (re-find #"more than 2 deep" (failure json/read-str "[{\"a\":[]}]" :max-depth 2)))
    (is (= (text 2000) (json/write-str (nested 2000) :max-depth 2000)))
    (is (thrown? StackOverflowError (json/read-str (text 1000000) :max-depth 1000000)))))

(defn- plain-reader [text]
  (let [inner (StringReader. text)]
    (proxy [Reader] []
      (read ([] (.read inner)) ([buffer start size] (.read inner ^chars buffer start size)))
      (close []))))

(deftest streams-lose-nothing
  (let [large (vec (range 5000))
        text (str "12 {\"é\":1}" (json/write-str large) "\"s\"true\r\n3 null rest")]
    (doseq [open [#(StringReader. %)
                  #(io/reader (.getBytes ^String % "UTF-8"))
                  #(java.io.InputStreamReader. (io/input-stream (.getBytes ^String % "UTF-8")))
                  #(PushbackReader. (StringReader. %))
                  #(clojure.lang.LineNumberingPushbackReader. (StringReader. %))
                  #(PushbackReader. (plain-reader %))
                  plain-reader]
            :let [reader (open text)]]
      (testing (class reader)
        (is (= [12 {"é" 1} large "s" true 3 nil] (vec (repeatedly 7 #(json/read reader)))))
        (is (= " rest" (slurp reader))))))
  (is (= [1 [2] nil] (json/read-seq (StringReader. "1[2]\nnull\n"))))
  (is (re-find #"BufferedReader" (failure json/read (plain-reader "1[2]"))))
  (is (re-find #"line 3, column 5:" (failure doall (json/read-seq (StringReader. "1\n2\n3 [ }"))))))

(defrecord Point [x y])

(deftest an-endless-string-runs-out-of-a-capped-heap
  (when (System/getenv "KILN_GC_MAX_HEAP_MB")
    (let [started? (atom false)
          endless (proxy [java.io.Reader] []
                    (read [^chars buffer offset length]
                      (java.util.Arrays/fill buffer (int offset) (int (+ offset length)) \a)
                      (when (compare-and-set! started? false true)
                        (aset buffer (int offset) \"))
                      length))]
      (is (thrown? OutOfMemoryError (json/read (java.io.BufferedReader. endless)))))))

(deftest writing
  (are [value text] (= text (json/write-str value))
    [nil true :a/b 'c \d] "[null,true,\"b\",\"c\",\"d\"]"
    {:a #{1} 2 (map inc [1])} "{\"a\":[1],\"2\":[2]}"
    [(->Point 1 2) (long-array [1]) (java.util.ArrayList. [2])] "[{\"x\":1,\"y\":2},[1],[2]]"
    "\"\\/\b\u0001é😀" "\"\\\"\\\\\\/\\b\\u0001\\u00e9\\ud83d\\ude00\""
    [#inst "2024-02-29" #inst "1970-01-01T00:00:00.5Z"]
    "[\"2024-02-29T00:00:00Z\",\"1970-01-01T00:00:00.500Z\"]")
  (is (= "\"é/\\u2028\"" (json/write-str "é/\u2028" :escape-unicode false :escape-slash false)))
  (is (= "{\n  \"a\": [\n    1,\n    {}\n  ]\n}\n" (with-out-str (json/pprint {:a [1 {}]}))))
  (is (= "{\":b\":2}" (json/write-str {:a nil :b 2} :key-fn str :value-fn (fn skip [_ v] (or v skip)))))
  (is (= "[1]" (json/write-str [(atom 1)] :default-fn deref)))
  (let [writer (StringWriter.)]
    (json/write (range 10000) writer)
    (is (= (range 10000) (json/read-str (str writer)))))
  (are [value message] (str/includes? (failure json/write-str value) message)
    ##NaN "no form for ##NaN"
    (atom 1) "no form for a clojure.lang.Atom"
    {nil 1} "a key cannot be nil"))
