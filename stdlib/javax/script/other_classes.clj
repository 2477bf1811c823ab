(ns javax.script.other-classes
  "Finding and calling the engines of scripting languages. Like the JDK, Kiln has none: they come from jars."
  (:require [java.util.abstract-map]
            [java.util.list]
            [java.util.service-loader]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io InputStreamReader PrintWriter Reader Writer)
           (java.util AbstractMap HashMap List Map Objects ServiceLoader)))

(defclass javax.script.ScriptException [^String file ^int line ^int column] :extends Exception
  (new [_ ^String message] (this/new message nil -1 -1))
  (new [this ^Exception cause] (this/new (str cause) nil -1 -1) (.initCause this cause))
  (new [_ ^String message ^String file ^int line] (this/new message file line -1))
  (new [_ ^String message ^String file ^int line ^int column]
    (super/new (cond-> message
                 file (str " in " file (when (not= -1 line) (str " at line number " line))
                           (when (not= -1 column) (str " at column number " column))))))
  (^String getFileName [_] file)
  (^int getLineNumber [_] line)
  (^int getColumnNumber [_] column))

(defclass ^:interface javax.script.Bindings [] Map)

(defn- checked ^String [name]
  (let [^String text (cast String (Objects/requireNonNull name "key can not be null"))]
    (if (.isEmpty text) (throw (IllegalArgumentException. "key can not be empty")) text)))

(defclass javax.script.SimpleBindings [^Map entries] :extends AbstractMap
  Bindings
  (new [_] (this/new (HashMap.)))
  (new [_ ^Map entries] (Objects/requireNonNull entries))
  (entrySet [_] (.entrySet entries))
  (containsKey [_ name] (.containsKey entries (checked name)))
  (get [_ name] (.get entries (checked name)))
  (put [_ name value] (.put entries (checked name) value))
  (remove [_ name] (.remove entries (checked name))))

(defclass ^:interface javax.script.ScriptContext []
  (def ^int ENGINE_SCOPE 100)
  (def ^int GLOBAL_SCOPE 200)
  (^:abstract ^Bindings getBindings [_ ^int scope])
  (^:abstract ^void setBindings [_ ^Bindings bindings ^int scope])
  (^:abstract getAttribute [_ ^String name])
  (^:abstract getAttribute [_ ^String name ^int scope])
  (^:abstract ^void setAttribute [_ ^String name value ^int scope])
  (^:abstract removeAttribute [_ ^String name ^int scope])
  (^:abstract ^int getAttributesScope [_ ^String name])
  (^:abstract ^List getScopes [_])
  (^:abstract ^Reader getReader [_])
  (^:abstract ^Writer getWriter [_])
  (^:abstract ^Writer getErrorWriter [_])
  (^:abstract ^void setReader [_ ^Reader reader])
  (^:abstract ^void setWriter [_ ^Writer writer])
  (^:abstract ^void setErrorWriter [_ ^Writer writer]))

(defn- bad-scope [] (throw (IllegalArgumentException. "Illegal scope value.")))

(defclass javax.script.SimpleScriptContext
  [^:unsynchronized-mutable ^Bindings engineScope ^:unsynchronized-mutable ^Bindings globalScope
   ^:unsynchronized-mutable ^Reader reader ^:unsynchronized-mutable ^Writer writer
   ^:unsynchronized-mutable ^Writer errorWriter]
  ScriptContext
  (new [_]
    (set! engineScope (SimpleBindings.))
    (set! reader (InputStreamReader. System/in))
    (set! writer (PrintWriter. System/out true))
    (set! errorWriter (PrintWriter. System/err true)))
  (^Bindings getBindings [_ ^int scope] (case scope 100 engineScope, 200 globalScope, (bad-scope)))
  (^void setBindings [_ ^Bindings bindings ^int scope]
    (case scope 100 (set! engineScope (Objects/requireNonNull bindings)), 200 (set! globalScope bindings), (bad-scope)))
  (getAttribute [this ^String name ^int scope] (some-> (.getBindings this scope) (.get name)))
  (getAttribute [this ^String name]
    (let [scope (.getAttributesScope this name)] (when (pos? scope) (.getAttribute this name scope))))
  (^void setAttribute [this ^String name value ^int scope] (some-> (.getBindings this scope) (.put name value)))
  (removeAttribute [this ^String name ^int scope] (some-> (.getBindings this scope) (.remove name)))
  (^int getAttributesScope [_ ^String name]
    (cond (.containsKey engineScope name) 100, (some-> globalScope (.containsKey name)) 200, :else -1))
  (^List getScopes [_] (List/of (Integer/valueOf 100) (Integer/valueOf 200)))
  (^Reader getReader [_] reader)
  (^Writer getWriter [_] writer)
  (^Writer getErrorWriter [_] errorWriter)
  (^void setReader [_ ^Reader other] (set! reader other))
  (^void setWriter [_ ^Writer other] (set! writer other))
  (^void setErrorWriter [_ ^Writer other] (set! errorWriter other)))

