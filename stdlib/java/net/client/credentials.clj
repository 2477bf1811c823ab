(ns java.net.client.credentials
  "Cookies and Basic authentication, for both clients."
  (:require [java.net.client.exchange :as exchange]
            [java.net.client.text :as text])
  (:import (java.net CookieHandler PasswordAuthentication URI)
           (java.nio.charset StandardCharsets)
           (java.util Base64)))

(defn values-of [fields ^String wanted]
  (keep (fn [[field value]] (when (.equalsIgnoreCase wanted field) value)) fields))

(defn without
  "The fields whose names, in lower case, are not in the set."
  [fields unwanted]
  (filterv #(not (unwanted (text/lower (first %)))) fields))

(defn with-cookies
  "Joins the handler's cookies and the program's in one field."
  [fields ^CookieHandler handler uri field-map]
  (let [stored (when handler
                 (for [[field values] (.get handler uri (field-map fields))
                       :when (.equalsIgnoreCase "cookie" field)
                       value values
                       :when (text/field-value? value)]
                   value))
        cookies (concat stored (values-of fields "cookie"))]
    (if (or (seq stored) (next cookies))
      (conj (without fields #{"cookie"}) ["Cookie" (text/joined "; " cookies)])
      fields)))

;; What differs between authentication with a server and with a proxy.
(defn terms [status]
  (case (long status)
    401 {:party :server :challenge "WWW-Authenticate" :answer "Authorization"}
    407 {:party :proxy :challenge "Proxy-Authenticate" :answer "Proxy-Authorization"}
    nil))

(defn basic? [^String value] (.equalsIgnoreCase "basic" (first (text/words value " "))))

(defn basic-allowed-for-proxy?
  "By default a password does not go to a proxy in the clear for a tunnel, as on the JVM."
  [route]
  (not-any? basic? (text/words (if (exchange/forwarded? route)
                                 (System/getProperty "jdk.http.auth.proxying.disabledSchemes" "")
                                 (System/getProperty "jdk.http.auth.tunneling.disabledSchemes" "Basic"))
                               ",")))

(defn basic-answer [challenge ^PasswordAuthentication credentials]
  (let [charset (if (.equalsIgnoreCase "UTF-8" (text/parameter challenge "charset"))
                  StandardCharsets/UTF_8
                  StandardCharsets/ISO_8859_1)
        pair (str (.getUserName credentials) ":" (String. (.getPassword credentials)))]
    (str "Basic " (.encodeToString (Base64/getEncoder) (.getBytes pair charset)))))

(defn scope
  "What an answer is good for: a proxy, or a server's folder and all below it."
  ^String [party {:keys [^URI uri proxy]}]
  (if (= party :proxy)
    (str "proxy " proxy "/")
    (let [path (or (not-empty (.getRawPath (.normalize uri))) "/")]
      (str (text/lower (str (.getScheme uri) "://" (exchange/host-field uri)))
           (subs path 0 (inc (.lastIndexOf ^String path "/")))))))

(defn known-answer
  "The answer with the narrowest scope that covers a route, in a map from scopes to answers."
  [known party route]
  (when (seq known)
    (let [wanted (scope party route)]
      (some->> (seq (filter #(.startsWith wanted (key %)) known)) (apply max-key (comp count key)) val))))

(defn routed
  "Gives the route and the fields with the known answers among them, unless the program has its own. The fields for a
  proxy go only to a proxy."
  [route fields known]
  (let [answered (fn [fields party field]
                   (let [answer (known-answer known party route)]
                     (cond-> fields (and answer (empty? (values-of fields field))) (conj [field answer]))))
        fields (cond-> (answered fields :server "Authorization") (:proxy route) (answered :proxy "Proxy-Authorization"))
        for-proxy (when (:proxy route)
                    (filter (fn [[field value :as pair]]
                              (and (exchange/proxy-field? pair)
                                   (or (not (.equalsIgnoreCase "Proxy-Authorization" field)) (not (basic? value))
                                       (basic-allowed-for-proxy? route))))
                            fields))
        for-server (into [] (remove exchange/proxy-field?) fields)]
    (if (exchange/forwarded? route)
      [route (into for-server for-proxy)]
      [(assoc route :tunnel-fields for-proxy) for-server])))
