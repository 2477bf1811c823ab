(ns java.net.http-url-connection
  (:require [java.net.client.text :as text]
            [kiln.class :refer [defclass]])
  (:import (java.io InputStream)
           (java.net Authenticator ProtocolException URL URLConnection)))

(defclass ^:abstract java.net.HttpURLConnection
  [^:public ^:unsynchronized-mutable ^String method ^:public ^:unsynchronized-mutable ^int responseCode
   ^:public ^:unsynchronized-mutable ^String responseMessage
   ^:public ^:unsynchronized-mutable ^boolean instanceFollowRedirects
   ^:public ^:unsynchronized-mutable ^int chunkLength ^:public ^:unsynchronized-mutable ^long fixedContentLengthLong]
  :extends URLConnection
  (def ^int HTTP_OK 200)
  (def ^int HTTP_CREATED 201)
  (def ^int HTTP_ACCEPTED 202)
  (def ^int HTTP_NOT_AUTHORITATIVE 203)
  (def ^int HTTP_NO_CONTENT 204)
  (def ^int HTTP_RESET 205)
  (def ^int HTTP_PARTIAL 206)
  (def ^int HTTP_MULT_CHOICE 300)
  (def ^int HTTP_MOVED_PERM 301)
  (def ^int HTTP_MOVED_TEMP 302)
  (def ^int HTTP_SEE_OTHER 303)
  (def ^int HTTP_NOT_MODIFIED 304)
  (def ^int HTTP_USE_PROXY 305)
  (def ^int HTTP_BAD_REQUEST 400)
  (def ^int HTTP_UNAUTHORIZED 401)
  (def ^int HTTP_PAYMENT_REQUIRED 402)
  (def ^int HTTP_FORBIDDEN 403)
  (def ^int HTTP_NOT_FOUND 404)
  (def ^int HTTP_BAD_METHOD 405)
  (def ^int HTTP_NOT_ACCEPTABLE 406)
  (def ^int HTTP_PROXY_AUTH 407)
  (def ^int HTTP_CLIENT_TIMEOUT 408)
  (def ^int HTTP_CONFLICT 409)
  (def ^int HTTP_GONE 410)
  (def ^int HTTP_LENGTH_REQUIRED 411)
  (def ^int HTTP_PRECON_FAILED 412)
  (def ^int HTTP_ENTITY_TOO_LARGE 413)
  (def ^int HTTP_REQ_TOO_LONG 414)
  (def ^int HTTP_UNSUPPORTED_TYPE 415)
  (def ^int HTTP_SERVER_ERROR 500)
  (def ^int HTTP_INTERNAL_ERROR 500)
  (def ^int HTTP_NOT_IMPLEMENTED 501)
  (def ^int HTTP_BAD_GATEWAY 502)
  (def ^int HTTP_UNAVAILABLE 503)
  (def ^int HTTP_GATEWAY_TIMEOUT 504)
  (def ^int HTTP_VERSION 505)
  (def ^:private FOLLOWS_REDIRECTS (atom true))

  (new [_ ^URL location]
    (super/new location)
    (set! method "GET")
    (set! responseCode (int -1))
    (set! instanceFollowRedirects (HttpURLConnection/getFollowRedirects))
    (set! chunkLength (int -1))
    (set! fixedContentLengthLong -1))
  (^:static ^boolean getFollowRedirects [] @HttpURLConnection/FOLLOWS_REDIRECTS)
  (^:static ^void setFollowRedirects [^boolean given] (reset! HttpURLConnection/FOLLOWS_REDIRECTS given))
  (^boolean getInstanceFollowRedirects [_] instanceFollowRedirects)
  (^void setInstanceFollowRedirects [_ ^boolean given] (set! instanceFollowRedirects given))

  (^:abstract ^void disconnect [_])
  (^:abstract ^boolean usingProxy [_])
  (^InputStream getErrorStream [_] nil)
  (^void setAuthenticator [this ^Authenticator _authenticator]
    (throw (UnsupportedOperationException. (str "Supplying an authenticator is not supported by " (class this)))))

  (^String getRequestMethod [_] method)
  (^void setRequestMethod [_ ^String given]
    (when connected (throw (ProtocolException. "Can't reset method: already connected")))
    (when-not (#{"GET" "POST" "HEAD" "OPTIONS" "PUT" "DELETE" "TRACE"} given)
      (throw (ProtocolException. (str "Invalid HTTP method: " given))))
    (set! method given))
  (^void setFixedLengthStreamingMode [this ^int size] (.setFixedLengthStreamingMode this (long size)))
  (^void setFixedLengthStreamingMode [_ ^long size]
    (cond connected (throw (IllegalStateException. "Already connected"))
          (not (== -1 chunkLength)) (throw (IllegalStateException. "Chunked encoding streaming mode set"))
          (neg? size) (throw (IllegalArgumentException. "invalid content length")))
    (set! fixedContentLengthLong size))
  (^void setChunkedStreamingMode [_ ^int size]
    (cond connected (throw (IllegalStateException. "Can't set streaming mode: already connected"))
          (not (== -1 fixedContentLengthLong)) (throw (IllegalStateException. "Fixed length streaming mode set")))
    (set! chunkLength (int (if (pos? size) size 4096))))

  ;; getInputStream throws for a status of 400 or more, which is no failure here.
  (^int getResponseCode [this]
    (when (== -1 responseCode)
      (let [failure (try (.getInputStream this) nil (catch Exception failure failure))
            line (.getHeaderField this (int 0))]
        (cond (and (nil? line) failure) (throw failure)
              (some-> line (.startsWith "HTTP/1."))
              (let [[_version code & phrase] (text/pieces line " ")]
                (set! responseMessage (when phrase (text/joined " " phrase)))
                (set! responseCode (int (or (some-> code parse-long) -1)))))))
    responseCode)
  (^String getResponseMessage [this] (.getResponseCode this) responseMessage))