(defclasses
 (defclass ^:interface javax.script.ScriptEngineFactory []
   (^:abstract ^String getEngineName [_])
   (^:abstract ^String getEngineVersion [_])
   (^:abstract ^String getLanguageName [_])
   (^:abstract ^String getLanguageVersion [_])
   (^:abstract ^List getNames [_])
   (^:abstract ^List getExtensions [_])
   (^:abstract ^List getMimeTypes [_])
   (^:abstract getParameter [_ ^String key])
   (^:abstract ^String getMethodCallSyntax [_ ^String object ^String method ^String/1 arguments])
   (^:abstract ^String getOutputStatement [_ ^String text])
   (^:abstract ^String getProgram [_ ^String/1 statements])
   (^:abstract ^ScriptEngine getScriptEngine [_]))

 (defclass ^:interface javax.script.ScriptEngine []
   (^:abstract eval [_ ^String script])
   (^:abstract eval [_ ^String script ^Bindings bindings])
   (^:abstract eval [_ ^String script ^ScriptContext context])
   (^:abstract eval [_ ^Reader script])
   (^:abstract eval [_ ^Reader script ^Bindings bindings])
   (^:abstract eval [_ ^Reader script ^ScriptContext context])
   (^:abstract get [_ ^String name])
   (^:abstract ^void put [_ ^String name value])
   (^:abstract ^Bindings createBindings [_])
   (^:abstract ^Bindings getBindings [_ ^int scope])
   (^:abstract ^void setBindings [_ ^Bindings bindings ^int scope])
   (^:abstract ^ScriptContext getContext [_])
   (^:abstract ^void setContext [_ ^ScriptContext context])
   (^:abstract ^ScriptEngineFactory getFactory [_])))

(defclass ^:abstract javax.script.AbstractScriptEngine [^:unsynchronized-mutable ^ScriptContext context]
  ScriptEngine
  (new [_] (set! context (SimpleScriptContext.)))
  (new [_ ^Bindings bindings] (set! context (doto (SimpleScriptContext.) (.setBindings bindings 100))))
  (^ScriptContext getScriptContext [_ ^Bindings bindings]
    (doto (SimpleScriptContext.)
      (.setBindings bindings 100)
      (.setBindings (.getBindings context 200) 200)
      (.setReader (.getReader context))
      (.setWriter (.getWriter context))
      (.setErrorWriter (.getErrorWriter context))))
  (eval [this ^String script] (.eval this script context))
  (eval [this ^Reader script] (.eval this script context))
  (eval [this ^String script ^Bindings bindings] (.eval this script (.getScriptContext this bindings)))
  (eval [this ^Reader script ^Bindings bindings] (.eval this script (.getScriptContext this bindings)))
  (get [_ ^String name] (.getAttribute context name 100))
  (^void put [_ ^String name value] (.setAttribute context name value 100))
  (^Bindings getBindings [_ ^int scope] (.getBindings context scope))
  (^void setBindings [_ ^Bindings bindings ^int scope] (.setBindings context bindings scope))
  (^ScriptContext getContext [_] context)
  (^void setContext [_ ^ScriptContext other] (set! context (Objects/requireNonNull other))))

(defclass javax.script.ScriptEngineManager [factories ^Map registered ^:unsynchronized-mutable ^Bindings globals]
  (new [_] (this/new (ClassLoader/getSystemClassLoader)))
  (new [_ ^ClassLoader loader]
    (set! factories (vec (ServiceLoader/load ScriptEngineFactory loader)))
    (set! registered (HashMap.))
    (set! globals (SimpleBindings.)))
  (^List getEngineFactories [_] (List/copyOf factories))
  (^Bindings getBindings [_] globals)
  (^void setBindings [_ ^Bindings bindings]
    (set! globals (or bindings (throw (IllegalArgumentException. "Global scope cannot be null.")))))
  (get [_ ^String name] (.get globals name))
  (^void put [_ ^String name value] (.put globals name value))

  (^:private register [_ kind wanted factory]
    (.put registered [kind (Objects/requireNonNull wanted)] (Objects/requireNonNull factory)))
  (^void registerEngineName [this ^String name ^ScriptEngineFactory factory] (.register this :name name factory))
  (^void registerEngineExtension [this ^String end ^ScriptEngineFactory factory]
    (.register this :extension end factory))
  (^void registerEngineMimeType [this ^String type ^ScriptEngineFactory factory] (.register this :type type factory))

  (^:private ^ScriptEngine engineFor [_ kind wanted offers]
    (when-let [^ScriptEngineFactory factory (or (.get registered [kind (Objects/requireNonNull wanted)])
                                                (first (filter #(some #{wanted} (offers %)) factories)))]
      (doto (.getScriptEngine factory) (.setBindings globals 200))))
  (^ScriptEngine getEngineByName [this ^String name] (.engineFor this :name name ScriptEngineFactory/.getNames))
  (^ScriptEngine getEngineByExtension [this ^String end]
    (.engineFor this :extension end ScriptEngineFactory/.getExtensions))
  (^ScriptEngine getEngineByMimeType [this ^String type]
    (.engineFor this :type type ScriptEngineFactory/.getMimeTypes)))
