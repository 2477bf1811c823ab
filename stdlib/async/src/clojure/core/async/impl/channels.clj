(ns clojure.core.async.impl.channels
  "The class of channels. runtime/clojure/async/channel.h makes its instances, which have further fields."
  (:require [clojure.core.async.impl.buffers]
            [clojure.core.async.impl.dispatch :as dispatch]
            [clojure.core.async.impl.handlers :as handlers]
            [clojure.core.async.impl.protocols :as impl]
            [clojure.core.protocols :as protocols]
            [kiln.class :refer [defclass]])
  (:import (clojure.core.async.impl.buffers BuiltInBuffer FixedBuffer)
           (java.util Collection LinkedList)
           (java.util.concurrent.locks Lock)
           (kiln.lang Channels)))

(defn box
  "What a port returns from an operation that happens at once: deref gives val."
  [val]
  (handlers/->Box val))

(defn- box-unless-pending [result]
  (when-not (identical? ::pending result) (box result)))

(defclass ^:final ManyToManyChannel [^:public buf]
  impl/ReadPort impl/WritePort impl/Channel protocols/Datafiable
  (new [_] (throw (UnsupportedOperationException. "A channel is made by a function, such as chan")))
  (take! [this handler] (box-unless-pending (Channels/takeFor this handler ::pending)))
  (put! [this val handler] (box-unless-pending (Channels/putFor this val handler ::pending)))
  (close! [this] (Channels/close this))
  (closed? [this] (Channels/isClosed this))
  ;; These two are copies, for counting. A pending take is nil, and a pending put is [nil value].
  (^LinkedList takes [this] (LinkedList. ^Collection (Channels/takes this)))
  (^LinkedList puts [this] (LinkedList. ^Collection (mapv #(vector nil %) (Channels/puts this))))
  (datafy [this]
    (with-meta (cond-> {:put-count (count (Channels/puts this))
                        :take-count (count (Channels/takes this))
                        :closed? (Channels/isClosed this)}
                 buf (assoc :buffer (protocols/datafy buf)))
      {:clojure.datafy/obj this})))

(defn- recovering
  "The reducing function add!, but what it throws goes to ex-handler, whose result is added unless it is nil."
  [add! ex-handler]
  (let [recover (fn [buffer thrown]
                  (if-some [replacement ((or ex-handler dispatch/ex-handler) thrown)]
                    (impl/add! buffer replacement)
                    buffer))]
    (fn
      ([buffer] (try (add! buffer) (catch Throwable thrown (recover buffer thrown))))
      ([buffer item] (try (add! buffer item) (catch Throwable thrown (recover buffer thrown)))))))

(defn chan
  "A channel with a buffer or nil, a transducer or nil, and a handler of the transducer's exceptions or nil."
  ([buf] (chan buf nil nil))
  ([buf xform] (chan buf xform nil))
  ([buf xform ex-handler]
   (let [built-in? (instance? BuiltInBuffer buf)]
     (Channels/create (or buf nil) built-in? (cond xform (recovering (xform impl/add!) ex-handler)
                                                   (and buf (not built-in?)) (recovering impl/add! ex-handler))))))

(defn- on-caller [resume]
  (with-meta #(resume %) {:on-caller? true}))

;; For runtime/clojure/async/library.h. The function `resume` lets a go block, a thread or a callback go on.
(Channels/useLibrary
 {:channel-class ManyToManyChannel
  :fixed-buffer-class FixedBuffer
  :take (fn [resume port] (impl/take! port (handlers/->SoleHandler (on-caller resume) true)))
  :put (fn [resume port val] (impl/put! port val (handlers/->SoleHandler (on-caller resume) true)))
  :alts (fn [resume operations options] (handlers/choose (on-caller resume) operations options))
  :check-nil-in-alts handlers/check-nil-in-alts
  :lock #(.lock ^Lock %)
  :unlock #(.unlock ^Lock %)
  :active? #(impl/active? %)
  :blockable? #(impl/blockable? %)
  :lock-id #(impl/lock-id %)
  :commit #(impl/commit %)
  :full? #(impl/full? %)
  :remove #(impl/remove! %)
  :close-buffer #(impl/close-buf! %)
  :dispatch-settings dispatch/settings})
