(ns library.locators
  "URIs, URLs and form encoding, as text."
  (:require [clojure.java.io :as io])
  (:import (java.io File) (java.net URI URL URLDecoder URLEncoder) (java.nio.charset StandardCharsets)))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defn uris []
  (doseq [text ["http://me%20@Example.test:8080/a%20b/é?q=%26&r#top%21" "mailto:a@b.test?s=1#f" "../x?" "" "//h" "file:///tmp/x"
                "x://under_score:1/" "x://[::1]:2" "x://h:/"]]
    (let [u (URI. text)]
      (show u (.getScheme u) (.getAuthority u) (.getUserInfo u) (.getHost u) (.getPort u) (.getPath u) (.getRawPath u) (.getQuery u)
            (.getFragment u) (.isAbsolute u) (.isOpaque u) (.toASCIIString u) (.hashCode u))))
  (doseq [text ["a b" ":a" "1a:b" "a:" "a://" "/%2" "/a?b c" "/#a#b" "/é[" "a:b^"]]
    (show "refused" (try (URI. text) (catch java.net.URISyntaxException e (.getMessage e)))))
  (let [base (URI/create "http://h.test/a/b/c?q#f")]
    (show "resolve" (for [^String to ["d" "./d/" "../d" "../../../d" "/d/../e" "//g/x" "#z" "?y" "" "." ".." "x:y"]] (str (.resolve base to)))
          (str (.resolve (URI. "http://h.test") "a"))))
  (show "normalize" (for [text ["/a/./b/../c//d" "a/.." "../a/../../b" "a/../b:c" "/" "x:a/../b"]] (str (.normalize (URI. text)))))
  (show "relativize" (for [to ["http://h/a/b/c?q" "http://h/a" "http://h/ab" "http://g/a/b"]] (str (.relativize (URI. "http://h/a") (URI. to)))))
  (show "from parts" (map str [(URI. "mailto" "a b@c" "f g") (URI. "http" "h" "/a b%20?" nil) (URI. "http" "u v" "::1" 1 "/p" "a=%20 b%" "f")
                               (URI. nil nil "p" "q" nil)]) (thrown (URI. "http" "h" "p" nil)))
  (show "values" (= (URI. "HTTP://A/b") (URI. "http://a/b")) (= (URI. "/B") (URI. "/b")) (uri? (URI. "a")) (thrown (URI/create " "))
        (map str (sort [(URI. "/b") (URI. "/a")]))))

;; Neither equals nor hashCode is called here, since on the JVM they look up the host.
(defn urls []
  (doseq [text [" HTTPS://u@h.test:1/a b?q=1#r " "file:///tmp/x" "ftp://h.test" "mailto:a@b.test"]]
    (let [u (URL. text)]
      (show (str u) (.getProtocol u) (.getUserInfo u) (.getHost u) (.getPort u) (.getDefaultPort u) (.getPath u) (.getQuery u) (.getFile u) (.getRef u))))
  (show "refused" (for [text ["a/b" "odd://h" "http://h:x/"]] (thrown (URL. text))) (thrown (.toURL (URI. "a"))) (thrown (.toURI (URL. "http://h/a b"))))
  (show "made" (map str [(URL. (URL. "http://h/a/b") "../c?d") (URL. "http" "h" 81 "/p") (URL. "http" "h" "/p") (io/as-url "http://h") (io/as-url (File. "/no such"))]))
  (let [file (File/createTempFile "a b" ".txt")]
    (spit (.toURI file) "text")
    (show "files" (slurp (io/as-url file)) (with-open [in (.openStream (io/as-url file))] (.read in)) (= file (io/file (io/as-url file)) (File. (.toURI file)))
          (thrown (io/file (URL. "http://h/"))))
    (.delete file)))

(defn -main [& _]
  (uris)
  (urls)
  (show "encode" (URLEncoder/encode "a b&c=d/é😀*~._-+" "UTF-8") (URLEncoder/encode "é€" StandardCharsets/ISO_8859_1) (URLEncoder/encode "a/b" "UTF-16BE")
        (thrown (URLEncoder/encode "a" "nope")))
  (show "decode" (URLDecoder/decode "a+b%26%c3%A9é%2B" "UTF-8") (URLDecoder/decode "%E9x" "ISO-8859-1") (thrown (URLDecoder/decode "%4" "UTF-8"))
        (thrown (URLDecoder/decode "%zz" "UTF-8"))))
