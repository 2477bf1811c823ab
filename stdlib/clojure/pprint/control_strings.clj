;; Parsing the control strings of cl-format.
;;
;; The result is a vector of strings and directives. A directive is a map of :code (an upper-case
;; character), :parameters, :colon? and :at?. A bracket also has :clauses, each such a vector, and
;; :ends, the ~; or closing directive after each clause.
(in-ns 'clojure.pprint)

(defn- reject-control [control index problem]
  (throw (RuntimeException. (str problem "\n" control "\n" (repeated index " ") "^\n"))))

(defn- skip-over [control index characters]
  (if (some->> (get control index) (string/index-of characters))
    (recur control (inc index) characters)
    index))

(defn- parse-parameter
  "The parameter at index, which is nil if it is left out, and the index after it."
  [control index]
  (case (get control index)
    (\v \V) [:next-argument (inc index)]
    \# [:arguments-left (inc index)]
    \' [(get control (inc index)) (+ index 2)]
    (let [end (skip-over control index "+-0123456789")]
      [(when (< index end) (Long/parseLong (subs control index end))) end])))

(defn- parameter-limit [code]
  (case code
    (\E \G) 7
    (\F \R) 5
    (\A \S \D \B \O \X \$ \<) 4
    \^ 3
    (\T \;) 2
    (\C \% \& \| \~ \* \[ \{ \I) 1
    (\P \newline \? \( \) \] \} \> \W \_) 0
    nil))

(defn- parse-directive
  "The directive whose tilde is just before start. Its :end is the index after it."
  [control start]
  (loop [parameters [], index start]
    (let [[parameter after] (parse-parameter control index)]
      (if (= \, (get control after))
        (recur (conj parameters parameter) (inc after))
        (let [at (skip-over control after ":@")
              code (Character/toUpperCase
                    (char (or (get control at)
                              (reject-control control at "The control string ends inside a directive"))))
              flags (subs control after at)
              parameters (cond-> parameters parameter (conj parameter))
              colon? (string/includes? flags ":")]
          (when-let [problem (cond (nil? (parameter-limit code)) "Unknown directive"
                                   (> (count parameters) (parameter-limit code)) "Too many parameters"
                                   (> (count flags) (count (set flags))) "A flag is repeated")]
            (reject-control control at problem))
          {:code code :parameters parameters :colon? colon? :at? (string/includes? flags "@")
           :end (if (and (= code \newline) (not colon?))
                  (skip-over control (inc at) " \t")
                  (inc at))})))))

(declare parse-clause)

(defn- parse-bracket [control opener closing-code]
  (loop [bracket (assoc opener :clauses [] :ends [])]
    (let [[clause {:keys [code end] :as ending}] (parse-clause control (:end bracket))
          bracket (-> bracket (update :clauses conj clause) (update :ends conj ending) (assoc :end end))]
      (cond
        (= code closing-code) bracket
        (and (= code \;) (#{\] \>} closing-code)) (recur bracket)
        :else (reject-control control (dec (:end opener)) "This bracket is not closed properly")))))

(defn- parse-clause
  "The parts from start on, and the ~; or closing directive that stopped them, if any."
  [control start]
  (loop [parts [], index start]
    (let [tilde (string/index-of control "~" index)
          text (subs control index (or tilde (count control)))
          parts (cond-> parts (seq text) (conj text))
          {:keys [code] :as directive} (when tilde (parse-directive control (inc tilde)))]
      (if (contains? #{nil \; \) \] \} \>} code)
        [parts directive]
        (let [closing-code ({\( \), \[ \], \{ \}, \< \>} code)
              directive (if closing-code (parse-bracket control directive closing-code) directive)]
          (recur (conj parts directive) (:end directive)))))))

(defn- parse-control
  "The parts of a control string. Parts that are already parsed come back as they are."
  [control]
  (if (string? control)
    (let [[parts stray] (parse-clause control 0)]
      (when stray
        (reject-control control (dec (:end stray)) "This directive belongs inside a bracket"))
      parts)
    control))
