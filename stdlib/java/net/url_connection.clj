(ns java.net.url-connection
  (:require [java.net.client.media-types :as media-types]
            [java.net.client.text :as text]
            [kiln.class :refer [defclass]])
  (:import (java.io InputStream OutputStream)
           (java.net FileNameMap URL UnknownServiceException)
           (java.util ArrayList Collection Collections HashMap Map Objects)))

(defn named? [^String wanted [field]] (.equalsIgnoreCase wanted field))

(defn last-value
  "The value of the last pair with this name, whatever its case."
  [fields wanted]
  (some (fn [pair] (when (if wanted (named? wanted pair) (nil? (first pair))) (second pair))) (rseq fields)))

(defn with-field
  "Gives the last pair of this name a new value, or else adds one."
  [fields field value]
  (if-let [index (last (keep-indexed #(when (named? field %2) %1) fields))]
    (assoc-in fields [index 1] value)
    (conj fields [field value])))

(defn grouped-fields ^Map [fields]
  (let [grouped (HashMap.)]
    (doseq [[field pairs] (group-by first fields)]
      (.put grouped field (Collections/unmodifiableList (ArrayList. ^Collection (mapv second pairs)))))
    (Collections/unmodifiableMap grouped)))

(defn- checked-timeout ^long [^long millis]
  (when (neg? millis) (throw (IllegalArgumentException. "timeouts can't be negative")))
  millis)

;; `properties` has a pair for each field that the program has put in the request.
(defclass ^:abstract java.net.URLConnection
  [^:public ^:unsynchronized-mutable ^URL url ^:public ^:volatile-mutable ^boolean connected
   ^:public ^:unsynchronized-mutable ^boolean doInput ^:public ^:unsynchronized-mutable ^boolean doOutput
   ^:public ^:unsynchronized-mutable ^boolean useCaches ^:public ^:unsynchronized-mutable ^boolean allowUserInteraction
   ^:public ^:unsynchronized-mutable ^long ifModifiedSince ^:unsynchronized-mutable ^long connect-timeout
   ^:unsynchronized-mutable ^long read-timeout ^:unsynchronized-mutable properties]
  ;; A string among the keys is a protocol, with whether it uses caches.
  (def ^:private DEFAULTS
    (atom {:caches true
           :interaction false
           :file-names (reify FileNameMap (getContentTypeFor [_ file] (media-types/of-name file)))}))
  (new [_ ^URL url]
    (set! doInput true)
    (set! useCaches (URLConnection/getDefaultUseCaches (if url (.getProtocol url) "")))
    (set! allowUserInteraction (URLConnection/getDefaultAllowUserInteraction))
    (set! properties []))

  (^:static ^boolean getDefaultUseCaches [^String protocol]
    (let [defaults @URLConnection/DEFAULTS] (get defaults (text/lower protocol) (:caches defaults))))
  (^:static ^void setDefaultUseCaches [^String protocol ^boolean given]
    (swap! URLConnection/DEFAULTS assoc (text/lower protocol) given))
  (^boolean getDefaultUseCaches [_] (:caches @URLConnection/DEFAULTS))
  (^void setDefaultUseCaches [_ ^boolean given] (swap! URLConnection/DEFAULTS assoc :caches given))
  (^:static ^boolean getDefaultAllowUserInteraction [] (:interaction @URLConnection/DEFAULTS))
  (^:static ^void setDefaultAllowUserInteraction [^boolean given]
    (swap! URLConnection/DEFAULTS assoc :interaction given))
  (^:static ^FileNameMap getFileNameMap [] (:file-names @URLConnection/DEFAULTS))
  (^:static ^void setFileNameMap [^FileNameMap given] (swap! URLConnection/DEFAULTS assoc :file-names given))
  (^:static ^String guessContentTypeFromName [^String file] (.getContentTypeFor (URLConnection/getFileNameMap) file))
  (^:static ^String guessContentTypeFromStream [^InputStream in] (media-types/of-content in))

  (^:abstract ^void connect [_])
  (^URL getURL [_] url)
  (^InputStream getInputStream [_] (throw (UnknownServiceException. "protocol doesn't support input")))
  (^OutputStream getOutputStream [_] (throw (UnknownServiceException. "protocol doesn't support output")))
  (getContent [this]
    (let [in (.getInputStream this)]
      (if (.getContentType this) in (throw (UnknownServiceException. "no content-type")))))
  (getContent [this ^Class/1 classes]
    (let [content (.getContent this)] (when (some #(instance? % content) classes) content)))

  (^int getConnectTimeout [_] connect-timeout)
  (^void setConnectTimeout [_ ^int millis] (set! connect-timeout (checked-timeout millis)))
  (^int getReadTimeout [_] read-timeout)
  (^void setReadTimeout [_ ^int millis] (set! read-timeout (checked-timeout millis)))
  (^boolean getDoInput [_] doInput)
  (^void setDoInput [this ^boolean given] (.checkUnconnected this) (set! doInput given))
  (^boolean getDoOutput [_] doOutput)
  (^void setDoOutput [this ^boolean given] (.checkUnconnected this) (set! doOutput given))
  (^boolean getUseCaches [_] useCaches)
  (^void setUseCaches [this ^boolean given] (.checkUnconnected this) (set! useCaches given))
  (^boolean getAllowUserInteraction [_] allowUserInteraction)
  (^void setAllowUserInteraction [this ^boolean given] (.checkUnconnected this) (set! allowUserInteraction given))
  (^long getIfModifiedSince [_] ifModifiedSince)
  (^void setIfModifiedSince [this ^long millis] (.checkUnconnected this) (set! ifModifiedSince millis))

  (^void setRequestProperty [this ^String field ^String value]
    (.checkUnconnected this)
    (set! properties (with-field properties (Objects/requireNonNull field "key is null") value)))
  (^void addRequestProperty [this ^String field ^String value]
    (.checkUnconnected this)
    (set! properties (conj properties [(Objects/requireNonNull field "key is null") value])))
  (^String getRequestProperty [this ^String field] (.checkUnconnected this) (last-value properties field))
  (^Map getRequestProperties [this] (.checkUnconnected this) (grouped-fields properties))

  (^String getHeaderField [_ ^String _field] nil)
  (^String getHeaderField [_ ^int _index] nil)
  (^String getHeaderFieldKey [_ ^int _index] nil)
  (^Map getHeaderFields [_] (Collections/emptyMap))
  (^long getHeaderFieldLong [this ^String field ^long default]
    (or (some-> (.getHeaderField this field) parse-long) default))
  (^int getHeaderFieldInt [this ^String field ^int default]
    (let [value (.getHeaderFieldLong this field default)]
      (if (<= Integer/MIN_VALUE value Integer/MAX_VALUE) value default)))
  (^long getHeaderFieldDate [this ^String field ^long default]
    (or (some-> (.getHeaderField this field) text/date-millis) default))
  (^long getContentLengthLong [this] (.getHeaderFieldLong this "content-length" -1))
  (^int getContentLength [this] (let [size (.getContentLengthLong this)] (if (> size Integer/MAX_VALUE) -1 size)))
  (^String getContentType [this] (.getHeaderField this "content-type"))
  (^String getContentEncoding [this] (.getHeaderField this "content-encoding"))
  (^long getDate [this] (.getHeaderFieldDate this "date" 0))
  (^long getExpiration [this] (.getHeaderFieldDate this "expires" 0))
  (^long getLastModified [this] (.getHeaderFieldDate this "last-modified" 0))
  (toString [this] (str (.getName (.getClass this)) ":" url))

  (^:private ^void checkUnconnected [_] (when connected (throw (IllegalStateException. "Already connected")))))

(defn request-fields [^URLConnection connection] (.-properties connection))
