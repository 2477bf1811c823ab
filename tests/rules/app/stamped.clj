(ns app.stamped
  (:require [app.stamps :as stamps]
            [app.lodger :as lodger]))

(def flavour-at-run-time (System/getenv "FLAVOUR"))

(defmacro build-date [] (str (java.time.Instant/now)))
(defmacro architecture [] (System/getProperty "os.arch"))

(defn -main []
  (prn (stamps/setting "FLAVOUR") stamps/own-flavour (stamps/setting "PATH") flavour-at-run-time)
  (prn (stamps/flavours))
  (prn (build-date) (= (architecture) (System/getProperty "os.arch")))
  (prn (map not= stamps/own-values (stamps/unique-values)))
  (prn (lodger/measured 1) (binding [lodger/*unit* "km"] (lodger/measured 2))))
