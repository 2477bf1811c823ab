(ns soak.chores
  "Work that should leave nothing behind. Each chore takes a number that no call had before, makes
  fresh things of it, and returns true if its results were right."
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [clojure.java.shell :as shell]
            [clojure.string :as str]
            [kiln.json :as json])
  (:import [java.io File FileInputStream]
           [java.lang.ref WeakReference]
           [java.util.concurrent Executors ExecutorService]))

(def ^:dynamic *depth* 0)

(defn- fresh-names [n amount] (mapv #(str "name-" n "-" %) (range amount)))

(defn threads [n]
  ;; A regex and a big number each give a thread memory of its own, outside the heap.
  (let [result (promise)]
    (doto (Thread. #(deliver result (re-find #"\d+" (str (*' n Long/MAX_VALUE Long/MAX_VALUE)))))
      .start
      .join)
    (= (bigint @result) (*' n Long/MAX_VALUE Long/MAX_VALUE))))

(defn pools [n]
  (with-open [^ExecutorService pool (Executors/newFixedThreadPool 2)]
    (= [n n n] (mapv deref (.invokeAll pool (repeat 3 (fn [] n)))))))

(defn futures [n]
  (binding [*depth* n]
    (every? #{n} (mapv deref (mapv (fn [_] (future *depth*)) (range 4))))))

(defn agents [n]
  (let [fresh (agent n)]
    (dotimes [_ 20] (send fresh inc))
    (await fresh)
    (= @fresh (+ n 20))))

(def ^:private accounts (vec (repeatedly 4 #(ref 100))))

(defn refs [n]
  (let [fresh (ref [])]
    (dotimes [i 20]
      (dosync (alter (accounts (mod n 4)) dec)
              (commute (accounts (mod i 4)) inc)
              (alter fresh conj i)))
    (= [400 20] (dosync [(reduce + (map deref accounts)) (count @fresh)]))))

(defn lazy-seqs [n]
  (= 500 (count (take 500 (filter even? (mapcat #(list % @(delay (inc %))) (iterate inc n)))))))

(defn exceptions [n]
  (every? #(try (throw (ex-info "fresh" {:n n :i %} (Exception. "cause")))
                (catch Exception e (and (.getStackTrace e) (= n (:n (ex-data e))))))
          (range 5)))

(defn regexes [n]
  (every? #(= % (second (re-find (re-pattern (str "<(" % ")>")) (str "a <" % "> b"))))
          (fresh-names n 3)))

(defn big-numbers [n]
  (let [power (.pow (biginteger (+ n 2)) 200)]
    (and (= power (biginteger (str power)))
         (== 1 (* (/ power 7) (/ 7 power)))
         (== (bigdec power) (* 8M (/ (bigdec power) 8M))))))

(defn names [n]
  (every? #(and (identical? (keyword %) (keyword (symbol %)))
                (identical? (.intern ^String %) (.intern (String. ^String %)))
                (symbol? (gensym %)))
          (fresh-names n 100)))

(defn shapes [n]
  (let [ks (map keyword (fresh-names n 6))
        made (reduce #(assoc %1 %2 n) {} ks)]
    (and (= made (edn/read-string (pr-str made)))
         (= made (json/read-str (json/write-str made) :key-fn keyword))
         (= {} (apply dissoc made ks)))))

(defn locks [n]
  (every? (fn [^Object lock] (locking lock (locking lock (.notifyAll lock) (Thread/holdsLock lock))))
          (fresh-names n 30)))

(defn thread-locals [n]
  (let [local (ThreadLocal.)
        value (fresh-names n 10)]
    (.set local value)
    (identical? (.get (WeakReference. value)) (.get local))))

(defn files [n]
  (let [file (File/createTempFile "soak" ".txt")]
    (try (spit file (str n "\n"))
         (.read (FileInputStream. file)) ; never closed
         (= [(str n)] (with-open [reader (io/reader file)] (vec (line-seq reader))))
         (finally (.delete file)))))

(defn processes [n]
  (or (pos? (mod n 50)) (= (str n) (str/trim (:out (shell/sh "echo" (str n)))))))

(defn evaluation [n]
  (let [[text] (fresh-names n 1)]
    (= [text n] ((eval `(fn [x#] (mapv (fn [f#] (f# x#)) [(constantly ~text) ~(keyword text)])))
                 {(keyword text) n}))))

(def all
  {"agents" agents "big-numbers" big-numbers "evaluation" evaluation "exceptions" exceptions
   "files" files "futures" futures "lazy-seqs" lazy-seqs "locks" locks "names" names "pools" pools
   "processes" processes "refs" refs "regexes" regexes "shapes" shapes
   "thread-locals" thread-locals "threads" threads})
