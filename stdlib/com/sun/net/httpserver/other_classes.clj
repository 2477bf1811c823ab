(ns com.sun.net.httpserver.other-classes
  "Ready-made handlers and basic authentication, and the classes that are defined beside HttpExchange."
  (:require [com.sun.net.httpserver.headers]
            [com.sun.net.httpserver.http-exchange]
            [java.util.base64]
            [kiln.class :refer [defclass]])
  (:import (com.sun.net.httpserver Authenticator Authenticator$Failure Authenticator$Result Authenticator$Retry
                                   Authenticator$Success Headers HttpExchange HttpHandler HttpPrincipal)
           (java.nio.charset Charset StandardCharsets)
           (java.util Base64 Map Objects)
           (java.util.function Predicate)))

(defclass ^:final com.sun.net.httpserver.HttpHandlers []
  (^:private new [_])
  (^:static ^HttpHandler handleOrElse [^Predicate wanted? ^HttpHandler handler ^HttpHandler fallback]
    (run! #(Objects/requireNonNull %) [wanted? handler fallback])
    (reify HttpHandler
      (handle [_ exchange] (.handle ^HttpHandler (if (.test wanted? exchange) handler fallback) exchange))))
  (^:static ^HttpHandler of [^int code ^Headers given ^String text]
    (when-not (<= 100 code 999) (throw (IllegalArgumentException. (str "statusCode must be 3-digit: " code))))
    (let [fields (Headers/of ^Map given), body (.getBytes text StandardCharsets/UTF_8)]
      (reify HttpHandler
        (handle [_ given-exchange]
          (with-open [^HttpExchange exchange given-exchange]
            (let [head? (= "HEAD" (.getRequestMethod exchange)), answer (.getResponseHeaders exchange)]
              (.skip (.getRequestBody exchange) Long/MAX_VALUE)
              (.putAll answer fields)
              (when head? (.set answer "Content-Length" (str (alength body))))
              (if (or head? (zero? (alength body)))
                (.sendResponseHeaders exchange code -1)
                (do (.sendResponseHeaders exchange code (alength body))
                    (.write (.getResponseBody exchange) body))))))))))

(defn- quotable?
  "Whether the text can stand between the quotes of a field's value."
  [^String text]
  (loop [i 0, escaped? false]
    (if (== i (.length text))
      (not escaped?)
      (let [code (long (.charAt text i))]
        (and (or (== code 9) (<= 32 code 126) (<= 128 code 255))
             (or escaped? (not (== code 34)))
             (recur (inc i) (and (not escaped?) (== code 92))))))))

(defn- decode-credentials ^String [^String encoded ^Charset charset]
  (try (String. (.decode (Base64/getDecoder) encoded) charset)
       (catch IllegalArgumentException _ "")))

(defclass ^:abstract com.sun.net.httpserver.BasicAuthenticator [^:public ^String realm ^Charset charset]
  :extends Authenticator
  (new [_ ^String given] (this/new given (Charset/defaultCharset)))
  (new [_ ^String realm ^Charset charset]
    (Objects/requireNonNull charset)
    (when (.isEmpty realm) (throw (IllegalArgumentException. "realm must not be empty")))
    (when-not (quotable? realm) (throw (IllegalArgumentException. (str "realm invalid: " realm)))))
  (^:abstract ^boolean checkCredentials [this ^String username ^String password])
  (^String getRealm [_] realm)

  (^:private ^void challenge [_ ^HttpExchange exchange]
    (.set (.getResponseHeaders exchange) "WWW-Authenticate"
          (str "Basic realm=\"" realm "\"" (when (= charset StandardCharsets/UTF_8) ", charset=\"UTF-8\""))))
  (^Authenticator$Result authenticate [this ^HttpExchange exchange]
    (let [field (.getFirst (.getRequestHeaders exchange) "Authorization")]
      (cond (nil? field) (do (.challenge this exchange) (Authenticator$Retry. 401))
            (not (.regionMatches field true 0 "Basic " 0 6)) (Authenticator$Failure. 401)
            :else (let [both (decode-credentials (subs field 6) charset), colon (.indexOf both ":")]
                    (if (and (>= colon 0) (.checkCredentials this (subs both 0 colon) (subs both (inc colon))))
                      (Authenticator$Success. (HttpPrincipal. (subs both 0 colon) realm))
                      (do (.challenge this exchange) (Authenticator$Failure. 401))))))))
