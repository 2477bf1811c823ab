(ns app.lenient
  (:require [clojure.core.protocols :as protocols]))

(defn square [x]
  (* x x))

(defn wrong-arity []
  (square 1 2))

(defn report-gap
  "A gap in Kiln must get past the catch that a library has for the JVM's own exceptions."
  [label f]
  (println label (try (try (f) (catch Exception _ :swallowed))
                      (catch LinkageError e (.getSimpleName (class e))))))

(defn -main [& _]
  (println (square 3))
  (try
    (wrong-arity)
    (catch clojure.lang.ArityException _
      (println "thrown when reached")))
  (report-gap "class" #(javax.swing.JFrame.))
  (report-gap "field of a missing class" (fn [] java.awt.Font/BOLD))
  (report-gap "static field" (fn [] clojure.lang.Compiler/CONSTANT_IDS))
  (report-gap "static method" #(System/inheritedChannel))
  (report-gap "hinted method" #(.describeConstable "text"))
  (report-gap "unhinted method" #(.describeConstable (identity "text")))
  (report-gap "unhinted field" #(.-tree (identity (sorted-map))))
  (report-gap "hinted overload" #(.toString (java.io.ByteArrayOutputStream.) 0))
  (report-gap "overload for an interface"
              #(java.util.Collections/shuffle (java.util.ArrayList.) (java.util.SplittableRandom.)))
  (report-gap "unhinted overload" #(.toString (java.io.ByteArrayOutputStream.) (identity 0)))
  (report-gap "overload for an Object" #(.toString (java.io.ByteArrayOutputStream.) ^Object (identity 0)))
  (report-gap "named character" #(re-pattern "\\N{DIGIT ONE}"))
  (report-gap "wide lookbehind" #(re-pattern "(?<=a{1,90}b{1,90}c{1,90})d"))
  (report-gap "class by name" #(Class/forName "javax.swing.JFrame"))
  (report-gap "reflection" #(.invoke (.getMethod String "describeConstable" (make-array Class 0)) "a" (object-array 0)))
  (report-gap "proxy" #(proxy [java.math.BigInteger] ["1"]))
  (report-gap "false Boolean" #(Boolean. (identity "no")))
  (report-gap "charset" #(.getBytes "text" "IBM037"))
  (report-gap "extending CollReduce"
              #(extend clojure.lang.PersistentHashSet protocols/CollReduce {:coll-reduce (fn [_ _ init] init)}))
  (report-gap "in a future" #(deref (future (System/inheritedChannel))))
  (report-gap "no such charset on the JVM" #(.getBytes "text" "nope"))
  (report-gap "no such method on the JVM" #(.describeConstable (identity :key)))
  (shutdown-agents))
