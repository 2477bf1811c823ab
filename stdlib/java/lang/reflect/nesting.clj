(ns java.lang.reflect.nesting
  "Which class or method a class is in. runtime/dynamic/reflect/class_files.h lists the details that are known."
  (:import (java.lang.reflect Executable)
           (kiln.lang ClassFiles)))

(defn details [element] (ClassFiles/details element))

(defn class-named ^Class [^String class-name] (ClassFiles/classNamed class-name))

(defn compiled-classes [class-names] (remove #(ClassFiles/isStandIn %) (map class-named class-names)))

(defn member-classes [type] (compiled-classes (:inner (details type))))

(defn declaring-class ^Class [^Class type]
  (let [class-name (.getName type), dollar (.lastIndexOf class-name "$")]
    (if-let [known (details type)]
      (some-> (:outer known) class-named)
      (when (and (pos? dollar) (.startsWith class-name "java"))
        (class-named (subs class-name 0 dollar))))))

(defn enclosing-class ^Class [type]
  (if-let [[class-name] (:enclosing (details type))] (class-named class-name) (declaring-class type)))

(defn enclosing-code
  "The method or constructor that a local or anonymous class is in, or nil."
  [type]
  (let [[class-name method & parameters] (:enclosing (details type))
        types (into-array Class (map class-named parameters))]
    (case method
      (nil "<clinit>") nil
      "<init>" (.getDeclaredConstructor (class-named class-name) types)
      (.getDeclaredMethod (class-named class-name) method types))))

(defn surrounding
  "The declaration whose type variables a class, a method or a constructor also sees."
  [declaration]
  (if (class? declaration)
    (or (enclosing-code declaration) (enclosing-class declaration))
    (.getDeclaringClass ^Executable declaration)))
