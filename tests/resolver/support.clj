(ns resolver.support
  "Makes Maven repositories, git repositories and projects in a scratch folder, and serves them on loopback."
  (:require [build-files.resolver.api :as api]
            [build-files.resolver.files :as files]
            [clojure.java.io :as io]
            [clojure.java.process :as process]
            [clojure.string :as str])
  (:import (clojure.lang ExceptionInfo)
           (com.sun.net.httpserver HttpExchange HttpHandler HttpServer)
           (java.io ByteArrayOutputStream File)
           (java.net InetAddress InetSocketAddress)
           (java.nio.file Files)
           (java.nio.file.attribute FileAttribute)
           (java.util.zip ZipEntry ZipOutputStream)))

(def ^:dynamic *scratch* nil)

(defn with-scratch [f]
  (binding [*scratch* (.getCanonicalFile (.toFile (Files/createTempDirectory "resolver" (make-array FileAttribute 0))))]
    (try (f) (finally (files/delete-tree *scratch*)))))

(defn file ^File [& path]
  (apply io/file *scratch* path))

(defn write
  "Writes a map from paths to texts, bytes or EDN values below a folder of the scratch folder."
  [folder contents]
  (doseq [[path content] contents]
    (io/make-parents (file folder path))
    (io/copy (if (coll? content) (binding [*print-namespace-maps* false] (pr-str content)) content)
             (file folder path))))

(defn xml
  "The text of [:tag & children]. A map stands for elements with its keys as tags, and a seq for its items."
  [form]
  (cond (vector? form) (str "<" (name (first form)) ">" (xml (rest form)) "</" (name (first form)) ">")
        (map? form) (xml (seq form))
        (seq? form) (str/join (map xml form))
        :else (str form)))

(defn coordinates
  "The elements for \"group:artifact:version\", whose version may be missing."
  [text]
  (map vector [:groupId :artifactId :version] (str/split text #":")))

(defn dependency [text & more]
  [:dependency (coordinates text) more])

(defn exclusions [& texts]
  [:exclusions (for [text texts] [:exclusion (coordinates text)])])

(defn dependencies
  "Each entry is an element, or only coordinates."
  [& entries]
  [:dependencies (map #(if (string? %) (dependency %) %) entries)])

(defn pom [text & more]
  (xml [:project {:modelVersion "4.0.0"} (coordinates text) more]))

(defn stem
  "The path of an artifact's files, up to the classifier."
  [text]
  (let [[group artifact version] (str/split text #":")]
    (str (str/replace group "." "/") "/" artifact "/" version "/" artifact "-" version)))

(defn library
  "The files of a library. Its jar is no archive, since the resolver does not open it."
  [text & more]
  {(str (stem text) ".pom") (apply pom text more)
   (str (stem text) ".jar") text})

(defn parent [text & more]
  {(str (stem text) ".pom") (apply pom text {:packaging "pom"} more)})

(defn listing [text versions & more]
  {(str (str/replace text #"[.:]" "/") "/maven-metadata.xml")
   (xml [:metadata (coordinates text) [:versioning [:versions (for [version versions] [:version version])] more]])})

(defn jar [entries]
  (let [out (ByteArrayOutputStream.)]
    (with-open [zip (ZipOutputStream. out)]
      (doseq [[^String path text] entries]
        (.putNextEntry zip (ZipEntry. path))
        (io/copy text zip)))
    (.toByteArray out)))

(def clojure-files
  (merge (library "org.clojure:clojure:1.12.5"
                  (dependencies "org.clojure:spec.alpha:0.5.238" "org.clojure:core.specs.alpha:0.4.74"))
         (library "org.clojure:spec.alpha:0.5.238")
         (library "org.clojure:core.specs.alpha:0.4.74")))

(defn publish
  "Writes files with their checksums."
  [folder & contents]
  (doseq [[path ^String text] (apply merge contents)]
    (write folder {path text, (str path ".sha1") (files/digest "SHA-1" (.getBytes text "UTF-8"))})))

(defn environment
  "All that a program under test sees of the environment, with a home in the scratch folder."
  [home]
  {"HOME" (str (file home)) "PATH" (System/getenv "PATH") "GIT_CONFIG_NOSYSTEM" "1"})

(defn git [folder & arguments]
  (.mkdirs (file folder))
  (let [identity (for [role ["AUTHOR" "COMMITTER"]
                       [key value] {"NAME" "T" "EMAIL" "t@example.invalid" "DATE" "2020-01-01T00:00:00Z"}]
                   [(str "GIT_" role "_" key) value])]
    (str/trim (apply process/exec {:dir (file folder) :clear-env true :env (into (environment "home") identity)
                                   :err :discard}
                     "git" arguments))))

(defn commit
  "Commits files to a repository, which it makes if need be, and gives the commit. The same files give the same one."
  [folder contents]
  (write folder contents)
  (doseq [arguments [["init"] ["add" "."] ["commit" "--message" "Change"]]]
    (apply git folder arguments))
  (git folder "rev-parse" "HEAD"))

(defn file-response [path]
  (let [found (file (subs path 1))]
    (if (.isFile found) {:status 200 :body (files/read-bytes found)} {:status 404})))

(defn with-server
  "Calls `f` with the :url and :port of a server of the scratch folder, and an atom of its :requests. `respond` may
  answer a request, a map of :path and :headers, with a map of :status, :headers and :body."
  [respond f]
  (let [server (HttpServer/create (InetSocketAddress. (InetAddress/getLoopbackAddress) 0) 0)
        requests (atom [])
        handle (bound-fn [^HttpExchange exchange]
                 (let [request {:path (.getPath (.getRequestURI exchange))
                                :headers (into {} (for [[name values] (.getRequestHeaders exchange)]
                                                    [(str/lower-case name) (first values)]))}
                       {:keys [status headers ^bytes body]} (or (respond request) (file-response (:path request)))]
                   (swap! requests conj request)
                   (doseq [[name value] headers]
                     (.add (.getResponseHeaders exchange) name value))
                   (.sendResponseHeaders exchange (int status) (if body (alength body) -1))
                   (some->> body (.write (.getResponseBody exchange)))
                   (.close exchange)))]
    (.createContext server "/" (reify HttpHandler (handle [_ exchange] (handle exchange))))
    (.start server)
    (try
      (let [port (.getPort (.getAddress server))]
        (f {:url (str "http://127.0.0.1:" port) :port port :requests requests}))
      (finally (.stop server 0)))))

(defn repositories
  "The :mvn/repos of a project that asks one repository, and neither of the default ones."
  [url]
  {"central" {:url url} "clojars" nil})

(defn resolve-project
  "The result for a project of the scratch folder, or a map of the :error."
  [folder & {:as options}]
  (try
    (api/resolve-project (file folder) (merge {:env (environment "home")} options))
    (catch ExceptionInfo e {:error (ex-message e)})))

(defn lock
  "Resolves a project, and writes its lock as the generator does."
  [folder & {:as options}]
  (let [result (resolve-project folder options)]
    (some->> (:lock-text result) (spit (file folder api/lock-name)))
    result))

(defn versions
  "A map from names to versions, or the error."
  [{:keys [libraries error]}]
  (or error (into {} (map (juxt :name :version)) libraries)))
