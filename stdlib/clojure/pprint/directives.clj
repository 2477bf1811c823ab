;; Running the directives of cl-format.
;;
;; Arguments are read through a cursor: a volatile map of :all, :left and :index, and inside ~:{ also
;; :outer, the cursor over the sublists. Running parts gives nil, or how a ~^ has ended them: :round
;; or, for ~:^, :iteration.
(in-ns 'clojure.pprint)

(declare run-parts)

(defn- cursor-over [arguments]
  (volatile! {:all arguments :left (seq arguments) :index 0}))

(defn- take-argument! [cursor]
  (let [{:keys [left index]} @cursor]
    (when-not left
      (throw (Exception. "Not enough arguments for format definition")))
    (vswap! cursor assoc :left (next left) :index (inc index))
    (first left)))

(defn- go-to! [cursor index]
  (vswap! cursor assoc :left (seq (drop index (:all @cursor))) :index index)
  nil)

(defn- skip! [cursor n]
  (go-to! cursor (+ (:index @cursor) n)))

(defn- parameter-values
  "The last parameter takes its argument first, as on the JVM and unlike in Common Lisp."
  [directive cursor]
  (->> (rseq (:parameters directive))
       (mapv #(case % :next-argument (take-argument! cursor) :arguments-left (count (:left @cursor)) %))
       rseq
       vec))

(defn- run-to-string
  "What the parts print, and how they ended."
  [parts cursor]
  (binding [*out* (StringWriter.)]
    (let [exit (run-parts parts cursor)]
      [(str *out*) exit])))

(defn- round-up [n step]
  (+ n (mod (- n) step)))

(defn- padded [text left? [width step least padding]]
  (let [least (or least 0)
        missing (max 0 (- (or width 0) (count text) least))
        fill (repeated (+ least (round-up missing (or step 1))) (or padding \space))]
    (if left? (str fill text) (str text fill))))

(defn- character-name [character]
  (let [code (bit-and (int character) 127)]
    (str (when (bit-test (int character) 7) "Meta-")
         (or ({8 "Backspace" 9 "Tab" 10 "Newline" 13 "Return" 32 "Space" 127 "Control-?"} code)
             (if (< code 32) (str "Control-" (char (+ code 64))) (char code))))))

(defn- argument-text
  "What a directive that formats one argument makes of x."
  [{:keys [code colon? at?]} [option :as options] x]
  (case code
    \A (padded (or (rational-text x) (print-str x)) at? options)
    \S (padded (or (rational-text x) (pr-str x)) at? options)
    (\D \B \O \X) (integer-text x ({\D 10 \B 2 \O 8 \X 16} code) colon? at? options)
    \R (cond option (integer-text x option colon? at? (rest options))
             at? (roman-text x colon?)
             colon? (ordinal-text x)
             :else (cardinal-text x))
    \P (if (= x 1) (if at? "y" "") (if at? "ies" "s"))
    \C (cond colon? (character-name x)
             (not at?) (print-str x)
             (= option \o) (str "\\o" (pad-left (digits (int x) 8) 3 0))
             (= option \u) (str "\\u" (pad-left (digits (int x) 16) 4 0))
             :else (pr-str x))
    \F (fixed-text x at? options)
    \E (exponential-text x at? options)
    \G (general-text x at? options)
    \$ (money-text x colon? at? options)))

(defn- tab-width [relative? [target step]]
  (let [column (:column @(current-layout)), target (or target 1), step (or step 1)]
    (cond
      relative? (if (pos? step) (- (round-up (+ column target) step) column) target)
      (< column target) (- target column)
      (zero? step) 0
      :else (- step (rem (- column target) step)))))

(defn- capitalized
  "Text in lower case, but for the start of every word, or else for its first letter."
  [text every-word?]
  (let [result (StringBuilder. (string/lower-case text))]
    (loop [index 0, due? true]
      (if (< index (.length result))
        (let [character (.charAt result index)]
          (when due?
            (.setCharAt result index (Character/toUpperCase character)))
          (recur (inc index)
                 (if every-word?
                   (not (or (Character/isLetterOrDigit character) (= character \_)))
                   (and due? (not (Character/isLetter character))))))
        (str result)))))

(defn- run-case [{:keys [colon? at? clauses]} cursor]
  (let [[text exit] (run-to-string (first clauses) cursor)]
    (put (cond (and colon? at?) (string/upper-case text)
               (or colon? at?) (capitalized text colon?)
               :else (string/lower-case text)))
    exit))

(defn- run-choice [{:keys [colon? at? clauses ends]} selector cursor]
  (let [choice (or selector (take-argument! cursor))
        default (when (:colon? (peek (pop ends))) (peek clauses))]
    (run-parts (cond colon? (get clauses (if choice 1 0))
                     at? (when choice (skip! cursor -1) (first clauses))
                     :else (nth clauses choice default))
               cursor)))

(defn- run-iteration [{:keys [colon? at? clauses ends]} limit cursor]
  (let [body (or (not-empty (first clauses)) (parse-control (take-argument! cursor)))
        source (if at? cursor (cursor-over (take-argument! cursor)))]
    (loop [round 0]
      (let [{:keys [left index]} @source]
        (when (and (or left (and (zero? round) (:colon? (peek ends))))
                   (or (nil? limit) (< round limit)))
          (let [exit (run-parts body (if colon?
                                       (doto (cursor-over (when left (take-argument! source)))
                                         (vswap! assoc :outer source))
                                       source))]
            (when-not (if colon? (= exit :iteration) exit)
              (when (and left (nil? limit) (= index (:index @source)))
                (throw (RuntimeException. "The body of a ~{ takes no argument, so it would never end")))
              (recur (inc round)))))))))

(defn- run-block [{:keys [colon? clauses]} cursor]
  (let [[prefix body suffix] (if (next clauses) clauses (cons nil clauses))
        literal (fn [clause default] (if clause (first (filter string? clause)) (when colon? default)))
        inner (cursor-over (take-argument! cursor))]
    (call-in-block (literal prefix "(") nil (literal suffix ")") #(run-parts body inner))))

(defn- run-justification [{:keys [colon? at? clauses ends]} [width step least padding] cursor]
  (let [overflow (when (and (next clauses) (:colon? (first ends)))
                   (first (run-to-string (first clauses) cursor)))
        [spare line-width] (when overflow (parameter-values (first ends) cursor))
        texts (reduce (fn [texts clause]
                        (let [[text exit] (run-to-string clause cursor)]
                          (if exit (reduced texts) (conj texts text))))
                      []
                      (if overflow (rest clauses) clauses))
        ;; Padding goes between neighbours, so an empty text at either end puts some there.
        pieces (concat (when (or colon? (and (not at?) (= 1 (count texts)))) [""]) texts (when at? [""]))
        gaps (max 1 (dec (count pieces)))
        used (reduce + (map count texts))
        width (or width 0)
        total (+ width (round-up (max 0 (- (+ used (* gaps (or least 0))) width)) (or step 1)))
        {:keys [column margin]} (when overflow @(current-layout))]
    (when (and overflow (> (+ column (or spare 0) total) (or line-width margin)))
      (put overflow))
    (doseq [[index piece] (map-indexed vector pieces)]
      (put piece)
      (when (< index gaps)
        (put (repeated (quot (- (+ total gaps) used index 1) gaps) (or padding \space)))))))

(defn- escape [colon? [a b c] cursor]
  (when (cond c (<= a b c)
              b (= a b)
              a (= a 0)
              :else (not (:left @(or (when colon? (:outer @cursor)) cursor))))
    (if colon? :iteration :round)))

(defn- run-plain
  "Runs a directive that cannot end the parts around it."
  [{:keys [code colon? at?] :as directive} [n :as options] cursor]
  (case code
    \% (dotimes [_ (or n 1)] (prn))
    \& (when (pos? (or n 1))
         (fresh-line)
         (dotimes [_ (dec (or n 1))] (prn)))
    \| (put (repeated (or n 1) \formfeed))
    \~ (put (repeated (or n 1) \~))
    \newline (when at? (prn))
    \T (put (repeated (tab-width at? options) " "))
    \* (if at? (go-to! cursor (or n 0)) (skip! cursor (* (or n 1) (if colon? -1 1))))
    \_ (pprint-newline (if colon? (if at? :mandatory :fill) (if at? :miser :linear)))
    \I (pprint-indent (if colon? :current :block) (or n 0))
    \{ (run-iteration directive n cursor)
    \< (if (:colon? (peek (:ends directive)))
         (run-block directive cursor)
         (run-justification directive options cursor))
    (do (when (and colon? (= code \P))
          (skip! cursor -1))
        (put (argument-text directive options (take-argument! cursor))))))

(defn- run-directive [{:keys [code colon? at?] :as directive} cursor]
  (let [options (parameter-values directive cursor)]
    (case code
      \^ (escape colon? options cursor)
      \( (run-case directive cursor)
      \[ (run-choice directive (first options) cursor)
      \? (let [parts (parse-control (take-argument! cursor))]
           (if at?
             (run-parts parts cursor)
             (do (run-parts parts (cursor-over (take-argument! cursor))) nil)))
      \W (let [x (take-argument! cursor)]
           (if (or colon? at?)
             (apply write x (concat (when at? [:level nil :length nil]) (when colon? [:pretty true])))
             (when (write-out x) :round)))
      (do (run-plain directive options cursor) nil))))

(defn- run-parts [parts cursor]
  (some #(if (string? %) (put %) (run-directive % cursor)) parts))

(defn- needs-layout? [parts]
  (some #(or (#{\& \T \< \W} (:code %)) (some needs-layout? (:clauses %))) parts))

(defn- format-out [parts arguments]
  (run-parts parts (cursor-over arguments))
  nil)

(defn cl-format
  "Formats args by a control string, as Common Lisp's format does. Writer is a Writer, true for
  *out*, or nil to return a string."
  [writer format-in & args]
  (let [parts (parse-control format-in)]
    (call-with-stream writer
                      (fn [target]
                        (let [wrap? (and (needs-layout? parts) (not (layout-of target)))]
                          (binding [*out* (if wrap? (get-pretty-writer target) target)]
                            (try
                              (format-out parts args)
                              (finally (when wrap? (flush))))))))))

(def ^:private parsed-controls (atom {}))

(defn- parse-once [control]
  (or (@parsed-controls control)
      (get (swap! parsed-controls assoc control (parse-control control)) control)))

(defmacro formatter
  "A function of a writer and arguments, which does what cl-format does with this control string."
  [format-in]
  `(let [parts# (#'parse-once ~format-in)]
     (fn [writer# & arguments#] (apply cl-format writer# parts# arguments#))))

(defmacro formatter-out
  "A function that formats its arguments to *out* as it is, for use in dispatch functions."
  [format-in]
  `(let [parts# (#'parse-once ~format-in)]
     (fn [& arguments#] (#'format-out parts# arguments#))))
