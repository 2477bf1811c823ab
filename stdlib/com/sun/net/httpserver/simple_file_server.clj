(ns com.sun.net.httpserver.simple-file-server
  "Serving the files under a directory, and logging requests."
  (:require [clojure.string :as string]
            [com.sun.net.httpserver.filter]
            [com.sun.net.httpserver.http-server]
            [com.sun.net.httpserver.internal.status :as status]
            [java.io.file]
            [java.nio.file.files]
            [java.nio.file.path]
            [kiln.class :refer [defclass defenum]])
  (:import (com.sun.net.httpserver Filter HttpExchange HttpHandler HttpServer)
           (java.io File FileInputStream OutputStream UncheckedIOException)
           (java.net InetSocketAddress URI URLConnection)
           (java.nio.charset StandardCharsets)
           (java.nio.file Files Path)
           (java.time OffsetDateTime)
           (java.time.format DateTimeFormatter)
           (java.util Objects)))

(defn- shown?
  "A link could lead out of the root. So could `..`, which counts as hidden."
  [^File file]
  (and (not (.startsWith (.getName file) ".")) (.canRead file) (not (Files/isSymbolicLink (.toPath file)))))

(defn- requested-file ^File [^File root ^HttpExchange exchange]
  (let [base (.getPath (.getHttpContext exchange)), path (.getPath (.getRequestURI exchange))]
    (when (and (or (= path base) (.startsWith path (if (.endsWith base "/") base (str base "/"))))
               (not (.contains path "\u0000")))
      (reduce (fn [^File folder ^String step]
                (let [file (File. folder step)] (if (shown? file) file (reduced nil))))
              root (remove empty? (.split (subs path (count base)) "/"))))))

(defn- escape [text] (string/escape text {\& "&amp;" \< "&lt;" \> "&gt;" \" "&quot;" \' "&#x27;" \/ "&#x2F;"}))

(defn- answer [^HttpExchange exchange code content-type size write]
  (let [fields (doto (.getResponseHeaders exchange) (.set "Content-Type" content-type))]
    (if (= "HEAD" (.getRequestMethod exchange))
      (do (.set fields "Content-Length" (str size))
          (.sendResponseHeaders exchange (int code) -1))
      (do (.sendResponseHeaders exchange (int code) (long size))
          (write (.getResponseBody exchange))))))

(defn- answer-page [exchange code & parts]
  (let [page (.getBytes (str "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\"/>\n</head>\n<body>\n"
                             (string/join parts) "</body>\n</html>\n")
                        StandardCharsets/UTF_8)]
    (answer exchange code "text/html; charset=UTF-8" (alength page) #(.write ^OutputStream % page))))

(defn- entry [^File file]
  (let [label (str (.getName file) (when (.isDirectory file) "/"))
        ;; A colon in a first segment would make it a scheme.
        link (.replace (subs (.toASCIIString (URI. nil nil (str "/" label) nil)) 1) ":" "%3A")]
    (str "<li><a href=\"" link "\">" (escape label) "</a></li>\n")))

(defn- answer-file [^HttpExchange exchange ^File file]
  (.set (.getResponseHeaders exchange) "Last-Modified" (status/format-date (quot (.lastModified file) 1000)))
  (if (.isDirectory file)
    (answer-page exchange 200 "<h1>Directory listing for " (escape (.getPath (.getRequestURI exchange))) "</h1>\n<ul>\n"
                 (string/join (map entry (filter shown? (.listFiles file)))) "</ul>\n")
    (answer exchange 200 (or (URLConnection/guessContentTypeFromName (.getName file)) "application/octet-stream")
            (.length file) #(with-open [in (FileInputStream. file)] (.transferTo in ^OutputStream %)))))

(defn- answer-read [root ^HttpExchange exchange]
  (let [file (requested-file root exchange), uri (.getRequestURI exchange)]
    (.setAttribute exchange "request-path" (if file (str file) "could not resolve request URI path"))
    (cond (nil? file) (answer-page exchange 404 "<h1>File not found</h1>\n<p>" (escape (.getPath uri)) "</p>\n")
          (not (.isDirectory file)) (answer-file exchange file)
          (.endsWith (.getPath uri) "/")
          (answer-file exchange (or (first (filter shown? [(File. file "index.html") (File. file "index.htm")])) file))
          :else (do (.set (.getResponseHeaders exchange) "Location"
                          (str (.getRawPath uri) "/" (some->> (.getRawQuery uri) (str "?"))))
                    (.sendResponseHeaders exchange 301 -1)))))

(defn- log-entry [^HttpExchange exchange verbose?]
  (let [fields (fn [sign all]
                 (str (string/join (for [[label values] all] (str sign " " label ": " (string/join ", " values) "\n")))
                      sign "\n"))]
    (str (.getHostString (.getRemoteAddress exchange)) " - - ["
         (.format (OffsetDateTime/now) (DateTimeFormatter/ofPattern "dd/MMM/yyyy:HH:mm:ss Z")) "] \""
         (.getRequestMethod exchange) " " (.getRequestURI exchange) " " (.getProtocol exchange) "\" "
         (.getResponseCode exchange) " -\n"
         (when verbose?
           (str (when-let [path (.getAttribute exchange "request-path")] (str "Resource requested: " path "\n"))
                (fields ">" (.getRequestHeaders exchange)) (fields "<" (.getResponseHeaders exchange)))))))

(defenum com.sun.net.httpserver.SimpleFileServer$OutputLevel [NONE INFO VERBOSE])

(defclass ^:final com.sun.net.httpserver.SimpleFileServer []
  (^:private new [_])
  (^:static ^HttpHandler createFileHandler [^Path given]
    (let [root (.toFile (.normalize given))]
      (when-let [complaint (cond (not (.exists root)) "does not exist"
                                 (not (.isAbsolute root)) "is not absolute"
                                 (not (.isDirectory root)) "is not a directory"
                                 (not (.canRead root)) "is not readable")]
        (throw (IllegalArgumentException. (str "Path " complaint ": " root))))
      (reify HttpHandler
        (handle [_ given-exchange]
          (with-open [^HttpExchange exchange given-exchange]
            (case (.getRequestMethod exchange)
              ("GET" "HEAD") (answer-read root exchange)
              ("CONNECT" "DELETE" "OPTIONS" "PATCH" "POST" "PUT" "TRACE")
              (do (.set (.getResponseHeaders exchange) "Allow" "HEAD, GET") (.sendResponseHeaders exchange 405 -1))
              (.sendResponseHeaders exchange 501 -1)))))))
  (^:static ^Filter createOutputFilter [^OutputStream out ^SimpleFileServer$OutputLevel level]
    (Objects/requireNonNull out)
    (when (= "NONE" (.name level)) (throw (IllegalArgumentException. "Not a valid outputLevel: NONE")))
    (Filter/afterHandler (str "HttpExchange OutputFilter (outputLevel: " level ")")
                         (fn [exchange]
                           (let [^String text (log-entry exchange (= "VERBOSE" (.name level)))]
                             (locking out (doto out (.write (.getBytes text StandardCharsets/UTF_8)) (.flush)))))))
  (^:static ^HttpServer createFileServer [^InetSocketAddress address ^Path root ^SimpleFileServer$OutputLevel level]
    (let [filters (when-not (= "NONE" (.name level)) [(SimpleFileServer/createOutputFilter System/out level)])]
      (try (HttpServer/create (Objects/requireNonNull address) 0 "/" (SimpleFileServer/createFileHandler root)
                              (into-array Filter filters))
           (catch java.io.IOException e (throw (UncheckedIOException. e)))))))
