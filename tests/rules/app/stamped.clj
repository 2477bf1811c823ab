(ns app.stamped
  (:require [app.stamps :as stamps]
            [app.lodger :as lodger]))

(def flavour-at-run-time (System/getenv "FLAVOUR"))

(def flavour-once (delay (System/getenv "FLAVOUR")))
(def setting-once (memoize #(System/getenv %)))
(def stored-flavour (atom nil))
(def token (Object.))
(reset! stored-flavour (setting-once "FLAVOUR"))
(defmacro built-flavour [] @flavour-once)
(def flavour-at-build-time (built-flavour))
(def ^:const from-delay @flavour-once)
(def ^:const from-cache (setting-once "FLAVOUR"))
(def ^:const from-atom @stored-flavour)
(def ^:const token-hash (hash token))

(defmacro build-date [] (str (java.time.Instant/now)))
(defmacro architecture [] (System/getProperty "os.arch"))

(defn -main []
  (prn (stamps/setting "FLAVOUR") stamps/own-flavour (stamps/setting "PATH") flavour-at-run-time)
  (prn (stamps/flavours))
  (prn flavour-at-build-time from-delay from-cache from-atom (= token-hash (hash token)))
  (prn (build-date) (= (architecture) (System/getProperty "os.arch")))
  (prn (map not= stamps/own-values (stamps/unique-values)))
  (prn (lodger/measured 1) (binding [lodger/*unit* "km"] (lodger/measured 2))))
