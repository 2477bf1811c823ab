(ns bytecode.limits-test
  "What only a built program shows: gaps, resources, traces, and classes that several targets compile."
  (:require [bytecode.left :as left]
            [bytecode.right :as right]
            [clojure.java.io :as io]
            [clojure.test :refer [deftest is]])
  (:import (java.util ServiceLoader)
           (sample Classes$Named Classes$Provider Exceptions Gaps)))

(deftest a-gap-throws-only-when-it-is-reached
  (is (= "the rest works" (Gaps/rest)))
  (is (thrown-with-msg? UnsatisfiedLinkError #"native method sample.Gaps/nativeMethod" (Gaps/nativeMethod)))
  (is (thrown-with-msg? NoSuchMethodError #"defineClass of java.lang.ClassLoader" (Gaps/loader)))
  (is (thrown-with-msg? NoClassDefFoundError #"extends the missing class java.awt.Frame" (Gaps/subclass)))
  (is (false? (Gaps/hasWindows)))
  (is (thrown-with-msg? NoClassDefFoundError #"java.awt.Point" (Gaps/missingClass)))
  (is (thrown-with-msg? NoSuchMethodError #"describeConstable" (Gaps/missingMember))))

(deftest copies-of-a-class-are-one
  (is (= (left/leaf) (right/leaf)))
  (is (identical? (left/plus) (right/plus))))

(deftest only-reached-or-listed-classes-are-there
  (let [find-class #(Class/forName (str "sample." %))]
    (is (class? (find-class "other.Stranger")))
    (is (thrown? ClassNotFoundException (find-class "Generated")))))

(deftest a-service-has-the-providers-that-the-jar-lists
  (let [services (ServiceLoader/load Classes$Named)]
    (is (= [Classes$Provider] (map class services)))
    (is (identical? (first services) (.get (.findFirst services)))))
  (is (empty? (ServiceLoader/load Runnable))))

(deftest a-resource-is-an-entry-of-a-jar
  (let [name "META-INF/services/sample.Classes$Named"
        url (io/resource name)
        ^java.net.JarURLConnection connection (.openConnection url)
        jar (.getJarFile connection)
        text (slurp url)]
    (is (= ["jar" name (count text)] [(.getProtocol url) (.getEntryName connection) (.getContentLength connection)]))
    (is (= text (slurp (str url)) (slurp (.openStream url)) (slurp (.getInputStream connection))
           (slurp (.getInputStream jar (.getEntry jar name))) (slurp (java.net.URL. url "sample.Classes$Named"))))
    (is (pos? (.getLastModified connection)))
    (is (some #{name} (map #(.getName %) (enumeration-seq (.entries jar)))))
    (is (nil? (.getEntry jar (str name "/"))))
    (is (thrown? java.io.FileNotFoundException (slurp (java.net.URL. url "missing"))))))

(deftest a-folder-of-the-resource-path-has-files
  (is (.isFile (io/file (io/resource "remake"))))
  (is (= (slurp "tests/bytecode/remake") (slurp (ClassLoader/getSystemResourceAsStream "remake"))))
  (is (nil? (io/resource "../bytecode/remake"))))

(deftest a-url-class-loader-has-resources-but-no-classes
  (let [urls (into-array (map #(io/as-url (io/file %)) ["tests/bytecode/sample.jar" "tests/bytecode"]))
        loader (java.net.URLClassLoader. urls (ClassLoader/getPlatformClassLoader))
        thread (Thread/currentThread)
        before (.getContextClassLoader thread)]
    (is (= ["jar" "file" nil]
           (map #(some-> (io/resource % loader) .getProtocol) ["sample/Show.class" "remake" "none"])))
    (is (= String (.loadClass loader "java.lang.String")))
    (is (thrown-with-msg? NoClassDefFoundError #"cannot load .*Generated.class"
                          (Class/forName (str "sample." "Generated") true loader)))
    (.setContextClassLoader thread loader)
    (try (is (some? (io/resource "sample/Show.class")))
         (finally (.setContextClassLoader thread before)))))

(deftest a-trace-has-java-frames
  (let [thrown (try (Exceptions/fail 1) (catch Exception e e))]
    (is (re-matches #"sample.Exceptions.fail\(Exceptions.java:\d+\)" (str (first (.getStackTrace ^Throwable thrown)))))))

(deftest a-method-that-is-copied-into-another-class-keeps-its-lines
  (let [trace (try (sample.Shortcuts/exceedLimit)
                   (catch IllegalStateException thrown (.getStackTrace thrown)))]
    (is (= ["sample.Shortcuts$Limits.refusal(Shortcuts.java:58)"
            "sample.Shortcuts$Limits.check(Shortcuts.java:55)"
            "sample.Shortcuts.exceedLimit(Shortcuts.java:62)"]
           (map str (take 3 trace))))))
