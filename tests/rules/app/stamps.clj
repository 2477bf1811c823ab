(ns app.stamps
  "Macros that look at the build, and a namespace without a file for another target to use."
  (:import (java.util Random)))

(defmacro setting [name] (System/getenv name))

(def generator (Random.))

(defmacro unique-values [] [(.nextLong ^Random generator) (random-uuid) (keyword (gensym))])

(def own-flavour (setting "FLAVOUR"))
(def flavour (System/getenv "FLAVOUR"))
(defmacro flavours [] [own-flavour flavour])
(def own-values (unique-values))

(ns app.lodger)

(def ^:dynamic *unit* "m")
(defmacro measured [n] `(str ~n *unit*))
