(ns faults.stream-chains
  "A chain of any depth either works or overflows the stack, and what threads share stays sound."
  (:import (java.io BufferedReader ByteArrayInputStream ByteArrayOutputStream DataInputStream DataOutputStream
                    InputStream OutputStream PrintWriter PushbackReader Reader StringReader StringWriter Writer)
           (java.nio ByteBuffer)
           (java.util.regex Matcher)))

(defn chain [wrap innermost] (nth (iterate wrap innermost) 200000))

(defn survives [label & operations]
  (doseq [operation operations]
    (try (operation) (catch StackOverflowError _)))
  (println label "survived"))

(deftype Wrapped [^CharSequence inner]
  CharSequence
  (length [_] (.length inner))
  (charAt [_ index] (.charAt inner index))
  (toString [_] (.toString inner)))

(defn chains []
  (let [^Reader reader (chain #(PushbackReader. %) (StringReader. "(a b) c"))]
    (survives "readers" #(.read reader) #(.ready reader) #(read reader) #(.close reader)))
  (let [^InputStream input (chain #(DataInputStream. %) (ByteArrayInputStream. (byte-array 4)))]
    (survives "input" #(.read input) #(.available input) #(.close input)))
  (let [^Writer writer (chain #(PrintWriter. ^Writer %) (StringWriter.))]
    (survives "writers" #(.write writer "a") #(.flush writer) #(.close writer)))
  (let [^OutputStream output (chain #(DataOutputStream. %) (ByteArrayOutputStream.))]
    (survives "output" #(.write output 1) #(.flush output)))
  (let [text (chain ->Wrapped "abc")]
    (survives "text" #(count text) #(str text) #(re-find #"b" text) #(.append (StringBuilder.) ^CharSequence text))))

(defn race [label & operations]
  (->> operations
       (mapv (fn [operation] (future (dotimes [_ 1000] (try (operation) (catch Exception _))))))
       (run! deref))
  (println label "survived"))

(defn races []
  (let [long-text (apply str (repeat 300 "ab"))
        ^Matcher m (re-matcher #"(a)(b)" long-text)]
    (race "matcher" #(do (.reset m "a") (.usePattern m #"a")) #(do (.reset m long-text) (.usePattern m #"(a)(b)()()"))
          #(re-find m) #(.replaceFirst m "$0") #(.hitEnd m)))
  (let [reader (BufferedReader. (StringReader. (apply str (repeat 3000 "line\r\n"))) 16)]
    (race "reader" #(.readLine reader) #(.read reader) #(do (.mark reader 40) (.skip reader 30) (.reset reader))))
  (let [buffer (ByteBuffer/allocate 64)]
    (race "buffer" #(.putLong buffer 1) #(.flip buffer) #(.compact buffer) #(hash buffer)))
  (let [builder (StringBuilder.)]
    (race "builder" #(.append builder "\u0100b") #(.setLength builder 1) #(.reverse builder) #(str builder))))

(defn -main []
  (chains)
  (races)
  (shutdown-agents))
