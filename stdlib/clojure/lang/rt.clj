(ns clojure.lang.rt
  "The members of RT that only libraries call. Those that core needs are in runtime/clojure/lang/rt.cc."
  (:require [kiln.class :refer [extend-class]])
  (:import (clojure.lang ISeq Keyword LineNumberingPushbackReader Namespace RT Var)
           (java.io InputStream PrintWriter Reader Writer)
           (java.nio.charset Charset StandardCharsets)))

(defmacro ^:private with-array-members
  "Adds aget, aset, alength and aclone for each type of array to an extend-class."
  [form]
  (concat form
          (for [[array item] '{objects Object, longs long, ints int, shorts short, bytes byte, chars char
                               doubles double, floats float, booleans boolean}
                :let [hinted #(with-meta %1 {:tag %2})
                      static #(with-meta %1 {:tag %2, :static true})
                      items (hinted 'items array)
                      index (hinted 'index 'int)]
                member [`(~(static 'aget item) [~items ~index] (aget ~items ~index))
                        `(~(static 'aset item) [~items ~index ~(hinted 'item item)] (aset ~items ~index ~'item))
                        `(~(static 'alength 'int) [~items] (alength ~items))
                        `(~(static 'aclone array) [~items] (aclone ~items))]]
            member)))

(with-array-members
  (extend-class clojure.lang.RT
    (def ^Var AGENT #'*agent*)
    (def ^Var DATA_READERS #'*data-readers*)
    (def ^Var DEFAULT_DATA_READERS #'default-data-readers)
    (def ^Var DEFAULT_DATA_READER_FN #'*default-data-reader-fn*)
    (def ^Var MATH_CONTEXT #'*math-context*)
    (def ^Var READEVAL #'*read-eval*)
    (def ^Var SUPPRESS_READ #'*suppress-read*)
    (def ^Var UNCHECKED_MATH #'*unchecked-math*)
    (def ^Var USE_CONTEXT_CLASSLOADER #'*use-context-classloader*)
    (def ^Namespace CLOJURE_NS (the-ns 'clojure.core))
    (def ^clojure.lang.IPersistentMap DEFAULT_IMPORTS
      (let [fresh (gensym "fresh")]
        (try (ns-imports (create-ns fresh)) (finally (remove-ns fresh)))))
    (def ^objects EMPTY_ARRAY (object-array 0))
    (def ^String LOADER_SUFFIX "__init")
    (def REQUIRE_LOCK (Object.))
    (def ^Charset UTF8 StandardCharsets/UTF_8)

    (^:static box [x] x)
    (^:static ^double uncheckedDoubleCast [x] (unchecked-double x))
    (^:static ^float uncheckedFloatCast [x] (unchecked-float x))
    (^:static ^Keyword keyword [^String space ^String name] (keyword space name))
    (^:static ^Var var [^String space ^String name root] (doto (RT/var space name) (.bindRoot root)))

    (^:static ^ISeq list [] nil)
    (^:static ^ISeq list [a] (list a))
    (^:static ^ISeq list [a b] (list a b))
    (^:static ^ISeq list [a b c] (list a b c))
    (^:static ^ISeq list [a b c d] (list a b c d))
    (^:static ^ISeq list [a b c d e] (list a b c d e))
    (^:static ^ISeq listStar [a ^ISeq more] (list* a more))
    (^:static ^ISeq listStar [a b ^ISeq more] (list* a b more))
    (^:static ^ISeq listStar [a b c ^ISeq more] (list* a b c more))
    (^:static ^ISeq listStar [a b c d ^ISeq more] (list* a b c d more))
    (^:static ^ISeq listStar [a b c d e ^ISeq more] (list* a b c d e more))
    ;; It stops at one more than the limit.
    (^:static ^int boundedLength [^ISeq items ^int limit]
      (loop [items items, length 0]
        (if (and items (<= length limit)) (recur (next items) (inc length)) length)))
    (^:static seqOrElse [items] (when (seq items) items))
    (^:static assocN [^int index item items]
      (cond (vector? items) (assoc items index item)
            (instance? Object/1 items) (doto (aclone ^objects items) (aset index item))))

    (^:static ^objects object_array [size-or-items] (object-array size-or-items))
    (^:static seqToTypedArray [^ISeq items] (into-array items))
    (^:static seqToTypedArray [^Class type ^ISeq items] (into-array type items))
    (^:static ^objects seqToPassedArray [^ISeq items ^objects array] (.toArray ^java.util.List (vec items) array))

    (^:static readString [^String text options] (read-string options text))
    (^:static ^boolean suppressRead [] (boolean *suppress-read*))
    (^:static ^boolean isLineNumberingReader [^Reader in] (instance? LineNumberingPushbackReader in))
    (^:static ^int getLineNumber [^Reader in]
      (if (RT/isLineNumberingReader in) (.getLineNumber ^LineNumberingPushbackReader in) 0))
    (^:static ^int getColumnNumber [^Reader in]
      (if (RT/isLineNumberingReader in) (.getColumnNumber ^LineNumberingPushbackReader in) 0))
    (^:static ^void print [x ^Writer out] (#'clojure.core/pr-on x out))
    (^:static ^PrintWriter errPrintWriter [] (if (instance? PrintWriter *err*) *err* (PrintWriter. ^Writer *err*)))

    (^:static ^void load [^String path] (load (str "/" path)))
    (^:static ^Class loadClassForName [^String name]
      (try (Class/forName name) (catch ClassNotFoundException _ nil)))
    (^:static ^Class classForName [^String name ^boolean initializes ^ClassLoader loader]
      (Class/forName name initializes loader))
    (^:static ^java.net.URL getResource [^ClassLoader loader ^String name]
      (.getResource (or loader (RT/baseLoader)) name))
    (^:static ^InputStream resourceAsStream [^ClassLoader loader ^String name]
      (.getResourceAsStream (or loader (RT/baseLoader)) name))))
