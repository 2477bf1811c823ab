(ns ecosystem.macros-look-around
  "Macros that read the environment and make random values, beside top-level forms that do the same."
  (:import (java.security SecureRandom)
           (java.util Random SplittableRandom UUID)
           (java.util.concurrent ThreadLocalRandom)))

(defmacro setting [name default] (or (System/getenv name) (System/getProperty name) default))

(def level (keyword (or (System/getenv "KILN_CASE_UNSET_LEVEL") "info")))
(defmacro when-debugging [form] (when (= level :debug) form))

(defmacro has-properties []
  (every? string? (map #(System/getProperty %) ["user.home" "user.name" "user.dir" "os.arch" "os.version"])))

(def generator (Random.))

(defmacro unique-values []
  [(random-uuid) (str (UUID/randomUUID)) (rand) (.nextLong (Random.)) (.nextLong ^Random generator)
   (.nextLong (SecureRandom.)) (.nextLong (SplittableRandom.)) (.nextLong (ThreadLocalRandom/current))
   (shuffle (range 30)) (System/identityHashCode (Object.)) (keyword (gensym)) (System/nanoTime)])

(def first-values (unique-values))
(def more-values [(unique-values) (unique-values)])

(defmacro uuid-kind [] (let [id (random-uuid)] [(.version id) (.variant id)]))

;; The build has another answer for these than the running program.
(def directory (System/getProperty "user.dir"))
(def ^:const constant-directory (System/getProperty "user.dir"))
(def ^:const derived-directory (str directory))
(def environment (into {} (System/getenv)))
(defmacro needs-them [] (boolean (and directory environment)))

(defmacro finds-file [path] (.exists (java.io.File. ^String path)))

(defn- helper [x] (* 3 x))
(defn tripled {:inline (fn [x] `(* 3 ~x))} [x] (helper x))
(defmacro copy-inline [name] `(def ~(with-meta name (select-keys (meta #'tripled) [:inline])) tripled))
(copy-inline thrice)
(defmacro with-function [x] `(~(fn self [n] (if (< n 10) (self (helper n)) n)) ~x))

(defn -main []
  (prn (finds-file ".kiln-case-settings") (finds-file "ls :all"))
  (prn (thrice 2) (map thrice [1 2]) ((:inline (meta #'thrice)) 1) (let [helper 0] (with-function 2)))
  (prn (setting "KILN_CASE_UNSET" :default) (when-debugging :debugging) (has-properties))
  (prn (apply map distinct? first-values (unique-values) more-values))
  (prn (uuid-kind) (needs-them))
  (prn (= (System/getProperty "user.dir") directory constant-directory derived-directory))
  (prn (= environment (into {} (System/getenv)))))
