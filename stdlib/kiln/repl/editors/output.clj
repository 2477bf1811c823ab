(ns kiln.repl.editors.output
  "Copying to editors what the process prints outside any request, as a server's threads do."
  (:require [kiln.repl.requests :refer [done reply]]
            [kiln.repl.streams :as streams])
  (:import (java.io OutputStream PrintStream Writer)))

(def ^:private subscribers "Their requests, by session." (atom {}))

(defn- broadcast [key text]
  (run! #(reply % {key text}) (vals @subscribers)))

(defn- copying-writer [^Writer original key]
  (streams/writer-to (fn [^String text]
                       (doto original (.write text) (.flush))
                       (broadcast key text))))

(defn- copying-stream [^PrintStream original key]
  (let [copy (fn [^bytes bytes start length]
               (doto original (.write bytes (int start) (int length)) (.flush))
               (broadcast key (new String bytes (int start) (int length) "UTF-8")))]
    (new PrintStream
         (proxy [OutputStream] []
           (write
             ([given] (let [bytes (if (bytes? given) given (byte-array [(unchecked-byte given)]))]
                        (copy bytes 0 (count bytes))))
             ([bytes start length] (copy bytes start length))))
         true)))

(def ^:private copying
  (delay (alter-var-root #'*out* copying-writer :out)
         (alter-var-root #'*err* copying-writer :err)
         (System/setOut (copying-stream System/out :out))
         (System/setErr (copying-stream System/err :err))))

(defn forget
  "Ends the subscription of the request's session."
  [request]
  (swap! subscribers dissoc (:session request)))

(defn- subscribe
  "The request is never done, since the output comes as responses to it."
  [request]
  @copying
  (swap! subscribers assoc (:session request) request)
  (reply request {:out-subscribe (:session request "none")}))

(defn- unsubscribe [request]
  (some-> (@subscribers (:session request)) (done {}))
  (forget request)
  (done request {:out-unsubscribe (:session request "none")}))

(def operations
  {"out-subscribe" subscribe
   "out-unsubscribe" unsubscribe})
