(ns java.net.http.http-request
  (:require [java.net.client.text :as text]
            [java.net.http.body-publishers]
            [java.net.http.http-headers :refer [fields-of headers-of]]
            [java.net.http.options :refer [checked-duration refuse]]
            [kiln.class :refer [defclass defclasses extend-class]])
  (:import (java.net URI)
           (java.net.http HttpHeaders HttpRequest$BodyPublishers HttpRequest$Builder)
           (java.util Objects Optional)
           (java.util.function BiPredicate)))

(defn checked-uri [^URI uri]
  (Objects/requireNonNull uri "uri must be non-null")
  (let [scheme (text/lower (or (.getScheme uri) (refuse "URI with undefined scheme")))]
    (when-not (or (= scheme "http") (= scheme "https")) (refuse "invalid URI scheme " scheme))
    (when-not (.getHost uri) (refuse "unsupported URI " uri))
    uri))

(defn- restricted?
  "Whether only the client may set a field, since it says where a request goes or where it ends."
  [field]
  (let [lowered (text/lower field)]
    (and (#{"connection" "content-length" "expect" "host" "upgrade"} lowered)
         (not-any? #{lowered}
                   (text/words (text/lower (System/getProperty "jdk.httpclient.allowRestrictedHeaders" "")) ",")))))

(defn checked-field [field ^String value]
  (Objects/requireNonNull field "name")
  (Objects/requireNonNull value "value")
  (when-not (text/token? field) (refuse "invalid header name: \"" field "\""))
  (when (restricted? field) (refuse "restricted header name: \"" field "\""))
  (when-not (text/field-value? value) (refuse "invalid header value: \"" value "\""))
  [field (.trim value)])

(defn- checked-method [^String method]
  (cond (.isEmpty method) (refuse "illegal method <empty string>")
        (= method "CONNECT") (refuse "method CONNECT is not supported")
        (text/token? method) method
        :else (refuse "illegal method \"" (-> method (.replace "\n" "\\n") (.replace "\r" "\\r") (.replace "\t" "\\t"))
                      "\"")))

(defn- respelled
  "A checked field, under the spelling that its name first had."
  [parts ^String field value]
  (let [pair (checked-field field value)]
    (or (some (fn [[earlier]] (when (.equalsIgnoreCase field earlier) (assoc pair 0 earlier))) (:fields parts)) pair)))

;; A request's `parts` are a map of :uri, :method, :fields, :publisher, :timeout, :version and :expect-continue?.
(defclasses
  (defclass ^:abstract java.net.http.HttpRequest []
    (^:static ^HttpRequest$Builder newBuilder [] (RequestBuilder. {:method "GET" :fields []}))
    (^:static ^HttpRequest$Builder newBuilder [^URI uri] (.uri (HttpRequest/newBuilder) uri))
    (^:static ^HttpRequest$Builder newBuilder [^HttpRequest request ^BiPredicate keep?]
      (Objects/requireNonNull keep?)
      (RequestBuilder. (update (HttpRequest/partsOf request) :fields
                               (partial filterv (fn [[field value]] (.test keep? field value))))))
    (^:abstract ^URI uri [_])
    (^:abstract ^String method [_])
    (^:abstract ^HttpHeaders headers [_])
    (^:abstract ^Optional bodyPublisher [_])
    (^:abstract ^Optional timeout [_])
    (^:abstract ^Optional version [_])
    (^:abstract ^boolean expectContinue [_])
    (^:final equals [this other]
      (and (instance? HttpRequest other)
           (let [^HttpRequest other other]
             (and (= (.method this) (.method other)) (= (.uri this) (.uri other))
                  (= (.headers this) (.headers other))))))
    (^:final hashCode [this]
      (unchecked-int (+ (.hashCode (.method this)) (.hashCode (.uri this)) (.hashCode (.headers this)))))

    ;; A program's own subclass has not been through the builder's checks.
    (^:private ^:static partsOf [^HttpRequest request]
      (if (instance? BuiltRequest request)
        (.-parts ^BuiltRequest request)
        {:uri (checked-uri (.uri request))
         :method (checked-method (or (.method request) "GET"))
         :fields (mapv (fn [[field value]] (checked-field field value)) (fields-of (.headers request)))
         :publisher (.orElse (.bodyPublisher request) nil)
         :timeout (some-> (.orElse (.timeout request) nil) checked-duration)
         :version (.orElse (.version request) nil)
         :expect-continue? (.expectContinue request)})))

  (defclass ^:final BuiltRequest [parts]
    :extends HttpRequest
    (uri [_] (:uri parts))
    (method [_] (:method parts))
    (headers [_] (headers-of (:fields parts)))
    (bodyPublisher [_] (Optional/ofNullable (:publisher parts)))
    (timeout [_] (Optional/ofNullable (:timeout parts)))
    (version [_] (Optional/ofNullable (:version parts)))
    (expectContinue [_] (boolean (:expect-continue? parts)))
    (toString [_] (str (:uri parts) " " (:method parts))))

  (defclass ^:final RequestBuilder [^:unsynchronized-mutable parts]
    HttpRequest$Builder
    (uri [this uri] (.with this :uri (checked-uri uri)))
    (expectContinue [this enable] (.with this :expect-continue? enable))
    (version [this version] (.with this :version (Objects/requireNonNull version)))
    (timeout [this duration] (.with this :timeout (checked-duration duration)))
    (header [this field value] (.with this :fields (conj (:fields parts) (respelled parts field value))))
    (setHeader [this field value]
      (let [pair (respelled parts field value)]
        (.with this :fields (conj (filterv #(not= (first pair) (first %)) (:fields parts)) pair))))
    (headers [this texts]
      (let [given (alength ^String/1 texts)]
        (when (or (zero? given) (odd? given)) (refuse "wrong number, " given ", of parameters")))
      (doseq [[field value] (partition 2 texts)] (.header this field value))
      this)
    (GET [this] (.sending this "GET" nil))
    (HEAD [this] (.sending this "HEAD" nil))
    (DELETE [this] (.sending this "DELETE" nil))
    (POST [this publisher] (.method this "POST" publisher))
    (PUT [this publisher] (.method this "PUT" publisher))
    (method [this method publisher] (.sending this (checked-method method) (Objects/requireNonNull publisher)))
    (copy [_] (RequestBuilder. parts))
    (build [_] (if (:uri parts) (BuiltRequest. parts) (throw (IllegalStateException. "uri is null"))))

    (^:private with [this part value]
      (set! parts (assoc parts part value))
      this)
    (^:private sending [this method publisher]
      (.with this :method method)
      (.with this :publisher publisher))))

(extend-class HttpRequest$Builder
  (^HttpRequest$Builder HEAD [this] (.method this "HEAD" (HttpRequest$BodyPublishers/noBody))))

(defn parts-of [request] (HttpRequest/partsOf request))

(defn request-of ^HttpRequest [parts] (BuiltRequest. parts))
