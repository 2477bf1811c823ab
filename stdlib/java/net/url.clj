(ns java.net.url
  "The members of URL that make connections or take handlers. The rest are in C++."
  (:require [java.net.client.embedded-archive :as embedded]
            [java.net.client.local-connections :as local]
            [java.net.client.web-connection :as web]
            [kiln.class :refer [extend-class]])
  (:import (java.io IOException)
           (java.net Proxy URI URL URLConnection URLStreamHandler URLStreamHandlerFactory)))

(defn- attached
  "A program's own handler in the form that a URL keeps."
  [^URLStreamHandler handler]
  (when handler [handler (long (.getDefaultPort handler))]))

(defn- plain-connection-to ^URLConnection [^URL url route]
  (if-let [[^URLStreamHandler handler] (kiln.lang.Urls/handler url)]
    (if route (.openConnection handler url route) (.openConnection handler url))
    (case (.getProtocol url)
      ("http" "https") (web/connection-to url route)
      "file" (local/file-connection url)
      (throw (IOException. (str "Kiln cannot open " (.getProtocol url) ": URLs"))))))

;; These are kept apart so that open-stream, and with it `slurp`, does not link JarFile.
(defn- in-jar? [^URL url] (and (= "jar" (.getProtocol url)) (nil? (kiln.lang.Urls/handler url))))

(defn- embedded? [^URL url] (.startsWith (.getFile url) "resource:!/"))

(defn- connection-to [url route]
  (cond (not (in-jar? url)) (plain-connection-to url route)
        (embedded? url) (embedded/connection url)
        :else (local/jar-connection url)))

(defn open-stream [url]
  (cond (not (in-jar? url)) (.getInputStream (plain-connection-to url nil))
        (embedded? url) (or (kiln.lang.Resources/open url) (throw (java.io.FileNotFoundException. (str url))))
        :else (local/entry-stream url)))

(extend-class URL
  (new [^URL base ^String text ^URLStreamHandler handler] (kiln.lang.Urls/create base text (attached handler)))
  (new [^String protocol ^String host ^int port ^String file ^URLStreamHandler handler]
    (kiln.lang.Urls/create protocol host port file (attached handler)))
  (^:static ^URL of [^URI uri ^URLStreamHandler handler]
    (cond (not (and handler (.isAbsolute uri))) (.toURL uri)
          (.equalsIgnoreCase "file" (.getScheme uri))
          (throw (IllegalArgumentException. (str "Can't override URLStreamHandler for protocol " (.getScheme uri))))
          :else (kiln.lang.Urls/create nil (str uri) (attached handler))))
  (^:static ^void setURLStreamHandlerFactory [^URLStreamHandlerFactory factory]
    (when-not (kiln.lang.Urls/setHandlerFinder (when factory #(attached (.createURLStreamHandler factory %))))
      (throw (Error. "factory already defined"))))

  (^URLConnection openConnection [this] (connection-to this nil))
  (^URLConnection openConnection [this ^Proxy route]
    (connection-to this (or route (throw (IllegalArgumentException. "proxy can not be null")))))
  (getContent [this] (.getContent (.openConnection this)))
  (getContent [this ^Class/1 classes] (.getContent (.openConnection this) classes)))
