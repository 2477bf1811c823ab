(ns reference.jvm-tables
  "Writes what Kiln knows of the JVM, by reflection: the files runtime/**/jvm_*.def. Run it after
  adding a class in C++, or one of a package that is not listed here. In the repository's root, with Clojure 1.12 on JDK 25:

    java -cp clojure.jar:tests/golden clojure.main -m reference.jvm-tables"
  (:require [clojure.java.io :as io]
            [clojure.string :as string])
  (:import (java.lang.reflect Constructor Executable Field Member Method Modifier)))

(def common-packages
  "Programs can implement every interface of these."
  #{"clojure.lang" "java.io" "java.lang" "java.time.temporal" "java.util" "java.util.concurrent"
    "java.util.concurrent.locks" "java.util.function"})

(def further-packages
  "Likewise, but their classes are written in Clojure."
  #{"com.sun.net.httpserver" "java.net" "java.net.http" "java.nio.channels" "java.nio.file" "java.nio.file.attribute"
    "java.security" "java.security.cert" "java.security.interfaces" "java.security.spec" "java.sql" "java.text"
    "java.time" "java.time.chrono" "java.util.logging" "java.util.random" "java.util.stream" "java.util.zip"
    "javax.crypto" "javax.crypto.interfaces" "javax.net.ssl" "javax.sql" "javax.xml.namespace" "javax.xml.stream"
    "javax.xml.stream.events" "org.xml.sax" "org.xml.sax.ext"})

(def packages-of-classes
  "The members of all their classes are listed, like those of the packages above."
  #{"java.lang.ref" "java.nio" "java.nio.channels.spi" "java.nio.charset" "java.nio.file.spi" "java.time.format"
    "java.time.zone" "java.util.concurrent.atomic" "java.util.jar" "java.util.regex" "javax.crypto.spec" "javax.net"
    "javax.security.auth.x500" "javax.xml" "javax.xml.parsers" "javax.xml.transform" "javax.xml.transform.dom"
    "javax.xml.transform.stream" "javax.xml.xpath" "org.w3c.dom" "org.xml.sax.helpers"})

(def covered-packages (into (disj common-packages "clojure.lang") (concat further-packages packages-of-classes)))

