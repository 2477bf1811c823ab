(ns clojure.core.reducers.fork-join
  "What clojure.core.reducers needs of ForkJoinPool. It is built with core, which cannot name that class."
  (:import (java.util.concurrent ForkJoinPool ForkJoinTask)))

(defn new-pool [] (ForkJoinPool.))
(defn task [^Callable f] (ForkJoinTask/adapt f))
(defn invoke [^ForkJoinPool pool f] (if (ForkJoinTask/inForkJoinPool) (f) (.invoke pool ^ForkJoinTask (task f))))
(defn fork [^ForkJoinTask task] (.fork task))
(defn join [^ForkJoinTask task] (.join task))
