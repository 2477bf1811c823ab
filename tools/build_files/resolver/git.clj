(ns build-files.resolver.git
  "Libraries from git, by way of the `git` program. The cache has a bare repository for each URL, and a folder for each
  commit."
  (:require [build-files.resolver.files :as files]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.urls :as urls]
            [clojure.java.io :as io]
            [clojure.java.process :as process]
            [clojure.string :as str])
  (:import (java.io File IOException)))

(def ^:private services
  [[#"(?:com|io)\.github\.([^.]+)" "https://github.com/%s/%s.git"]
   [#"(?:com|io)\.gitlab\.([^.]+)" "https://gitlab.com/%s/%s.git"]
   [#"(?:org|page)\.codeberg\.([^.]+)" "https://codeberg.org/%s/%s.git"]
   [#"(?:org|io)\.bitbucket\.([^.]+)" "https://bitbucket.org/%s/%s.git"]
   [#"(?:com|io)\.beanstalkapp\.([^.]+)" "https://%s.git.beanstalkapp.com/%s.git"]
   [#"ht\.sr\.([^.]+)" "https://git.sr.ht/~%s/%s"]])

(defn inferred-url [library]
  (some (fn [[pattern template]]
          (when-let [[_ owner] (re-matches pattern (namespace library))]
            (format template owner (name library))))
        services))

(defn- run
  "Runs git on a bare repository, and gives its :output if it succeeds, or else its :error."
  [{:keys [env project]} git-folder extra-env & arguments]
  (let [;; A hook that runs the generator has these set for the user's own repository.
        env (merge {"GIT_TERMINAL_PROMPT" "0"} (dissoc env "GIT_DIR" "GIT_WORK_TREE" "GIT_INDEX_FILE") extra-env)
        ^Process child (try
                         (apply process/start {:dir project :clear-env true :env env :err :stdout}
                                (env "GITLIBS_COMMAND" "git") (str "--git-dir=" git-folder) arguments)
                         (catch IOException _
                           (fail "a git dependency needs the program git, which cannot be run")))
        _ (.close (process/stdin child))
        text (str/trim (slurp (process/stdout child)))]
    (if (zero? (.waitFor child)) {:output text} {:error text})))

(defn- must [{:keys [error]} & words]
  (when error
    (fail (str/join words) "\n  " (str/replace error #"\n+" "\n  "))))

(defn- bare-repository
  "It has no remote, which would keep the URL's credentials on disk."
  [session url]
  (let [place (if (re-find #"^[^/]+:" url) (urls/without-credentials url) (str (files/locate (:project session) url)))
        folder (io/file (:git-cache session) "repositories" (files/digest "SHA-1" (.getBytes ^String place "UTF-8")))]
    (session/once session [:bare folder]
                  (fn []
                    (when-not (.isDirectory folder)
                      (files/create-atomically
                       folder #(must (run session % nil "init" "--quiet" "--bare") "cannot create a git repository")))
                    folder))))

(defn- fetch [session url & refspecs]
  (let [folder (bare-repository session url)
        secrets (remove empty? (some-> (urls/credentials url) (str/split #":" 2) rest))]
    (session/once session [:fetch folder refspecs]
                  (fn []
                    (session/log session "Fetching " url)
                    ;; Of two fetches that update one ref at once, git fails one.
                    (-> (files/exclusively
                         folder #(apply run session folder nil "fetch" "--quiet" "--force" "--" url refspecs))
                        (update :error (fn [error] (when error (reduce #(str/replace %1 %2 "***") error secrets)))))))))

(defn- known-commit [session url revision]
  (some->> (run session (bare-repository session url) nil "rev-parse" "--quiet" "--verify" (str revision "^{commit}"))
           :output
           (re-find #"(?m)^\p{XDigit}{40}$")))

(defn- fetch-all [session url]
  (must (fetch session url "+refs/heads/*:refs/heads/*" "+refs/tags/*:refs/tags/*") "cannot fetch " url))

(defn- commit-of
  "The full name of a commit, or nil. It asks the server only for what the cache lacks."
  [session url revision]
  (or (known-commit session url revision)
      (do (fetch-all session url)
          (known-commit session url revision))
      ;; A commit may be on no branch, as that of a pull request is.
      (when (re-matches #"\p{XDigit}{40}" revision)
        (fetch session url (str revision ":refs/commits/" revision))
        (known-commit session url revision))))

(defn- tagged-commit [session library url tag sha]
  (let [tagged #(commit-of session url (str "refs/tags/" tag))
        agree? #(some-> (tagged) (= (commit-of session url sha)))]
    ;; The cache may have the tag from before it was moved.
    (when-not (or (agree?) (do (fetch-all session url) (agree?)))
      (if (tagged)
        (fail "the tag " tag " of " library " is the commit " (tagged) ", and not " sha)
        (fail url " has no tag " tag " for " library)))
    (tagged)))

(defn canonical
  "The coordinate with a :git/url and a full :git/sha."
  [session library coordinate]
  (let [either (fn [key old-key]
                 (when (and (key coordinate) (old-key coordinate))
                   (fail library " has both " key " and " old-key))
                 (or (key coordinate) (old-key coordinate)))
        sha (either :git/sha :sha)
        tag (either :git/tag :tag)
        url (or (:git/url coordinate) (inferred-url library))]
    (when-not (string? url)
      (fail library " needs a :git/url, since its name does not imply one"))
    (when-not (and (string? sha) (re-matches #"\p{XDigit}{4,40}" sha))
      (fail library " needs a commit as its :git/sha"))
    (when (and (nil? tag) (< (count sha) 40))
      (fail library " has a short :git/sha. Give all of it, or add its :git/tag"))
    (assoc (dissoc coordinate :sha :tag)
           :git/url url
           :git/tag tag
           :git/sha (if tag (tagged-commit session library url tag sha) (str/lower-case sha)))))

(defn checkout
  "The folder with the files of a commit."
  ^File [session url commit]
  (let [folder (io/file (:git-cache session) "checkouts" commit)
        fill (fn [^File draft]
               (let [index (io/file (str draft ".index"))]
                 (.mkdir draft)
                 (try
                   (must (run session (bare-repository session url) {"GIT_INDEX_FILE" (str index)}
                              "-c" "core.autocrlf=false" (str "--work-tree=" draft) "read-tree" "--reset" "-u" commit)
                         "cannot check out " commit " of " url)
                   (finally (.delete index)))))]
    (session/once session [:checkout commit]
                  (fn []
                    (when-not (.isDirectory folder)
                      (when-not (commit-of session url commit)
                        (fail url " has no commit " commit))
                      (files/create-atomically folder fill))
                    (.getCanonicalFile folder)))))

(defn descends?
  "Whether one coordinate's commit comes after another's."
  [session {:git/keys [url sha]} older]
  (and (commit-of session url sha)
       (known-commit session url (:git/sha older))
       (:output (run session (bare-repository session url) nil "merge-base" "--is-ancestor" (:git/sha older) sha))))