(def clojure-bases
  "Their members are listed even if Kiln lacks the class, as programs extend or supply them."
  #"clojure\.lang\.A[A-Z]\w*")

;; Finding the classes

(defn find-class [class-name]
  (try (Class/forName class-name false (clojure.lang.RT/baseLoader))
       (catch ClassNotFoundException _ nil)))

(defn public-classes
  "The public classes among these file names."
  [package files]
  (for [file files
        :let [simple-name (second (re-find #"([^/]+)\.class$" (str file)))
              ^Class c (when simple-name (find-class (str package "." simple-name)))]
        :when (and c (Modifier/isPublic (.getModifiers c)))]
    c))

(def packages
  "The public classes of each exported package, or nil for a package outside the JDK's core."
  (let [image (java.nio.file.FileSystems/getFileSystem (java.net.URI/create "jrt:/"))
        files-of (fn [^java.lang.Module module package]
                   (-> (.getPath image (str "/modules/" (.getName module)) (into-array (string/split package #"\.")))
                       java.nio.file.Files/list
                       stream-seq!))
        jar (.getJarFile (.openConnection (io/resource "clojure/lang/RT.class")))
        clojure-files (filter #(re-find #"^clojure/lang/" (str %)) (enumeration-seq (.entries jar)))]
    (into (sorted-map "clojure.lang" (public-classes "clojure.lang" clojure-files))
          (for [module (.modules (java.lang.ModuleLayer/boot))
                package (.getPackages module)
                :when (.isExported module package)]
            [package (when (or (covered-packages package)
                               (and (= (.getName module) "java.base") (re-find #"^java\." package)))
                       (public-classes package (files-of module package)))]))))

(def bit-ids
  "The C++ name of each interface that has a bit."
  (into {} (for [[_ id class-name] (re-seq #"\nKILN_INTERFACE\((\w+), \"(.*?)\"" (slurp "runtime/core/interfaces.def"))]
             [(find-class class-name) id])))

(defn classes-named
  "The JVM's classes that the group of `pattern` finds in the files under `folder`."
  [folder file-pattern pattern]
  (for [file (file-seq (io/file folder))
        :when (re-find file-pattern (str file))
        [_ class-name] (re-seq pattern (slurp file))
        :let [c (find-class class-name)]
        :when c]
    c))

(defn classes-in-cpp []
  (set (concat (keys bit-ids)
               (for [[_ simple-name package] (re-seq #"\nKILN_THROWABLE\((\w+), \"(.*?)\"" (slurp "runtime/core/throwables.def"))]
                 (find-class (str package "." simple-name)))
               (classes-named "runtime" #"\.(cc|h)$" #"\"((?:java|clojure\.lang)\.[a-z.]*[A-Z][\w$]*)\""))))

(defn classes-in-clojure []
  (set (classes-named "stdlib" #"\.clj$" #"\(def(?:class|enum|exception)\s+(?:\^\S+\s+)*([\w.$]+)")))

(defn interfaces-in
  "It leaves out IFn$LO and the like, which no function implements in Kiln."
  [names]
  (for [^Class c (mapcat packages names)
        :when (and (.isInterface c) (not (.isAnnotation c)) (not (string/includes? (.getName c) ".IFn$")))]
    c))

(defn with-supertypes [classes]
  (sort-by Class/.getName (into (set classes) (mapcat supers) classes)))

;; Writing

(defn simple-name [^Class c]
  (re-find #"[^.]+$" (.getName c)))

(defn short-names
  "Each class's simple name, or its full one where classes share that."
  [classes]
  (let [uses (frequencies (map simple-name classes))]
    (into {} (for [^Class c classes]
               [c (if (= 1 (uses (simple-name c))) (simple-name c) (.getName c))]))))

(defn write-table [file description rows]
  (spit file (str "// Generated by tests/golden/reference/jvm_tables.clj.\n"
                  (apply str (map #(str "// " % "\n") description)) "\n"
                  (string/join "\n" rows) "\n")))

(defn write-packages []
  (write-table
   "runtime/core/host/jvm_classes.def"
   ["KILN_JVM_PACKAGE(package, its public classes), where * stands for any."]
   (for [[package classes] packages
         :let [words (apply str (map #(str " " %) (if classes (sort (map simple-name classes)) ["*"])))]]
     (format "KILN_JVM_PACKAGE(\"%s\", \"%s \")" package (string/join "\"\n    \"" (re-seq #".{1,90}(?= |$)" words))))))

(defn write-hierarchy
  "C++ code can know each class of `named` by a short id."
  [classes named defined]
  (let [joined (fn [text] (apply str (map #(str (string/upper-case (first %)) (subs % 1)) (re-seq #"[^.$]+" text))))
        uses (frequencies (map (comp joined simple-name) named))
        id #(joined (if (and (named %) (= 1 (uses (joined (simple-name %))))) (simple-name %) (Class/.getName %)))
        ids (merge (zipmap classes (map id classes)) bit-ids)
        supertypes (set (mapcat supers classes))]
    (write-table
     "runtime/core/host/jvm_hierarchy.def"
     ["A row is (id, name, kind, superclass, direct interfaces...). Its macro tells where the Type is:"
      "  KILN_JVM_TYPE       kIdType, which is made from this row"
      "  KILN_JVM_SUPERTYPE  kIdType, which the runtime defines"
      "  KILN_JVM_LEAF       one that the runtime defines, and that no other row names"]
     (for [^Class c classes]
       (format "KILN_JVM_%s(%s)"
               (cond (not (defined c)) "TYPE" (or (supertypes c) (bit-ids c)) "SUPERTYPE" :else "LEAF")
               (string/join ", " (list* (ids c) (pr-str (.getName c)) (if (.isInterface c) "kInterface" "kClass")
                                        (map #(str "k" (ids %))
                                             (cons (or (.getSuperclass c) Object) (.getInterfaces c))))))))))

(defn functional-method
  "The method for which Clojure lets a function stand, if there is one."
  ^Method [^Class c]
  (when (and (.isAnnotationPresent c java.lang.FunctionalInterface) (not (.isAssignableFrom c clojure.lang.AFunction)))
    (first (filter #(and (Modifier/isAbstract (Method/.getModifiers %)) (not= "equals" (Method/.getName %)))
                   (.getMethods c)))))

(defn write-functional-interfaces [classes]
  (write-table
   "runtime/core/host/jvm_functional.def"
   ["KILN_JVM_FUNCTIONAL(interface, method, the number of its parameters, its result)"]
   (for [^Class c classes
         :let [method (functional-method c)]
         :when method
         :let [result (.getReturnType method)]]
     (format "KILN_JVM_FUNCTIONAL(\"%s\", \"%s\", %d, %s)" (.getName c) (.getName method) (.getParameterCount method)
             (if (.isPrimitive result) (str "kPrimitive" (string/capitalize (.getName result))) "kObjectType")))))

(def modifier-words
  "The JVM gives some bits a meaning for each kind of thing."
  (let [common {0x2 "private" 0x4 "protected" 0x8 "static" 0x10 "final" 0x400 "abstract" 0x4000 "enum"}]
    {Class (assoc common 0x1 "public" 0x200 "interface" 0x2000 "annotation")
     Field (assoc common 0x40 "volatile" 0x80 "transient")
     Constructor (assoc common 0x80 "varargs")
     Method (assoc common 0x20 "synchronized" 0x40 "bridge" 0x80 "varargs" 0x100 "native")}))

(defn modifiers [thing]
  (for [[bit word] (sort (modifier-words (class thing)))
        :when (pos? (bit-and bit (.getModifiers thing)))]
    word))

(defn visible-members [^Class c]
  (filter #(pos? (bit-and (Member/.getModifiers %) (bit-or Modifier/PUBLIC Modifier/PROTECTED)))
          (concat (.getDeclaredFields c) (.getDeclaredConstructors c) (.getDeclaredMethods c))))

(defn element-class ^Class [^Class c]
  (if (.isArray c) (recur (.getComponentType c)) c))

(defn classes-of-member [member]
  (if (instance? Field member)
    [(Field/.getType member)]
    (concat (when (instance? Method member) [(Method/.getReturnType member)])
            (Executable/.getParameterTypes member)
            (Executable/.getExceptionTypes member))))

(defn signature [names member]
  (let [spell (fn [^Class c]
                (let [element (element-class c)]
                  (str (names element (.getName element)) (re-find #"[\[\]]*$" (.getTypeName c)))))
        spell-all #(string/join ", " (map spell %))
        call #(format "%s(%s)" % (spell-all (Executable/.getParameterTypes member)))]
    (string/join " " (concat (modifiers member)
                             (condp instance? member
                               Field [(spell (Field/.getType member)) (Field/.getName member)]
                               Constructor [(call "new")]
                               Method [(spell (Method/.getReturnType member)) (call (Method/.getName member))])
                             (when-let [thrown (and (instance? Executable member) (seq (Executable/.getExceptionTypes member)))]
                               ["throws" (spell-all thrown)])))))

(defn write-members [owners]
  (let [mentioned (->> (mapcat visible-members owners) (mapcat classes-of-member) (map element-class) (remove Class/.isPrimitive))
        classes (with-supertypes (concat owners mentioned))
        names (short-names classes)
        owner? (set owners)]
    (write-table
     "runtime/dynamic/jvm_members.def"
     ["KILN_JVM_CLASS(name, modifiers, direct supertypes, a line for each public or protected member"
      "that it declares). A member is public unless it says otherwise. KILN_JVM_NAME is for a class"
      "that is only mentioned. Classes go by their simple names, unless two rows share one."]
     (for [^Class c classes
           :let [head (format "\"%s\", \"%s\", \"%s\"" (.getName c) (string/join " " (modifiers c)) (string/join " " (map names (bases c))))
                 lines (for [member (visible-members c)] [(Member/.getName member) (signature names member)])]]
       (cond (not (owner? c)) (format "KILN_JVM_NAME(%s)" head)
             (empty? lines) (format "KILN_JVM_CLASS(%s, \"\")" head)
             :else (format "KILN_JVM_CLASS(%s,%s)" head (apply str (for [[_ line] (sort lines)] (str "\n    \"" line "\\n\"")))))))))

(defn -main []
  (let [in-cpp (classes-in-cpp)
        in-clojure (classes-in-clojure)
        named (with-supertypes (concat in-cpp (interfaces-in common-packages)))
        built-in (with-supertypes (concat named (interfaces-in further-packages)))
        common (concat (mapcat packages covered-packages)
                       (filter #(re-matches clojure-bases (Class/.getName %)) (packages "clojure.lang")))]
    (write-packages)
    (write-hierarchy built-in (set named) in-cpp)
    (write-functional-interfaces built-in)
    (write-members (with-supertypes (concat built-in in-clojure common)))))
