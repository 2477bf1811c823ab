(ns sweep.jdk
  "A third sweep, of the Java library that tools and services use."
  (:require [sweep.archives :as archives]
            [sweep.client :as client]
            [sweep.crypto :as crypto]
            [sweep.documents :as documents]
            [sweep.files :as files]
            [sweep.formats :as formats]
            [sweep.harness :as harness]
            [sweep.sockets :as sockets]
            [sweep.streams :as streams]
            [sweep.time :as time]))

(defn -main [& names]
  (harness/main (concat archives/all client/all crypto/all documents/all files/all formats/all sockets/all streams/all
                        time/all)
                names)
  ;; Some rows leave a server or a pool running.
  (System/exit 0))
