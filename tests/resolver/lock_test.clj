(ns resolver.lock-test
  (:require [build-files.resolver.files :as files]
            [build-files.resolver.fingerprint :refer [fingerprint]]
            [build-files.resolver.lock :as lock]
            [clojure.string :as str]
            [clojure.test :refer [are deftest is testing use-fixtures]]
            [resolver.support :as support :refer [dependencies file library listing publish versions write]]))

(use-fixtures :each support/with-scratch)

(defn- project [url deps]
  (write "app" {"deps.edn" {:deps deps :mvn/repos (support/repositories url)}}))

(defn- lock [& {:as options}]
  (support/lock "app" (assoc options :spec? false)))

(def ^:private a-1 {'x/a {:mvn/version "1"}})

(deftest version-1-stays-readable
  (let [text (slurp "tests/resolver/samples/version_1.lock.json")
        {:keys [libraries floating] :as parsed} (lock/parse text false)]
    (is (= [["acme/billing" :local false] ["acme/text" :maven false] ["acme/vendored" :local false]
            ["io.github.acme/checks" :git true]]
           (map (juxt :name :kind :alias-only?) libraries)))
    (is (= {"acme/text [1.0,2.0)" "1.4"} floating))
    (is (= text (lock/text (-> parsed
                               (update :inputs #(into (sorted-map) %))
                               (update :repositories #(into (sorted-map) %))))))))

(deftest fingerprints
  (is (= "9-279393230" (fingerprint "deps.edn" "{:a \"b;,\"} ; c\n")) "the number is part of the format")
  (are [a b] (= (fingerprint "deps.edn" a) (fingerprint "deps.edn" b))
    "{:a 1 :b 2}" "\uFEFF;; \"é\r\n{:a 1,\r\n :b 2} ; end")
  (are [path a b] (not= (fingerprint path a) (fingerprint path b))
    "deps.edn" "\"a;1\"" "\"a;2\""
    "deps.edn" "\"\\\";1\"" "\"\\\";2\""
    "deps.edn" "[\\; 1]" "[\\; 2]"
    "deps.edn" "\"[1,12]\"" "\"[11,2]\""
    "pom.xml" "&amp; 1" "&amp; 2"))

(deftest the-same-on-every-machine
  (doseq [folder ["one" "elsewhere/two"]]
    (publish (str folder "/my repo") support/clojure-files (library "x:a:1" (dependencies "x:b:1")) (library "x:b:1"))
    (write folder {"lib/deps.edn" {}
                   "deps.edn" {:deps (assoc a-1 'my/lib {:local/root (str (file folder "lib"))})
                               :mvn/repos (support/repositories "file:my repo")}}))
  (let [text-of (fn [folder home]
                  (-> (:lock-text (support/resolve-project folder :env (support/environment home)))
                      (str/replace-first #"\"deps.edn\": \"[-\d]+\"" "")))
        text (text-of "one" "home")]
    (is (= text (text-of "one" "home") (text-of "elsewhere/two" "another home")))
    (is (str/includes? text "\"file:my%20repo/x/b/1/b-1.jar\""))
    (is (str/includes? text (files/sha256 (file "one/my repo/x/b/1/b-1.jar"))))
    (is (not (str/includes? text (str support/*scratch*))))))

(deftest a-current-lock-needs-no-network
  (publish "repo" (library "x:a:1") (listing "x:a" ["1"]) (library "x:b:1"))
  (support/with-server
    (constantly nil)
    (fn [{:keys [url requests]}]
      (let [url (str url "/repo")
            ranged {'x/a {:mvn/version "[1,)"}}
            _ (project url ranged)
            first-run (lock)]
        (is (false? (:lock-current? first-run)))
        (publish "repo" (library "x:a:2") (listing "x:a" ["1" "2"]))
        (reset! requests [])
        (testing "after a comment"
          (spit (file "app/deps.edn") "\n;; A comment.\n" :append true)
          (is (= (assoc first-run :lock-current? true) (lock :locked? true))))
        (testing "nor does a full local repository"
          (is (.delete (file "app/deps.lock.json")))
          (is (= first-run (lock))))
        (is (empty? @requests))
        (testing "with an empty local repository it takes only the jars"
          (files/delete-tree (file "home"))
          (is (:lock-current? (lock)))
          (is (= ["/repo/x/a/1/a-1.jar"] (map :path @requests))))
        (testing "a new dependency moves no other"
          (project url (assoc ranged 'x/b {:mvn/version "1"}))
          (is (re-find #"out of date: deps.edn has changed" (:error (lock :locked? true))))
          (is (= {"x/a" "1" "x/b" "1"} (versions (lock)))))
        (is (= {"x/a" "2" "x/b" "1"} (versions (lock :update? true))))))))

(deftest neighbours-make-it-stale
  (write "lib" {"deps.edn" {}})
  (write "app" {"v.jar" (support/jar {"a" "1"})})
  (project "file:none" {'my/lib {:local/root "../lib"} 'my/jar {:local/root "v.jar"}})
  (is (= [(file "lib/src")] (:folders (second (:libraries (lock))))))
  (write "lib" {"deps.edn" {:paths ["code"]}})
  (is (re-find #"\.\./lib/deps.edn has changed" (:error (lock :locked? true))))
  (is (= ["../lib/code"] (:paths (second (:libraries (lock))))))
  (write "app" {"v.jar" (support/jar {"a" "2"})})
  (is (re-find #"v.jar has changed" (:error (lock :locked? true)))))

(deftest a-jar-that-changes
  (publish "repo" (library "x:a:1") (library "x:b:1"))
  (project "file:../repo" a-1)
  (let [text (:lock-text (lock))]
    (publish "repo" {"x/a/1/a-1.jar" "another"})
    (write "home/.m2/repository" {"x/a/1/a-1.jar" "damaged"})
    (is (re-find #"wrong checksum for x/a/1/a-1.jar in the local Maven repository" (:error (lock))))
    (files/delete-tree (file "home"))
    (is (re-find #"wrong checksum for x/a/1/a-1.jar from central.*but the lock says" (:error (lock))))
    (project "file:../repo" (assoc a-1 'x/b {:mvn/version "1"}))
    (is (re-find #"but the lock says" (:error (lock))) "a stale lock's checksums still bind")
    (is (not (.exists (file "home/.m2/repository/x/a/1/a-1.jar"))))
    (is (= text (slurp (file "app/deps.lock.json"))))
    (is (re-find #"another checksum" (first (:warnings (lock :update? true)))))))

(deftest a-snapshot-moves-only-on-update
  (publish "repo" (library "x:a:1-SNAPSHOT"))
  (project "file:../repo" {'x/a {:mvn/version "1-SNAPSHOT"}})
  (let [content #(slurp (:file (first (:libraries %))))
        before (content (lock))]
    (publish "repo" {"x/a/1-SNAPSHOT/a-1-SNAPSHOT.jar" "later"})
    (is (= before (content (lock))))
    (is (= "later" (content (lock :update? true))))))

(deftest unreadable-locks
  (publish "repo" (library "x:a:1"))
  (project "file:../repo" a-1)
  (let [good (:lock-text (lock))
        error-for (fn [text & {:as options}]
                    (write "app" {"deps.lock.json" text})
                    (:error (lock options)))
        newer (str/replace good "\"version\": 1," "\"version\": 2,")]
    (are [pattern text] (re-find pattern (error-for text))
      #"format 2, which a newer Kiln wrote" newer
      #"damaged: it ends too early" ""
      #"damaged: JSON error at line" (subs good 0 90)
      #"damaged: it is not a JSON object" "[]"
      #"merge conflict" (str "<<<<<<< HEAD\n" good)
      #"the \"version\" of the lock" "{}"
      #"the \"sha256\" of x/a" (str/replace good "\"sha256\"" "\"sha\"")
      #"the \"path\" of x/a" (str/replace good "\"path\": \"x" "\"path\": \"../x")
      #"exactly one library x/z" (str/replace good "\"dependencies\": []" "\"dependencies\": [\"x/z\"]"))
    (is (re-find #"newer Kiln" (error-for newer :update? true)))
    (is (nil? (error-for "{" :update? true)))
    (is (= good (slurp (file "app/deps.lock.json"))))))
