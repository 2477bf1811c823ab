(ns jdk.http-clients.connections
  (:require [clojure.java.io :as io]
            [jdk.http-clients.server :as server :refer [class-of-failure show]])
  (:import (java.net Authenticator CookieHandler CookieManager HttpURLConnection InetSocketAddress
                     PasswordAuthentication Proxy Proxy$Type Socket URI URL)))

(defn open ^HttpURLConnection [& pieces] (.openConnection (URL. (apply str pieces))))

(defn text [^HttpURLConnection connection] (slurp (.getInputStream connection)))

(defn post [^HttpURLConnection connection body]
  (.setDoOutput connection true)
  (spit (.getOutputStream connection) body)
  (text connection))

(defn password [secret]
  (proxy [Authenticator] [] (getPasswordAuthentication [] (PasswordAuthentication. "u" (char-array secret)))))

(defn reading [base]
  (show "slurp" (mapv slurp [(str base "/served") (URL. (str base "/served")) (URI. (str base "/served"))]))
  (show "request" (slurp (str base "/echo?a=b#c")))
  (show "lines" (with-open [in (io/reader (str base "/chunks"))] (mapv count (line-seq in))))
  (show "until close" (slurp (str base "/until-close")))
  (show "repeated length" (mapv slurp [(str base "/twice") (str base "/status/200")]))
  (show "large" (count (slurp (str base "/large"))))
  (let [c (open base "/fields")]
    (show "fields" [(.getResponseCode c) (.getResponseMessage c) (.getContentLength c) (.getContentType c)
                    (.getLastModified c) (.getHeaderField c "x-a") (.getHeaderField c 0) (.getHeaderFieldKey c 0)
                    (.getHeaderFieldKey c 2) (.getHeaderField c 99) (vec (get (.getHeaderFields c) "X-A"))
                    (.getHeaderFieldInt c "X-B" 0) (.getErrorStream c) (.usingProxy c)])
    (show "too late" (.setRequestProperty c "a" "b"))
    (.disconnect c))
  (show "head" (let [c (doto (open base "/large") (.setRequestMethod "HEAD"))] [(.getContentLength c) (text c)]))
  (show "socket" (with-open [socket (Socket. "127.0.0.1" (.getPort (URL. base)))]
                   (doto (io/writer socket) (.write "GET /until-close HTTP/1.0\r\n\r\n") (.flush))
                   (slurp socket))))

(defn failures [base]
  (show "404" (slurp (str base "/status/404")))
  (let [c (open base "/status/500")]
    (show "500" (text c))
    (show "error stream" [(.getResponseCode c) (slurp (.getErrorStream c))]))
  (show "refused" (slurp (server/dead-end)))
  (show "hang up" (slurp (str base "/hang-up")))
  (show "cut" (try (slurp (str base "/cut")) (catch java.io.IOException e (.getMessage e))))
  (show "time-out" (text (doto (open base "/silent") (.setReadTimeout 50))))
  (show "method" (.setRequestMethod (open base) "PATCH"))
  (show "no output" (.getOutputStream (open base)))
  (show "injection" [(class-of-failure (.setRequestProperty (open base) "a" "b\r\nc: d"))
                     (class-of-failure (.addRequestProperty (open base) "a\nb" "c"))
                     (class-of-failure (open base "/a\r\nb: c"))]))

(defn writing [base]
  (show "post" (post (doto (open base "/echo") (.setRequestProperty "X" "1") (.addRequestProperty "X" "2")
                       (.setRequestProperty "Host" "other") (.setUseCaches false) (.setIfModifiedSince 951782401000))
                     "a=b"))
  (show "fixed" (post (doto (open base "/echo") (.setRequestMethod "PUT") (.setFixedLengthStreamingMode 3)) "abc"))
  (show "chunked" (post (doto (open base "/size") (.setChunkedStreamingMode 100)) (apply str (repeat 20000 "x"))))
  (show "too much" (class-of-failure (post (doto (open base "/echo") (.setFixedLengthStreamingMode 1)) "abc")))
  (show "too little" (post (doto (open base "/echo") (.setFixedLengthStreamingMode 9)) "abc")))

(defn following [base]
  (let [other (server/start)
        trusting #(doto (open base %) (.setRequestProperty "Authorization" "t") (.setRequestProperty "Cookie" "c=1"))]
    (show "same server" (let [c (trusting "/redirect/302//echo")] [(text c) (str (.getURL c))]))
    (show "other server" (text (trusting (str "/redirect/302/" other "/echo"))))
    (show "post redirected" (mapv #(post (open base "/redirect/" % "//echo") "x") [303 307]))
    (show "streamed" (post (doto (open base "/redirect/307//echo") (.setChunkedStreamingMode 0)) "x"))
    (show "other protocol" (.getResponseCode (open base "/redirect/302/file:/")))
    (show "not followed" (text (doto (open base "/loop") (.setInstanceFollowRedirects false))))
    (show "loop" (slurp (str base "/loop")))
    (show "no password" (.getResponseCode (open base "/secret")))
    (show "password" (text (doto (open base "/secret") (.setAuthenticator (password "p")))))
    (show "wrong password" (text (doto (open base "/secret") (.setAuthenticator (password "q")))))
    (let [through (Proxy. Proxy$Type/HTTP (InetSocketAddress. "127.0.0.1" (.getPort (URL. other))))
          ^HttpURLConnection c (.openConnection (URL. (str (server/dead-end) "/toll")) through)]
      (.setAuthenticator c (password "p"))
      (show "proxy" [(text c) (.usingProxy c)]))
    (CookieHandler/setDefault (CookieManager.))
    (show "cookies" (slurp (str base "/cookie")))
    (CookieHandler/setDefault nil)))

(defn run []
  (doto (server/start) reading failures writing following))
