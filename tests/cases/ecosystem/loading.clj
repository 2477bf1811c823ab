(ns ecosystem.loading
  "The ways in which libraries arrange their namespaces, beyond one `ns` form at the top of each file."
  (:require [clojure.test :as test]
            [ecosystem.loading.data-readers :as readers]
            [ecosystem.loading.facade :as facade :refer [doubled unless]]
            [ecosystem.loading.guests :as guests]
            [ecosystem.loading.logger :as logger]
            [ecosystem.loading.second-form :as second-form]
            [ecosystem.loading.settings :as settings]
            [ecosystem.loading.shapes :as shapes]))

(defn- show [label & values]
  (apply prn label values))

(defn- late-requires []
  (show :top-level (shapes/area (shapes/unit-square)) (shapes/area 3))
  (show :in-function (shapes/describe 2) (shapes/describe 3)))

(defn- foreign-definitions []
  (show :declared-elsewhere (logger/log "hello") (:arglists (meta #'logger/render)))
  (show :guest guest.one/answer (guest.one/shout "a") (guest.one/twice 4) guests/seen-from-guest)
  (show :guest-types (guest.one/volume (guest.one/->Box 3)) (pr-str (guest.one/->Box 1)))
  (show :guest-binding (binding [guest.one/*level* 2] (guest.one/level)) (guest.one/level))
  (show :guest-by-name @(resolve 'guest.one/answer) (sort (keys (ns-aliases 'guest.one))))
  (show :interned guest.two/made (identical? #'guest.two/made (find-var 'guest.two/made)))
  (show :patched (guests/greeting) (settings/describe))
  (show :second-form second-form/total)
  (show :back-home guests/own-namespace))

(defn- imported-vars []
  (show :imported (doubled 4) (unless false :ran) (:doc (meta #'doubled)) (:macro (meta #'unless)))
  (show :interned-in-bulk facade/red facade/green (facade/halved 8))
  (show :evaluated (facade/plus-1 1) (facade/plus-2 1) (facade/swapped 1 - 5)))

(defn- forget [lib]
  (remove-ns lib)
  (dosync (alter @#'clojure.core/*loaded-libs* disj lib)))

(defn- reloading []
  (let [lib 'ecosystem.loading.settings
        state #(vector (System/getProperty "loading.count") @(ns-resolve lib 'first-count))]
    (show :listed (map #(contains? (loaded-libs) %) [lib 'guest.one 'guest.two 'clojure.string 'absent]))
    (require lib)
    (show :required (state))
    (require lib :reload)
    (show :reloaded (state))
    (dosync (alter @#'clojure.core/*loaded-libs* disj lib))
    (require lib)
    (show :unlisted (state))
    (#'clojure.core/load-lib 'ecosystem.loading 'settings :require true :reload true)
    (show :by-load-lib (state))
    (intern lib 'stale 1)
    (forget lib)
    (show :forgotten (find-ns lib) (contains? (loaded-libs) lib))
    (require lib)
    (show :loaded-anew (state) (ns-resolve lib 'stale) (keys (ns-aliases lib)) (contains? (loaded-libs) lib))
    (with-bindings {#'clojure.core/*loaded-libs* (ref (sorted-set 'clojure.string))}
      (require lib)
      (show :rebound (state) (loaded-libs)))))

(deftype Below [limit]
  clojure.lang.IFn
  (invoke [_ n] (< n limit)))

(def small? (Below. 3))

(defn -main []
  (show :only-invoke (test/is (small? 1)))
  (show :symbol-text (identical? (name '?a) (name (first '[?a]))))
  (show :data-readers (readers/read-point [1 2]))
  (late-requires)
  (foreign-definitions)
  (imported-vars)
  (reloading))
