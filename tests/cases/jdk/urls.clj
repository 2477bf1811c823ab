(ns jdk.urls
  "URIs, URLs and their local connections, cookies, proxy selection and international names. It uses no network."
  (:require [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (java.io ByteArrayInputStream File)
           (java.net Authenticator CookieManager CookiePolicy HttpCookie IDN InetSocketAddress JarURLConnection
                     PasswordAuthentication ProxySelector URI URISyntaxException URL URLConnection URLStreamHandler
                     URLStreamHandlerFactory)
           (java.util.jar JarEntry JarOutputStream)))

(defmacro show [label & body]
  `(println ~label (pr-str (try ~@body (catch Exception e# [(.getName (class e#)) (.getMessage e#)])))))

(defmacro class-of-failure [& body] `(try ~@body (catch Exception e# (.getName (class e#)))))

(defn uris []
  (doseq [text ["http://u:p@h.example:80/a%20b?q=%41#f" "http://[::1]:8080/" "http://[1:2]/" "http://[::1" "//a_b:1/"
                "http://[::ffff:1.2.3.4]/" "http://[12345::]/" "http://1.2.3.999/" "http://a.1b/" "http://a-/"
                "http://h:x/"
                "http://h:99999999999/" "http://a@b@c/" "http://a b/" "http://h/a b" "http://h/%4" "http://h/?a#b#c"
                ":a"
                "1a:b" "a:" "http://" "http:///p" "mailto:a@b" "a/b:c" "" "?" "http://h./" "/\u00e9" "/\u00a0"
                "http://h:/"
                "http://[fe80::1%eth0]/" "http://h/[x]" "http://h?[x]"]]
    (show (pr-str text)
      (let [uri (URI. text)]
        [(.getScheme uri) (.getUserInfo uri) (.getHost uri) (.getPort uri) (.getAuthority uri) (.getPath uri)
         (.getQuery uri) (.getFragment uri) (.getRawSchemeSpecificPart uri) (.hashCode uri)
         (try (.parseServerAuthority uri) :server (catch URISyntaxException e [(.getReason e) (.getIndex e)]))])))
  (show "of parts" (mapv str [(URI. "http" "u s" "::1" 1 "/a b%20" "q=%20 %" "f %20") (URI. "mailto" "a b%41" nil)
                              (URI. "http" "a_b" "/\u2003" nil nil)]))
  (show "relative path" (URI. "http" "h" "p" nil))
  (show "bad host" (URI. "http" "a_b" "/" nil))
  (show "resolve"
    (mapv #(str (.resolve (URI. "http://h:1/a/b?q#f") ^String %)) ["" "c" "../../c" "?x" "#g" "//i/" "./"]))
  (show "resolved host" (.getPort (.resolve (URI. "http://h:1/a") "b")))
  (show "exception" (let [e (URISyntaxException. "in" "why" 1)] [(.getInput e) (.getReason e) (.getMessage e)])))

(defn parts [^URL url]
  [(str url) (.getHost url) (.getPort url) (.getDefaultPort url) (.getAuthority url) (.getUserInfo url) (.getFile url)
   (.getRef url)])

(defn fixed-handler [^String content]
  (proxy [URLStreamHandler] []
    (openConnection [url]
      (proxy [URLConnection] [url]
        (connect [])
        (getInputStream [] (ByteArrayInputStream. (.getBytes (str content (.getPath ^URL url)))))))))

(defn urls []
  (doseq [text [" HTTP://u@H:81/a b?q#r " "file:///a" "file:a" "url:http://h" "http://[::1]:1/" "http://[x]/" "a/b"
                "zz:a"
                "http://h:-2/" "jar:file:/a.jar!/b" "jar:file:/a.jar" "mailto:a@b" "http://a b/"]]
    (show (pr-str text) (parts (URL. text))))
  (show "port" (class-of-failure (URL. "http://h:x/")))
  (show "within" (mapv #(str (URL. (URL. "http://h/a/b?q#f") ^String %))
                       ["" "c" "../c" "../../c" "/c" "?x" "#g" "//i" "http:c" "https://i/" "./c/." "c//d"]))
  (show "within a jar" (mapv #(str (URL. (URL. "jar:file:/a.jar!/b/c") ^String %)) ["d" "/d" "../d"]))
  (show "of parts" (parts (URL. "http" "::1" 81 "/x?y#z")))
  (show "same file" (.sameFile (URL. "file:/a#b") (URL. "file:/a#c")))
  (show "handler" (slurp (URL. (URL/of (URI. "mem:/a/b") (fixed-handler "own ")) "c")))
  (URL/setURLStreamHandlerFactory
   (reify URLStreamHandlerFactory
     (createURLStreamHandler [_ protocol] (when (= protocol "made") (fixed-handler "made ")))))
  (show "factory" (slurp (str/lower-case "MADE:/x"))))

(defn local-connections []
  (let [file (File/createTempFile "a b+" ".txt"), jar (File/createTempFile "urls" ".jar"), url (io/as-url file)]
    (try (spit (str url) "content")
         (.setLastModified file 951782400000)
         (let [connection (.openConnection url)]
           (show "file" [(.getContentLength connection) (.getContentType connection) (.getLastModified connection)
                         (.getHeaderField connection "last-modified") (slurp (.getInputStream connection))
                         (slurp (str url)) (slurp (.toURI file)) (= file (io/as-file url))])
           (show "connected" (.setDoOutput connection true))
           (show "output" (.getOutputStream connection)))
         (with-open [out (JarOutputStream. (io/output-stream jar))]
           (.putNextEntry out (JarEntry. "d/e f.html"))
           (.write out (.getBytes "entry")))
         (let [base (str "jar:" (io/as-url jar) "!/"), ^JarURLConnection connection
               (.openConnection (URL. (str base "d/e%20f.html")))]
           (show "jar" [(.getEntryName connection) (.getContentLength connection) (.getContentType connection)
                        (.getName (.getJarEntry connection)) (slurp (str base "d/e%20f.html"))
                        (class-of-failure (slurp (str base "none"))) (class-of-failure (slurp base))]))
         (finally (.delete file) (.delete jar)))
    (show "missing" (class-of-failure (.connect (.openConnection url)))))
  (show "write to the web" (spit "http://127.0.0.1:1/" "x"))
  (show "unopenable" (mapv #(try (io/reader %) (catch IllegalArgumentException e (.getMessage e))) [nil 1]))
  (show "names" (mapv #(URLConnection/guessContentTypeFromName %) ["a.HTML" "a.json" "a.tar.gz" "a.png#b" "a" "a.zz"]))
  (show "content" (mapv #(URLConnection/guessContentTypeFromStream (io/input-stream (.getBytes ^String %)))
                        ["<?xml version" "GIF89a" "<html>" "plain"])))

(defn cookies []
  (doseq [header ["a=b" "Set-Cookie: a=\"b c\"; Path=/p; Domain=.X.example; Secure; HttpOnly"
                  "a=1; Max-Age=9, b=\"x,y\""
                  "set-cookie2: a=b; Port=\"80,81\"; Discard; Comment=c" "a=b; Expires=Thu, 01-Jan-1970 00:00:10 GMT"
                  "a=b; expires=never" "a" "" "$a=b" "a=b; Max-Age=x"]]
    (show (pr-str header)
      (mapv (fn [^HttpCookie c]
              [(str c) (.getVersion c) (.getMaxAge c) (.getSecure c) (.isHttpOnly c) (.getDomain c) (.getComment c)
               (.hasExpired c) (.hashCode c) (= c (.clone c))])
            (HttpCookie/parse header))))
  (show "dates" (mapv #(pos? (.getMaxAge ^HttpCookie (first (HttpCookie/parse (str "a=b; expires=" %)))))
                      ["Fri, 31 Dec 2100 23:59:59 GMT" "Tue, 31-Dec-69 23:59:59 GMT"
                       "Fri Dec 31 2100 23:59:59 GMT+0100"]))
  (show "domains" (mapv (fn [[domain host]] (HttpCookie/domainMatches domain host))
                        [[".a.example" "b.a.example"] [".a.example" "c.b.a.example"] [".a.example" "a.example"]
                         [".example" "a.example"] [".local" "h"] ["h.local" "h"] [nil "h"]]))
  (let [manager (CookieManager.), sent #(vec (get (.get manager (URI. %) {}) "Cookie"))]
    (.put manager (URI. "http://a.example/d/p")
          {"set-cookie" ["root=1; Path=/" "near=2" "safe=3; Secure; Path=/d/p" "other=4; Domain=b.example" "bad"]})
    (show "sent" (mapv sent ["http://a.example/d/x" "https://a.example/d/p" "http://a.example/" "http://b.example/d/"]))
    (.put manager (URI. "http://a.example/d/p") {"Set-Cookie" ["near=; Max-Age=0"]})
    (show "store" (let [store (.getCookieStore manager)]
                    [(mapv str (.getCookies store)) (mapv str (.getURIs store)) (.removeAll store) (.removeAll store)]))
    (.setCookiePolicy manager CookiePolicy/ACCEPT_NONE)
    (.put manager (URI. "http://a.example/") {"Set-Cookie" ["a=b"]})
    (show "none" (sent "http://a.example/"))))

(defn proxies []
  (let [chosen (fn [^ProxySelector selector] (mapv #(str (first (.select selector (URI. %))))
                                                   ["http://a.example/" "https://a.example/" "http://b.in.example/"
                                                    "http://127.0.0.1/" "ftp://a.example/"]))]
    (System/setProperty "http.proxyHost" "p.example")
    (System/setProperty "http.proxyPort" "3128")
    (System/setProperty "https.proxyHost" "s.example")
    (System/setProperty "http.nonProxyHosts" "*.in.example|x")
    (show "by properties" (chosen (ProxySelector/getDefault)))
    (show "fixed" (chosen (ProxySelector/of (InetSocketAddress/createUnresolved "f.example" 1)))))
  (Authenticator/setDefault (proxy [Authenticator] []
                              (getPasswordAuthentication [] (PasswordAuthentication. "u" (char-array "p")))))
  (show "password" (let [given (Authenticator/requestPasswordAuthentication nil 1 "http" "realm" "basic")]
                     [(.getUserName given) (String. (.getPassword given))])))

(defn international-names []
  (doseq [domain ["B\u00fccher.example." "\u4f8b\u3048\u3002\u30c6\u30b9\u30c8" "fa\u00df.de" "a..b"
                  "\u03b1\u03b2-\u03b1x"]]
    (show "name" (let [ascii (IDN/toASCII domain)] [ascii (mapv int (IDN/toUnicode ascii))])))
  (show "strict" (IDN/toASCII "a_b" IDN/USE_STD3_ASCII_RULES))
  (show "not Punycode" (IDN/toUnicode "xn--a_.example")))

(defn -main []
  (uris)
  (urls)
  (local-connections)
  (cookies)
  (proxies)
  (international-names))
