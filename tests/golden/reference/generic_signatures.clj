(ns reference.generic-signatures
  "Writes stdlib/java/lang/reflect/jdk_signatures.clj. In the repository's root, with Clojure 1.12 on JDK 25:

    java -cp clojure.jar:tests/golden clojure.main -m reference.generic-signatures"
  (:require [clojure.string :as string])
  (:import (java.lang.classfile Attributes ClassFile)
           (java.lang.classfile.attribute SignatureAttribute)))

(defn- signature [class-name]
  (when-let [stream (ClassLoader/getSystemResourceAsStream (str (string/replace class-name "." "/") ".class"))]
    (let [model (.parse (ClassFile/of) (with-open [stream stream] (.readAllBytes stream)))]
      (when-let [^SignatureAttribute found (.orElse (.findAttribute model (Attributes/signature)) nil)]
        (string/replace (.stringValue (.signature found)) "/" ".")))))

(defn -main []
  (let [names (map second (re-seq #"KILN_JVM_CLASS\(\"(java\.[^\"]+)\"" (slurp "runtime/dynamic/jvm_members.def")))]
    (spit "stdlib/java/lang/reflect/jdk_signatures.clj"
          (str "(ns java.lang.reflect.jdk-signatures\n"
               "  \"The generic signatures of the JDK's classes.\n"
               "  tests/golden/reference/generic_signatures.clj writes this file.\")\n\n"
               "(defn table \"A line for each class: its name and its signature.\" ^String [] \"\n"
               (string/join (for [class-name (sort names), :let [text (signature class-name)], :when text]
                              (str class-name " " text "\n")))
               "\")\n"))))
