(ns java.net.http.http-response
  (:require [java.io.buffered-reader]
            [java.net.client.text :as text]
            [java.net.http.body-subscribers :as subscribers]
            [java.net.http.http-headers]
            [java.net.http.http-request]
            [java.net.http.options :refer [refuse]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io BufferedReader IOException InputStream InputStreamReader UncheckedIOException)
           (java.net.http HttpResponse HttpResponse$BodyHandler HttpResponse$BodySubscriber
                          HttpResponse$PushPromiseHandler HttpResponse$ResponseInfo)
           (java.nio.charset Charset StandardCharsets)
           (java.nio.file Files LinkOption OpenOption Path StandardOpenOption)
           (java.util Objects Optional)
           (java.util.concurrent ConcurrentMap Flow$Subscriber)
           (java.util.function Consumer Function)))

(defn- present [& arguments] (run! #(Objects/requireNonNull %) arguments))

(defn- field-of ^String [^HttpResponse$ResponseInfo info field] (.orElse (.firstValue (.headers info) field) nil))

(defn- charset-of ^Charset [info]
  (or (when-let [label (some-> (field-of info "Content-Type") (text/parameter "charset"))]
        (try (Charset/forName label) (catch IllegalArgumentException _ nil)))
      StandardCharsets/UTF_8))

(defn- checked-options ^OpenOption/1 [^OpenOption/1 options]
  (when (some #{StandardOpenOption/DELETE_ON_CLOSE StandardOpenOption/READ} options)
    (refuse "invalid openOptions: [" (text/joined ", " options) "]"))
  (run! #(Objects/requireNonNull %) options)
  (aclone options))

(defn- create-and-write ^OpenOption/1 [] (into-array OpenOption [StandardOpenOption/CREATE StandardOpenOption/WRITE]))

(defn- download-name
  "The name that Content-Disposition gives a file, without any folders, so that a server cannot choose those."
  ^String [^HttpResponse$ResponseInfo info]
  (let [fail #(throw (UncheckedIOException. (IOException. (str % " in response [" (.statusCode info) ", "
                                                               (.headers info) "]"))))
        ^String disposition (or (field-of info "Content-Disposition") (fail "No Content-Disposition header"))
        _ (when-not (.startsWith (text/lower disposition) "attachment;") (fail "Unknown Content-Disposition type"))
        given (or (text/parameter disposition "filename") (fail "Bad Content-Disposition filename parameter"))
        file (peek (text/pieces given "/\\"))]
    (if (#{"" "." ".." "~" "|"} file) (fail (str "Prohibited Content-Disposition filename parameter:" file)) file)))

(defclass java.net.http.HttpResponse$BodySubscribers []
  (^:private new [_])
  (^:static ^HttpResponse$BodySubscriber ofByteArray [] (subscribers/of-bytes identity))
  (^:static ^HttpResponse$BodySubscriber ofString [^Charset charset]
    (present charset)
    (subscribers/of-bytes #(String. ^bytes % charset)))
  (^:static ^HttpResponse$BodySubscriber ofInputStream [] (subscribers/of-stream))
  (^:static ^HttpResponse$BodySubscriber ofLines [^Charset charset]
    (present charset)
    (subscribers/mapping (subscribers/of-stream)
                         (fn [^InputStream in]
                           (.onClose (.lines (BufferedReader. (InputStreamReader. in charset))) #(.close in)))))
  (^:static ^HttpResponse$BodySubscriber ofFile [^Path file]
    (HttpResponse$BodySubscribers/ofFile file (create-and-write)))
  (^:static ^HttpResponse$BodySubscriber ofFile [^Path file ^OpenOption/1 given]
    (present file)
    (let [options (checked-options given)]
      (subscribers/sink #(Files/newOutputStream file options) (constantly file))))
  (^:static ^HttpResponse$BodySubscriber ofByteArrayConsumer [^Consumer consumer]
    (present consumer)
    (subscribers/consuming #(.accept consumer (Optional/of %)) #(.accept consumer (Optional/empty))))
  (^:static ^HttpResponse$BodySubscriber ofPublisher [] (subscribers/publishing))
  (^:static ^HttpResponse$BodySubscriber discarding [] (subscribers/replacing nil))
  (^:static ^HttpResponse$BodySubscriber replacing [value] (subscribers/replacing value))
  (^:static ^HttpResponse$BodySubscriber mapping [^HttpResponse$BodySubscriber upstream ^Function mapper]
    (present mapper)
    (subscribers/mapping upstream #(.apply mapper %)))
  (^:static ^HttpResponse$BodySubscriber buffering [^HttpResponse$BodySubscriber downstream ^int size]
    (subscribers/buffering downstream size))
  (^:static ^HttpResponse$BodySubscriber limiting [^HttpResponse$BodySubscriber downstream ^long capacity]
    (subscribers/limiting downstream capacity))
  (^:static ^HttpResponse$BodySubscriber fromSubscriber [^Flow$Subscriber subscriber]
    (subscribers/adapting subscriber (constantly nil)))
  (^:static ^HttpResponse$BodySubscriber fromSubscriber [^Flow$Subscriber subscriber ^Function finisher]
    (present finisher)
    (subscribers/adapting subscriber #(.apply finisher subscriber)))
  (^:static ^HttpResponse$BodySubscriber fromLineSubscriber [^Flow$Subscriber subscriber]
    (subscribers/by-lines (HttpResponse$BodySubscribers/fromSubscriber subscriber) StandardCharsets/UTF_8 nil))
  (^:static ^HttpResponse$BodySubscriber fromLineSubscriber
   [^Flow$Subscriber subscriber ^Function finisher ^Charset charset ^String separator]
   (subscribers/by-lines (HttpResponse$BodySubscribers/fromSubscriber subscriber finisher) charset separator)))

(defmacro ^:private handler [[info] subscriber] `(reify HttpResponse$BodyHandler (~'apply [_# ~info] ~subscriber)))

(defclass java.net.http.HttpResponse$BodyHandlers []
  (^:private new [_])
  (^:static ^HttpResponse$BodyHandler ofByteArray [] (handler [_] (HttpResponse$BodySubscribers/ofByteArray)))
  (^:static ^HttpResponse$BodyHandler ofString []
    (handler [info] (HttpResponse$BodySubscribers/ofString (charset-of info))))
  (^:static ^HttpResponse$BodyHandler ofString [^Charset charset]
    (present charset)
    (handler [_] (HttpResponse$BodySubscribers/ofString charset)))
  (^:static ^HttpResponse$BodyHandler ofInputStream [] (handler [_] (HttpResponse$BodySubscribers/ofInputStream)))
  (^:static ^HttpResponse$BodyHandler ofLines []
    (handler [info] (HttpResponse$BodySubscribers/ofLines (charset-of info))))
  (^:static ^HttpResponse$BodyHandler ofFile [^Path file] (HttpResponse$BodyHandlers/ofFile file (create-and-write)))
  (^:static ^HttpResponse$BodyHandler ofFile [^Path file ^OpenOption/1 given]
    (present file)
    (let [options (checked-options given)] (handler [_] (HttpResponse$BodySubscribers/ofFile file options))))
  (^:static ^HttpResponse$BodyHandler ofFileDownload [^Path directory ^OpenOption/1 given]
    (let [options (checked-options given), links (make-array LinkOption 0)]
      (cond (not (Files/exists directory links)) (refuse "non-existent directory: " directory)
            (not (Files/isDirectory directory links)) (refuse "not a directory: " directory)
            (not (Files/isWritable directory)) (refuse "non-writable directory: " directory))
      (handler [info] (HttpResponse$BodySubscribers/ofFile (.resolve directory (download-name info)) options))))
  (^:static ^HttpResponse$BodyHandler ofByteArrayConsumer [^Consumer consumer]
    (present consumer)
    (handler [_] (HttpResponse$BodySubscribers/ofByteArrayConsumer consumer)))
  (^:static ^HttpResponse$BodyHandler ofPublisher [] (handler [_] (HttpResponse$BodySubscribers/ofPublisher)))
  (^:static ^HttpResponse$BodyHandler discarding [] (HttpResponse$BodyHandlers/replacing nil))
  (^:static ^HttpResponse$BodyHandler replacing [value] (handler [_] (HttpResponse$BodySubscribers/replacing value)))
  (^:static ^HttpResponse$BodyHandler buffering [^HttpResponse$BodyHandler downstream ^int size]
    (present downstream)
    (when-not (pos? size) (refuse "must be greater than 0"))
    (handler [info] (HttpResponse$BodySubscribers/buffering (.apply downstream info) size)))
  (^:static ^HttpResponse$BodyHandler limiting [^HttpResponse$BodyHandler downstream ^long capacity]
    (present downstream)
    (when (neg? capacity) (refuse "capacity must not be negative: " capacity))
    (handler [info] (HttpResponse$BodySubscribers/limiting (.apply downstream info) capacity)))
  (^:static ^HttpResponse$BodyHandler fromSubscriber [^Flow$Subscriber subscriber]
    (present subscriber)
    (handler [_] (HttpResponse$BodySubscribers/fromSubscriber subscriber)))
  (^:static ^HttpResponse$BodyHandler fromSubscriber [^Flow$Subscriber subscriber ^Function finisher]
    (present subscriber finisher)
    (handler [_] (HttpResponse$BodySubscribers/fromSubscriber subscriber finisher)))
  (^:static ^HttpResponse$BodyHandler fromLineSubscriber [^Flow$Subscriber subscriber]
    (HttpResponse$BodyHandlers/fromLineSubscriber subscriber (reify Function (apply [_ _subscriber] nil)) nil))
  (^:static ^HttpResponse$BodyHandler fromLineSubscriber
   [^Flow$Subscriber subscriber ^Function finisher ^String separator]
   (present subscriber finisher)
   (when (= "" separator) (refuse "empty line separator"))
   (handler [info] (HttpResponse$BodySubscribers/fromLineSubscriber subscriber finisher (charset-of info) separator))))

(extend-class HttpResponse
  (^Optional connectionLabel [_] (Optional/empty)))

;; Only HTTP/2 has pushes, so Kiln's client never calls such a handler. Another subclass of HttpClient may.
(extend-class HttpResponse$PushPromiseHandler
  (^:static ^HttpResponse$PushPromiseHandler of [^Function handler-for ^ConcurrentMap pushes]
    (let [server (fn [^java.net.http.HttpRequest request]
                   (let [uri (.uri request)]
                     [(text/lower (.getScheme uri)) (text/lower (.getHost uri)) (.getPort uri)]))]
      (reify HttpResponse$PushPromiseHandler
        (applyPushPromise [_ initiating pushed acceptor]
          (when (= (server initiating) (server pushed))
            (.put pushes pushed (.apply ^Function acceptor (.apply handler-for pushed)))))))))
