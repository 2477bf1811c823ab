(ns resolver.download-test
  (:require [build-files.resolver.files :as files]
            [build-files.resolver.settings :as settings]
            [build-files.resolver.urls :as urls]
            [clojure.string :as str]
            [clojure.test :refer [are deftest is testing use-fixtures]]
            [resolver.support :as support :refer [file library publish versions with-server write xml]])
  (:import (java.net URI)
           (java.util Base64)))

(use-fixtures :each (fn [test] (support/with-scratch #(do (publish "repo" (library "x:a:1")) (test)))))

(def ^:private found {"x/a" "1"})

(defn- resolve-from
  "Resolves x/a, with an empty local repository unless `more` names one."
  [repositories & {:as more}]
  (write "app" {"deps.edn" (merge {:deps {'x/a {:mvn/version "1"}}
                                   :mvn/local-repo (str "../local/" (random-uuid))
                                   :mvn/repos (if (string? repositories)
                                                (support/repositories repositories)
                                                repositories)}
                                  more)})
  (support/resolve-project "app" :spec? false))

(defn- write-settings [& elements]
  (write "home" {".m2/settings.xml" (xml [:settings elements])}))

(defn- basic [^String credentials]
  (str "Basic " (.encodeToString (Base64/getEncoder) (.getBytes credentials))))

(defn- demanding [header value status]
  #(when (not= value (get-in % [:headers header])) {:status status}))

(deftest checksums
  (write "repo" {"x/a/1/a-1.jar" "tampered"})
  (is (re-find #"wrong checksum for x/a/1/a-1.jar from central"
               (:error (resolve-from "file:../repo" :mvn/local-repo "../m2"))))
  (is (= #{"a-1.pom" "a-1.pom.sha1"} (set (.list (file "m2/x/a/1")))) "nothing of the jar is kept")
  (let [with-policy #(resolve-from {"central" {:url "file:../repo" :releases {:checksum %}} "clojars" nil})]
    (is (= found (versions (with-policy :ignore))))
    (.delete (file "repo/x/a/1/a-1.jar.sha1"))
    (is (re-find #"has no checksum for x/a/1/a-1.jar" (:error (with-policy :fail)))))
  (with-server (constantly nil)
    #(is (re-find #"taken on trust" (first (:warnings (resolve-from (str (:url %) "/repo") :mvn/local-repo "../m2"))))))
  (write "m2" {"x/a/1/a-1.jar" "rotten"})
  (is (re-find #"local Maven repository.*Delete it" (:error (resolve-from "file:../repo" :mvn/local-repo "../m2")))))

(deftest a-repository-named-local-keeps-the-list-of-installed-versions
  (let [installed "x/a/maven-metadata-local.xml"
        listed (val (first (support/listing "x:a" ["2"])))]
    (publish "repo" (support/listing "x:a" ["1"]))
    (publish "m2" (library "x:a:2"))
    (write "m2" {installed listed})
    (is (= {"x/a" "2"} (versions (resolve-from {"central" nil "clojars" nil "local" {:url "file:../repo"}}
                                               :deps {'x/a {:mvn/version "[1,)"}}
                                               :mvn/local-repo "../m2"))))
    (is (= listed (slurp (file "m2" installed))))))

(deftest failures
  (let [stopped (with-server (constantly nil) :url)
        calls (atom 0)]
    (is (re-find #"cannot download x/a/1/a-1.pom\n  central \(http.*\): no connection" (:error (resolve-from stopped))))
    (is (= found (versions (resolve-from {"central" {:url stopped} "clojars" {:url "file:../repo"}}))))
    (with-server #(cond (str/starts-with? (:path %) "/broken") {:status 500}
                        (str/starts-with? (:path %) "/loop") {:status 302 :headers {"Location" (:path %)}}
                        (and (str/starts-with? (:path %) "/repo") (= 1 (swap! calls inc))) {:status 503})
      (fn [{:keys [url]}]
        (is (= found (versions (resolve-from (str url "/repo")))) "a busy server is asked again")
        (are [pattern path] (re-find pattern (:error (resolve-from (str url path))))
          #"it answered 500" "/broken"
          #"redirects without end" "/loop"
          #"no repository has x/a/1/a-1.jar\n  not in central" "/empty")))
    (is (re-find #"only https:, http: and file:" (:error (resolve-from "unknown:repo"))))
    (is (re-find #"no repository has"
                 (:error (resolve-from {"central" {:url "file:../repo" :releases {:enabled false}} "clojars" nil}))))
    (write-settings {:offline true})
    (is (re-find #"offline" (:error (resolve-from stopped))))))

(deftest plain-http
  (are [url] (urls/insecure? {} url)
    "http://repo.invalid/" "HTTP://repo.invalid/" "http://localhost.invalid/" "http://127.0.0.1@repo.invalid/")
  (are [env url] (not (urls/insecure? env url))
    {} "https://repo.invalid/"
    {} "http://[::1]:80/m2"
    {"CLOJURE_CLI_ALLOW_HTTP_REPO" "true"} "http://repo.invalid/"))

(deftest credentials
  (with-server (demanding "authorization" (basic "ada:s3/cr@t") 401)
    (fn [{:keys [url port]}]
      (let [server #(write-settings [:servers [:server {:id "central" :username "ada" :password %}]])
            secretless? #(not (re-find #"ada|s3.{1,3}cr|wrong" (pr-str (dissoc % :libraries))))]
        (doseq [password ["s3%2Fcr%40t" "s3/cr@t"]
                :let [result (resolve-from (str "http://ada:" password "@127.0.0.1:" port "/repo"))]]
          (is (= found (versions result)))
          (is (str/includes? (:lock-text result) (str url "/repo/x/a/1/a-1.jar")))
          (is (not (re-find #"ada:|s3" (:lock-text result)))))
        (let [result (resolve-from (str "http://ada:wrong@127.0.0.1:" port "/repo"))]
          (is (re-find #"it answered 401" (:error result)))
          (is (secretless? result)))
        (server "s3/cr@t")
        (is (= found (versions (resolve-from (str url "/repo")))))
        (server "${env.TOKEN}")
        (resolve-from (str url "/repo"))
        (is (= found (versions (support/resolve-project "app" :spec? false
                                                        :env (assoc (support/environment "home") "TOKEN" "s3/cr@t")))))
        (testing "that Maven has encrypted"
          (server "{AEB4rIwVm/cH3HCPldwwXLa/4i8hV5JNmQkZt/mBhNk=}")
          (is (re-find #"settings-security.xml" (:error (resolve-from (str url "/repo")))))
          (write "home" {".m2/settings-security.xml"
                         (xml [:settingsSecurity {:master "{vIIIesVQ/tMHMU+wTxOBaIay8lHk7eopiEaseq99PbE=}"}])})
          (is (= found (versions (resolve-from (str url "/repo"))))))))))

(deftest headers-stay-with-their-server
  (with-server (constantly nil)
    (fn [storage]
      (with-server #(or ((demanding "private-token" "t0ken" 403) %)
                        {:status 307 :headers {"Location" (str (:url storage) (:path %))}})
        (fn [{:keys [url]}]
          (write-settings [:servers [:server {:id "central" :username "ada" :password "pw"}
                                     [:configuration
                                      [:httpHeaders [:property {:name "Private-Token" :value "t0ken"}]]]]])
          (is (= found (versions (resolve-from (str url "/repo")))))
          (is (not-any? #{"private-token" "authorization"} (mapcat (comp keys :headers) @(:requests storage)))))))))

(deftest repositories-that-a-pom-names
  (publish "other" (support/parent "x:base:1" (support/dependencies "x:b:1")))
  (with-server (constantly nil)
    (fn [{:keys [url requests]}]
      (publish "repo" (library "x:b:1")
               (library "x:a:1" [:parent (support/coordinates "x:base:1")]
                        [:repositories [:repository {:id "office" :url (str url "/other")}]]))
      (write-settings [:servers [:server {:id "office" :username "ada" :password "pw"}]])
      (is (= {"x/a" "1" "x/b" "1"} (versions (resolve-from "file:../repo"))))
      (is (not-any? #(get-in % [:headers "authorization"]) @requests)))))

(deftest mirrors
  (with-server (demanding "authorization" (basic "ada:pw") 401)
    (fn [{:keys [url port]}]
      (let [mirror (fn [of path]
                     (write-settings [:mirrors [:mirror {:id "office" :mirrorOf of :url (str url path)}]]
                                     [:servers [:server {:id "office" :username "ada" :password "pw"}]]))
            direct (:lock-text (resolve-from "file:../repo" :mvn/local-repo "../one"))]
        (mirror "*" "/repo")
        (is (= found (versions (resolve-from "file:../empty"))))
        (files/delete-tree (file "one"))
        (is (= direct (:lock-text (resolve-from "file:../repo" :mvn/local-repo "../one"))))
        (mirror "central" "/empty")
        (let [{:keys [error]} (resolve-from "file:../repo")]
          (is (re-find #"central \(through the mirror office\)" error))
          (is (not (str/includes? error (str port)))))
        (doseq [of ["*,!central" "external:*" "other"]]
          (mirror of "/empty")
          (is (= found (versions (resolve-from "file:../repo")))))))))

(deftest proxies
  (with-server (demanding "proxy-authorization" (basic "ada:pw") 407)
    (fn [{:keys [port]}]
      (let [behind (str (with-server (constantly nil) :url) "/repo")
            proxy #(write-settings [:proxies [:proxy (merge {:host "127.0.0.1" :port port :username "ada"} %)]])]
        (proxy {:password "pw"})
        (is (= found (versions (resolve-from behind))))
        (proxy {:password "wrong"})
        (is (re-find #"the proxy answered 407" (:error (resolve-from behind))))
        (proxy {:password "pw" :nonProxyHosts "a|127.*"})
        (is (re-find #"no connection" (:error (resolve-from behind)))))))
  (testing "of the environment"
    (are [expected env url] (= expected (some-> (settings/proxy-for {} env (URI. url))
                                                ((juxt :host :port (comp deref :credentials)))))
      ["p.invalid" 3128 "u:p@"] {"HTTPS_PROXY" "http://u:p%40@p.invalid:3128/"} "https://r.invalid/"
      ["p.invalid" 80 nil] {"all_proxy" "p.invalid" "no_proxy" "ar.invalid"} "https://bar.invalid/"
      nil {"http_proxy" "p.invalid"} "https://r.invalid/"
      nil {"https_proxy" "p.invalid" "NO_PROXY" "x, .invalid"} "https://r.invalid/"
      nil {"https_proxy" "p.invalid" "no_proxy" "*"} "https://r.invalid/"
      nil {"http_proxy" "p.invalid"} "http://localhost:1/")))

(deftest generators-share-a-git-cache
  (let [sha (support/commit "lib" {"deps.edn" {} "src/a.clj" "(ns a)"})]
    (write "app" {"deps.edn" {:mvn/repos (support/repositories "file:none")
                              :deps {'my/lib {:git/url (str (file "lib")) :git/sha sha}}}})
    (let [runs (mapv (fn [_] (future (support/resolve-project "app" :spec? false))) (range 6))]
      (is (= (repeat 6 sha) (map #(or (:error @%) (:commit (first (:libraries @%)))) runs))))))

(deftest git-over-http
  (let [sha (support/commit "lib" {"deps.edn" {} "src/a.clj" "(ns a)"})]
    (support/git "lib" "update-server-info")
    (with-server #(when (not= (basic "ada:s3cret") (get-in % [:headers "authorization"]))
                    {:status 401 :headers {"WWW-Authenticate" "Basic realm=\"git\""}})
      (fn [{:keys [url port requests]}]
        (let [run (fn [password home]
                    (write "app" {"deps.edn" {:mvn/repos (support/repositories "file:none")
                                              :deps {'my/lib {:git/url (str "http://ada:" password "@127.0.0.1:" port
                                                                            "/lib/.git")
                                                              :git/sha sha}}}})
                    (support/lock "app" :spec? false :env (support/environment home)))
              {:keys [error]} (run "wrong" "home")
              {[entry] :libraries text :lock-text} (run "s3cret" "home")]
          (is (str/starts-with? error (str "cannot fetch " url "/lib/.git")))
          (is (not (str/includes? error "wrong")))
          (is (= [(str url "/lib/.git") sha ["src"]] ((juxt :url :commit :paths) entry)))
          (is (not (str/includes? text "s3cret")))
          (is (= "(ns a)" (slurp (str (first (:folders entry)) "/a.clj"))))
          (reset! requests [])
          (is (:lock-current? (run "s3cret" "home")))
          (is (empty? @requests))
          (is (:lock-current? (run "s3cret" "new home")) "the lock's URL gets its credentials back"))))))
