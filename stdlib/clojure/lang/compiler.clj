(ns clojure.lang.compiler
  "What code walkers use of the JVM's compiler, to keep track of locals as it does.
  See also runtime/dynamic/compiler.cc."
  (:require [kiln.class :refer [defclass defenum extend-class]])
  (:import (clojure.lang Compiler Compiler$CompilerException Compiler$Expr Compiler$LocalBinding Keyword
                         Namespace Symbol Var)
           (java.io Reader)))

(defenum clojure.lang.Compiler$C [STATEMENT EXPRESSION RETURN EVAL])

;; A walker makes these only so that Compiler/METHOD has a value.
(defclass clojure.lang.Compiler$ObjExpr [^:public tag])
(defclass ^:abstract clojure.lang.Compiler$ObjMethod [^Compiler$ObjExpr objx ^:public ^Compiler$ObjMethod parent]
  (^Compiler$ObjExpr objx [_] objx))
(defclass clojure.lang.Compiler$PathNode [] (^:private new [_]))

(defn- primitive-class [name]
  (case name
    long Long/TYPE, int Integer/TYPE, short Short/TYPE, byte Byte/TYPE, double Double/TYPE, float Float/TYPE
    char Character/TYPE, boolean Boolean/TYPE, void Void/TYPE
    nil))

(defmacro report-class
  "Puts the static type of a local in a volatile."
  [local answer]
  (vreset! answer (.getJavaClass ^Compiler$LocalBinding (get &env local)))
  nil)

(defn- class-of-local [binding]
  (when (instance? Compiler$LocalBinding binding) (.getJavaClass ^Compiler$LocalBinding binding)))

(defn- stand-in
  "A form of this static type, which is a class or nil."
  [^Class type]
  (cond (nil? type) `(identity nil)
        (.isPrimitive type) (list (symbol "clojure.core" (.getName type)) `(identity nil))
        :else (with-meta `(identity nil) {:tag type})))

(defn- used-locals
  "The bindings of a let that gives the locals in form their static types."
  [form locals]
  (for [local (distinct (filter #(and (symbol? %) (contains? locals %)) (tree-seq coll? seq form)))
        part [(with-meta local nil) (stand-in (class-of-local (get locals local)))]]
    part))

(defn- static-type
  "The class that the analyzer infers for form, or nil. It makes a function of the form, and never calls it."
  [form locals home]
  (let [answer (volatile! nil)]
    (binding [*ns* home]
      (Compiler/eval `(fn* [] (let* [~@(used-locals form locals) result# ~form] (report-class result# ~answer)))))
    @answer))

;; A program that finds classes by name links their methods, so these must not name `eval`.
(defclass ^:final AnalyzedForm [evaluate inferred]
  Compiler$Expr
  (eval [_] (evaluate))
  (hasJavaClass [_] (some? @inferred))
  (getJavaClass [_] @inferred))

(defn- class-of-tag [tag]
  (or (primitive-class tag)
      (static-type (with-meta `(identity nil) {:tag tag}) nil *ns*)))

(extend-class clojure.lang.Compiler$LocalBinding
  ;; The slot and the path are private, and serve only the writing of bytecode.
  (new [^int _slot ^Symbol name ^Symbol tag ^Compiler$Expr init ^boolean is-argument ^Compiler$PathNode _clear-path]
    (let [home *ns*]
      (kiln.lang.Locals/binding name tag init is-argument
                                #(cond tag (binding [*ns* home] (class-of-tag tag))
                                       (some-> init (.hasJavaClass)) (.getJavaClass init))))))

(defn- dynamic-var [& root] (.setDynamic (if root (Var/create (first root)) (Var/create))))

(extend-class clojure.lang.Compiler
  (def ^Var METHOD (dynamic-var nil))
  (def ^Var CLEAR_SITES (dynamic-var nil))
  (def ^Var CLEAR_PATH (dynamic-var nil))
  (def ^Var CLEAR_ROOT (dynamic-var nil))
  (def ^Var NEXT_LOCAL_NUM (dynamic-var 0))
  (def ^Var LOADER (dynamic-var))
  (def ^Var SOURCE #'*source-path*)
  (def ^Var SOURCE_PATH #'*file*)
  (def ^Var COMPILE_FILES #'*compile-files*)
  (def ^Var COMPILE_PATH #'*compile-path*)
  (def ^Var COMPILER_OPTIONS #'*compiler-options*)
  (def ^clojure.lang.IPersistentMap DEMUNGE_MAP
    (into {"$" \/} (map (fn [[letter spelling]] [spelling letter])) Compiler/CHAR_MAP))

  ;; The form is analyzed when its class is first asked for. Where it stands changes nothing in that.
  (^:static ^Compiler$Expr analyze [^Compiler$C _context form]
    (let [locals @Compiler/LOCAL_ENV, home *ns*]
      (AnalyzedForm. #(Compiler/eval form) (delay (static-type form locals home)))))
  (^:static macroexpand1 [form] (macroexpand-1 form))
  (^:static eval [form ^boolean _fresh-loader] (Compiler/eval form))
  (^:static load [^Reader source] (load-reader source))
  (^:static load [^Reader source ^String path ^String file-name]
    (binding [*file* path, *source-path* file-name] (load-reader source)))
  (^:static loadFile [^String path] (load-file path))
  (^:static maybeResolveIn [^Namespace home ^Symbol name] (ns-resolve home name))
  (^:static ^Var isMacro [operator]
    (let [meaning (if (symbol? operator) (resolve @Compiler/LOCAL_ENV operator) operator)]
      (when (and (var? meaning) (.isMacro ^Var meaning)) meaning)))
  (^:static ^Class primClass [^Symbol name] (primitive-class name))
  (^:static getCompilerOption [^Keyword option] (get *compiler-options* option))
  ;; Whether parameters of these types are better than the others for any arguments that suit both.
  (^:static ^boolean subsumes [^Class/1 these ^Class/1 others]
    (let [better? (fn [^Class one ^Class other]
                    (or (and (.isPrimitive one) (not (.isPrimitive other))) (.isAssignableFrom other one)))
          verdicts (remove nil? (map #(when-not (= %1 %2) (better? %1 %2)) these others))]
      (boolean (and (seq verdicts) (every? true? verdicts))))))

(extend-class clojure.lang.Compiler$CompilerException
  (def ^String ERR_NS "clojure.error")
  (def ^Keyword ERR_SOURCE :clojure.error/source)
  (def ^Keyword ERR_LINE :clojure.error/line)
  (def ^Keyword ERR_COLUMN :clojure.error/column)
  (def ^Keyword ERR_PHASE :clojure.error/phase)
  (def ^Keyword ERR_SYMBOL :clojure.error/symbol)
  (def ^Keyword PHASE_READ :read-source)
  (def ^Keyword PHASE_MACRO_SYNTAX_CHECK :macro-syntax-check)
  (def ^Keyword PHASE_MACROEXPANSION :macroexpansion)
  (def ^Keyword PHASE_COMPILE_SYNTAX_CHECK :compile-syntax-check)
  (def ^Keyword PHASE_COMPILATION :compilation)
  (def ^Keyword PHASE_EXECUTION :execution)
  (^:field data [this] (ex-data this))
  (^:field ^String source [this] (:clojure.error/source (ex-data this)))
  (^:field ^int line [this] (:clojure.error/line (ex-data this))))
