;; How Clojure code is laid out: code-dispatch.
(in-ns 'clojure.pprint)

;; What the parameters of the enclosing #() are called.
(def ^:private ^:dynamic *parameter-names* {})

(defn- call-in-form
  "Calls f inside parentheses, where later lines are indented as a body."
  [f]
  (call-in-block "(" nil ")" (fn [] (pprint-indent :block 1) (f))))

(defn- write-call [form]
  (call-in-form #(write-each write-out "" :linear form)))

(defn- write-headed
  "Keeps the first argument beside the operator."
  [[operator & arguments]]
  (when (and (not (write-out operator)) arguments)
    (gap :miser)
    (write-items arguments :linear)))

(defn- write-operator
  "Writes the operator of a form with a body. Returns true if *print-length* leaves no room for it."
  [operator]
  (or (write-out operator)
      (do (put " ")
          ;; Coming between, the indentation keeps the space even if the line breaks, as on the JVM.
          (pprint-indent :block 1)
          (pprint-newline :miser))))

(defn- write-pairs [forms]
  (write-each (fn [pair] (call-in-block nil nil nil #(write-items pair :miser)))
              "" :linear (partition-all 2 forms)))

(defn- split-preamble
  "The docstring, the attribute map and the other forms. The first two may be nil."
  [forms]
  (let [[doc & forms] (if (string? (first forms)) forms (cons nil forms))]
    (cons doc (if (map? (first forms)) forms (cons nil forms)))))

(defn- write-definition [[operator defined & more :as form]]
  (if (next form)
    (let [[doc attributes & body] (split-preamble more)]
      (call-in-form
       (fn []
         (or (write-operator operator) (write-out defined))
         (doseq [part [doc attributes] :when part]
           (gap :linear)
           (write-out part))
         (when body
           (gap (if (and (vector? (first body)) (not doc) (not attributes)) :miser :linear))
           (write-items body :linear)))))
    (write-call form)))

(defn- write-binder [[operator bindings & body :as form]]
  (call-in-form
   (fn []
     (if (vector? bindings)
       (do (write-operator operator)
           (call-in-block "[" nil "]" #(write-pairs bindings))
           (gap :linear)
           (write-items body :linear))
       (write-call form)))))

(defn- write-clauses
  "Writes a form that has pairs after the first n items."
  [n form]
  (if (> (count form) n)
    (call-in-form (fn []
                    (when-not (write-items (take n form) :miser)
                      (gap :linear))
                    (write-pairs (drop n form))))
    (write-call form)))

(defn- write-lambda [[_ parameters body :as form]]
  (if (vector? parameters)
    (binding [*parameter-names* (zipmap parameters (if (next parameters)
                                                     (map #(str "%" (inc %)) (range))
                                                     ["%"]))]
      (call-in-block "#(" nil ")" #(write-items body :linear)))
    (write-call form)))

(defn- call-in-brackets-of [form f]
  (if (vector? form)
    (call-in-block "[" nil "]" f)
    (call-in-block "(" nil ")" f)))

(defn- write-libspec [[library option value :as spec]]
  (write-out library)
  (put " ")
  (if (and (= 3 (count spec)) (keyword? option))
    (do (write-out option)
        (put " ")
        (if (sequential? value)
          (call-in-brackets-of value #(write-items value :fill))
          (write-out value)))
    (do (pprint-indent :current 0)
        (write-items (rest spec) :fill))))

(defn- write-ns-clause [[heading & specs]]
  (write-out heading)
  (pprint-indent :current 0)
  (loop [[spec & more :as specs] specs]
    (when specs
      (put " ")
      (if (sequential? spec)
        (call-in-brackets-of spec #(write-libspec spec))
        (write-out spec))
      (when more
        (pprint-newline (if (sequential? spec) :linear :fill))
        (recur more)))))

(defn- write-ns [[operator defined & more]]
  (let [[doc attributes & clauses] (split-preamble more)]
    (or (write-operator operator) (write-out defined))
    (when doc
      (pprint-newline :mandatory)
      (put (str \" doc \")))
    (when attributes
      (pprint-newline :mandatory)
      (write-out attributes))
    (doseq [[index clause] (map-indexed vector clauses)]
      (pprint-newline (if (zero? index) :mandatory :linear))
      (if (sequential? clause)
        (call-in-brackets-of clause #(write-ns-clause clause))
        (some-> clause write-out)))))

(defn- write-code [[operator :as form]]
  (when-not (write-abbreviated form)
    (case (when (and (symbol? operator) (contains? #{nil "clojure.core"} (namespace operator)))
            (name operator))
      ("def" "defonce" "." ".." "->" "locking" "struct" "struct-map")
      (call-in-block "(" nil ")" #(write-headed form))
      ("let" "loop" "binding" "with-local-vars" "with-open" "when-let" "if-let" "doseq" "dotimes"
             "when-first")
      (write-binder form)
      ("defn" "defn-" "defmacro" "fn") (write-definition form)
      ("if" "if-not" "when" "when-not") (call-in-form #(write-headed form))
      "cond" (write-clauses 1 form)
      "condp" (write-clauses 3 form)
      "fn*" (write-lambda form)
      "ns" (if (next form) (call-in-form #(write-ns form)) (write-call form))
      (write-call form))))

(defmulti code-dispatch
  "Pretty-prints an object as Clojure code. It dispatches on type."
  {:arglists '[[object]]}
  type)

(add-data-methods code-dispatch)
(defmethod code-dispatch clojure.lang.ISeq [form] (write-code form))
(defmethod code-dispatch clojure.lang.Symbol [sym]
  (if-let [parameter (*parameter-names* sym)]
    (put parameter)
    (pprint-simple-default sym)))
