(ns build-files.resolver.urls
  "URLs as people write them in a project, which java.net.URI would often reject."
  (:require [clojure.string :as str])
  (:import (java.net URI URLDecoder)))

(defn percent-decode [text]
  (URLDecoder/decode (str/replace text #"\+|%(?!\p{XDigit}{2})" {"+" "%2B", "%" "%25"}) "UTF-8"))

(defn percent-encode [path]
  (subs (.toASCIIString (URI. nil nil (str "./" path) nil)) 2))

(def ^:private scheme-and-user
  "The second choice is for a password with a slash in it, which must stay as secret as any."
  #"(?i)\b([a-z][a-z0-9+.-]*)://([^/\s]*|[^/\s:\[]+:(?!\d*/)\S*)@")

(defn credentials
  "The user:password in a URL, decoded, or nil."
  [url]
  (when-let [[_ _ user-info] (re-find scheme-and-user url)]
    (cond-> (percent-decode user-info) (not (str/includes? user-info ":")) (str ":"))))

(defn without-credentials
  "The text without the user and password of any URL in it. An ssh URL keeps its user, which is no secret."
  [text]
  (str/replace text scheme-and-user
               (fn [[_ scheme user-info]]
                 (str scheme "://" (when (str/includes? scheme "ssh") (str (re-find #"[^:]*" user-info) "@"))))))

(defn join
  "The URL of a file below another URL, without credentials."
  [url path]
  (str (str/replace (without-credentials url) #"/+$" "") "/" (percent-encode path)))

(defn folder-path
  "The path that a file: URL names, which may be relative, or nil for another URL."
  [url]
  (some-> (re-matches #"file:(?://(?:localhost(?=/))?)?(.*)" url) second percent-decode))

(defn supported? [url]
  (some? (re-find #"^(?:https?://|file:)" url)))

(defn loopback? [url]
  (some? (re-find #"(?i)^\w+://(?:localhost|127(?:\.\d+){3}|\[::1])(?::\d+)?(?:/|$)" url)))

(defn insecure?
  "Whether a URL is plain HTTP to another machine, which the environment has not allowed."
  [env url]
  (and (re-find #"(?i)^http:" url) (not (loopback? url)) (not (env "CLOJURE_CLI_ALLOW_HTTP_REPO"))))
