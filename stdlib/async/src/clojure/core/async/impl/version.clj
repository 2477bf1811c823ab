(ns clojure.core.async.impl.version
  "Which release of core.async the program depends on, for the few places where releases behave differently.")

(defn- at-least?
  "Whether the jar's own record gives this minor version or a later one. Without a record, it is the newest."
  [minor]
  (let [^String record (kiln.lang.Resources/text "META-INF/maven/org.clojure/core.async/pom.properties")
        earlier (cons "version=0." (map #(str "version=1." % ".") (range minor)))]
    (not (and record (some #(.contains record ^String %) earlier)))))

(def calls-back-on-caller?
  "A delay of whether the callback of a put! or take! that had to wait runs on the thread that completes it."
  (delay (at-least? 7)))

(def checks-alts-for-nil?
  "A delay of whether alts! rejects a put of nil before it tries any operation."
  (delay (at-least? 8)))

(def has-pool-size?
  "A delay of whether the property clojure.core.async.pool-size counts."
  (delay (not (at-least? 8))))
