(ns build-files.resolver.profiles
  "Which profiles of a POM are active. A lock must not depend on the machine, so they always see JDK 25 on Linux."
  (:require [build-files.resolver.version :as version]
            [build-files.resolver.xml :as xml]
            [clojure.string :as str]))

(def system-properties
  {"java.version" "25.0.2", "java.specification.version" "25", "os.name" "Linux", "os.arch" "amd64"})

(defn- holds?
  "Applies a test to a condition's text, and honours a leading !."
  [test condition]
  (if (str/starts-with? condition "!")
    (not (test (subs condition 1)))
    (boolean (test condition))))

(defn- jdk-holds? [element]
  (let [java (system-properties "java.version")]
    (holds? #(if (version/range? %)
               ;; Maven takes a range without its closing bracket here.
               (version/within? (cond-> % (not (re-find #"[\])]$" %)) (str ")")) java)
               (str/starts-with? java %))
            (xml/content element))))

(defn- os-holds? [element]
  (let [values {:name #{"linux"}, :family #{"unix" "linux"}, :arch #{"amd64"}, :version #{}}
        conditions (filter (comp values :tag) (xml/children element))]
    (and (seq conditions)
         (every? #(holds? (values (:tag %)) (str/lower-case (xml/content %))) conditions))))

(defn- property-holds? [element]
  (when-let [name (xml/text element :name)]
    (if-let [value (xml/text element :value)]
      (holds? #(= % (system-properties (str/replace name #"^!" ""))) value)
      (holds? system-properties name))))

(defn- activated?
  "A condition on files never holds, as for any POM that is read from a repository."
  [profile]
  (let [tests {:jdk jdk-holds?, :os os-holds?, :property property-holds?, :file (constantly false)}
        conditions (filter (comp tests :tag) (mapcat xml/children (xml/all profile :activation)))]
    (and (seq conditions) (every? #((tests (:tag %)) %) conditions))))

(defn active [project]
  (let [profiles (xml/all project :profiles :profile)]
    (or (seq (filter activated? profiles))
        (filter #(= "true" (xml/text % :activation :activeByDefault)) profiles))))
