;; Channels whose readers or writers come and go: mult, pub and mix.
(in-ns 'clojure.core.async)

(defprotocol Mux
  (muxch* [mux] "The one channel that it reads or writes."))

;;; Mult

(defprotocol Mult
  (tap* [mult ch close?])
  (untap* [mult ch])
  (untap-all* [mult]))

(defn- put-on-all
  "Starts a put of item on each key of the atom taps, and drops those that are closed. Returns nil if all are done, and
  else a channel that closes when they are."
  [taps item]
  (let [done (chan)
        unfinished (atom 1)
        finish (fn [_] (when (zero? (swap! unfinished dec)) (close! done)))]
    (doseq [ch (keys @taps)]
      (swap! unfinished inc)
      (let [result (Channels/putThen ch item finish true ::pending)]
        (when-not (identical? ::pending result) (swap! unfinished dec))
        (when-not result (swap! taps dissoc ch))))
    (when (pos? (swap! unfinished dec)) done)))

(defn mult
  "Copies each item of ch to the channels that tap the result. It takes the next item once all of them have accepted
  this one. An item that finds no tap is lost, and a tap that has closed is removed."
  [ch]
  (let [taps (atom {})]
    (go-loop []
      (if-some [item (<! ch)]
        (do (some-> (put-on-all taps item) <!) (recur))
        (doseq [[tapping close?] @taps :when close?] (close! tapping))))
    (reify
      Mux
      (muxch* [_] ch)
      Mult
      (tap* [_ tapping close?] (swap! taps assoc tapping close?) nil)
      (untap* [_ tapping] (swap! taps dissoc tapping) nil)
      (untap-all* [_] (reset! taps {}) nil))))

(defn tap
  "Has a mult copy its items to ch, and returns ch. It closes with the mult's source, unless close? is false."
  ([mult ch] (tap mult ch true))
  ([mult ch close?] (tap* mult ch close?) ch))

(defn untap
  "Undoes tap."
  [mult ch]
  (untap* mult ch))

(defn untap-all
  "Removes every tap of a mult."
  [mult]
  (untap-all* mult))

;;; Pub

(defprotocol Pub
  (sub* [pub topic ch close?])
  (unsub* [pub topic ch])
  (unsub-all* [pub] [pub topic]))

(defn pub
  "Passes each item of ch to the channels that sub to its topic, which topic-fn gives. Each topic is a mult of a
  channel, whose buffer buf-fn gives from the topic. An item without subscribers is lost."
  ([ch topic-fn] (pub ch topic-fn (constantly nil)))
  ([ch topic-fn buf-fn]
   (let [topics (atom {})
         with-topic (fn [mults topic]
                      (if (contains? mults topic) mults (assoc mults topic (mult (chan (buf-fn topic))))))]
     (go-loop []
       (if-some [item (<! ch)]
         (let [topic (topic-fn item)]
           (when-some [subscribers (get @topics topic)]
             (when-not (>! (muxch* subscribers) item)
               (swap! topics dissoc topic)))
           (recur))
         (run! #(close! (muxch* %)) (vals @topics))))
     (reify
       Mux
       (muxch* [_] ch)
       Pub
       (sub* [_ topic subscriber close?] (tap (get (swap! topics with-topic topic) topic) subscriber close?))
       (unsub* [_ topic subscriber] (some-> (get @topics topic) (untap subscriber)))
       (unsub-all* [_] (reset! topics {}))
       (unsub-all* [_ topic] (swap! topics dissoc topic))))))

(defn sub
  "Has a pub put the items of a topic on ch, and returns ch. It closes with the pub's source, unless close? is false."
  ([p topic ch] (sub p topic ch true))
  ([p topic ch close?] (sub* p topic ch close?)))

(defn unsub
  "Undoes sub."
  [p topic ch]
  (unsub* p topic ch))

(defn unsub-all
  "Removes every subscriber of a pub, or of one of its topics."
  ([p] (unsub-all* p))
  ([p topic] (unsub-all* p topic)))

;;; Mix

(defprotocol Mix
  (admix* [mix ch])
  (unmix* [mix ch])
  (unmix-all* [mix])
  (toggle* [mix state-map])
  (solo-mode* [mix mode]))

(defn- mix-plan
  "The channels that a mix :reads, and a predicate of those that are :heard?, given each one's flags."
  [inputs solo-mode]
  (let [flagged (fn [flag] (set (filter #(flag (get inputs %)) (keys inputs))))
        solos (flagged :solo)]
    {:reads (if (and (seq solos) (= :pause solo-mode)) (vec solos) (vec (remove (flagged :pause) (keys inputs))))
     :heard? (if (seq solos) solos (complement (flagged :mute)))}))

(defn mix
  "Puts the items of the channels that are given to admix on out. With toggle, an input can be set to :mute, whose
  items are taken and dropped; to :pause, whose items are left; or to :solo. While there are solos, the other inputs
  are muted or paused, as solo-mode says."
  [out]
  (let [inputs (atom {})
        mode (atom :mute)
        changes (chan (sliding-buffer 1))
        change! (fn [state f & args] (apply swap! state f args) (put! changes true))
        current-plan #(update (mix-plan @inputs @mode) :reads conj changes)]
    (go-loop [plan (current-plan)]
      (let [[item source] (alts! (:reads plan))]
        (cond (nil? item) (do (swap! inputs dissoc source) (recur (current-plan)))
              (= source changes) (recur (current-plan))
              (or (not ((:heard? plan) source)) (>! out item)) (recur plan))))
    (reify
      Mux
      (muxch* [_] out)
      Mix
      (admix* [_ ch] (change! inputs assoc ch {}))
      (unmix* [_ ch] (change! inputs dissoc ch))
      (unmix-all* [_] (change! inputs empty))
      (toggle* [_ state-map] (change! inputs #(merge-with core/merge % state-map)))
      (solo-mode* [_ new-mode]
        (assert (#{:mute :pause} new-mode) "mode must be one of: #{:pause :mute}")
        (change! mode (constantly new-mode))))))

(defn admix
  "Makes ch an input of a mix."
  [mix ch]
  (admix* mix ch))

(defn unmix
  "Undoes admix."
  [mix ch]
  (unmix* mix ch))

(defn unmix-all
  "Removes every input of a mix."
  [mix]
  (unmix-all* mix))

(defn toggle
  "Changes inputs of a mix, all at once, and adds those that are new. state-map maps each channel to a map from :mute,
  :pause or :solo to a boolean."
  [mix state-map]
  (toggle* mix state-map))

(defn solo-mode
  "Sets what becomes of a mix's other inputs while some are solos: :mute, which is the default, or :pause."
  [mix mode]
  (solo-mode* mix mode))
