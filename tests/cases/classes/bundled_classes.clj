(ns classes.bundled-classes
  "Java classes that Kiln writes in Clojure."
  (:import (java.net URLDecoder URLEncoder)
           (java.nio ByteBuffer)
           (java.nio.charset Charset StandardCharsets)
           (java.util Base64 Base64$Decoder Base64$Encoder Date EventObject Optional Timer TimerTask)
           (java.util.concurrent CountDownLatch)))

(defmacro outcome [form]
  `(try ~form (catch Exception e# [(symbol (.getSimpleName (class e#))) (ex-message e#)])))
(defmacro thrown [form]
  `(try ~form (catch Exception e# (symbol (.getSimpleName (class e#))))))
(defmacro show [label & forms]
  `(println (str ~label ":") (pr-str ~@(for [form forms] `(outcome ~form)))))

(defn optionals []
  (let [one (Optional/of 1), none (Optional/empty)]
    (show "contents" (.get one) (.get none) (.isPresent one) (.isEmpty none) (.orElse none 2) (.orElseGet none (fn [] 3))
          (.orElseThrow none #(IllegalStateException. "none")) (thrown (Optional/of nil)) (.get (Optional/of false)))
    (show "derived" (mapv str [(.map one inc) (.map one (constantly nil)) (.filter one even?) (.filter one odd?)
                               (.flatMap one #(Optional/of [%])) (.or none (fn [] one))]))
    (show "actions" (with-out-str (.ifPresent one pr) (.ifPresent none pr) (.ifPresentOrElse none pr #(pr :none))))
    (show "identity" (= one (Optional/ofNullable 1)) (= one none) (.hashCode one) (identical? none (Optional/ofNullable nil)))))

(defn latin ^bytes [^String text] (.getBytes text "ISO-8859-1"))
(defn sample ^bytes [n] (byte-array (map #(unchecked-byte (* 251 (inc %))) (range n))))

(defn base64 []
  (doseq [^Base64$Encoder encoder [(Base64/getEncoder) (Base64/getUrlEncoder) (.withoutPadding (Base64/getEncoder))
                                   (Base64/getMimeEncoder 7 (latin "|")) (Base64/getMimeEncoder 3 (latin "|"))
                                   (.withoutPadding (Base64/getMimeEncoder 4 (latin ", ")))]]
    (show "encode" (mapv #(.encodeToString encoder (sample %)) (range 8))))
  (show "MIME" (mapv #(.encodeToString (Base64/getMimeEncoder) (sample %)) [57 58])
        (Base64/getMimeEncoder 8 (latin "a")) (Base64/getMimeEncoder 8 (latin "=")))
  (show "round trips"
        (vec (for [[^Base64$Encoder encoder ^Base64$Decoder decoder]
                   [[(Base64/getEncoder) (Base64/getDecoder)] [(.withoutPadding (Base64/getUrlEncoder)) (Base64/getUrlDecoder)]
                    [(Base64/getMimeEncoder) (Base64/getMimeDecoder)]]]
               (every? #(= (seq (sample %)) (seq (.decode decoder (.encode encoder (sample %))))) [0 1 2 3 114 300]))))
  (doseq [^String text ["" "a" "!" "=" "ab" "ab=" "ab==" "abc=" "abc==" "abcd=" "abcde" "abcde=" "ab==cd" "ab=\n=" "ab==\n"
                        "a b c" "ab-_" "abé€" "===="]]
    (show (pr-str text) (vec (.decode (Base64/getDecoder) text)) (vec (.decode (Base64/getMimeDecoder) text))))
  (let [target (byte-array 5)]
    (show "into arrays" (.encode (Base64/getEncoder) (sample 2) target) (vec target) (.encode (Base64/getEncoder) (sample 4) target)
          (.decode (Base64/getDecoder) (latin "AQID") target) (vec target) (.decode (Base64/getDecoder) (latin "AQIDAQID") target)))
  (let [source (doto (ByteBuffer/wrap (sample 5)) (.get))
        text (.encode (Base64/getEncoder) source)
        bad (ByteBuffer/wrap (latin "ab!d"))]
    (show "buffers" (.remaining source) (String. (.array text)) (vec (.array (.decode (Base64/getDecoder) text))) (.remaining text)
          (.decode (Base64/getDecoder) bad) (.position bad)))
  (show "unhinted" (vec (.decode (identity (Base64/getDecoder)) (identity "AQ=="))) (identical? (Base64/getEncoder) (Base64/getEncoder))
        (class (Base64/getDecoder)) (thrown (.encodeToString (Base64/getEncoder) nil))))

(defn url-coding []
  (show "encode" (URLEncoder/encode "a b+c/é😀~*-_.") (URLEncoder/encode "" "UTF-8") (URLEncoder/encode "é/a/" "UTF-16")
        (URLEncoder/encode "€\ud800" StandardCharsets/US_ASCII) (URLEncoder/encode "a" "no such") (URLEncoder/encode "a" "nope")
        (thrown (let [^Charset none nil] (URLEncoder/encode "a" none))))
  (doseq [^String text ["" "a+b%20%c3%A9é" "%C3x%A9" "%" "%41%4" "%zz" "%4z" "%-1" "%+1"]]
    (show (pr-str text) (URLDecoder/decode text StandardCharsets/UTF_8)))
  (show "charsets" (URLDecoder/decode "%E9" "ISO-8859-1") (URLDecoder/decode "%C3%A9") (URLDecoder/decode "a" "") (URLDecoder/decode "a" "nope")))

(defn task ^TimerTask [f] (proxy [TimerTask] [] (run [] (f this))))

(defn timers []
  (let [timer (Timer. "clock" true), seen (atom []), done (promise), gate (CountDownLatch. 1)
        note (fn [label] (task (fn [_] (swap! seen conj label))))
        ^TimerTask early (note :early), ^TimerTask dropped (note :dropped)]
    ;; The first task holds the thread until the others are queued.
    (.schedule timer (task (fn [_] (.await gate))) (Date. 0))
    (.schedule timer (task (fn [_] (deliver done ((juxt Thread/.getName Thread/.isDaemon) (Thread/currentThread))))) 20)
    (.schedule timer ^TimerTask (note :late) (Date. 3000))
    (.schedule timer dropped (Date. 2000))
    (.schedule timer early (Date. 1000))
    (show "cancel" (.cancel dropped) (.cancel dropped) (.purge timer) (.purge timer))
    (.countDown gate)
    (show "order" @done @seen (.scheduledExecutionTime early) (.cancel early))
    (doseq [fixed-rate? [true false]]
      (let [times (atom []), done (promise)
            ticker (task (fn [^TimerTask this]
                           (when (= 3 (count (swap! times conj (.scheduledExecutionTime this))))
                             (deliver done (.cancel this)))))]
        (if fixed-rate? (.scheduleAtFixedRate timer ticker (Date. 100) 5) (.schedule timer ticker (Date. 100) 5))
        (show "repeat" @done (if fixed-rate? @times (mapv #(>= (- %2 %1) 5) (cons 100000 @times) @times)))))
    (show "refused" (.schedule timer early 1) (.schedule timer (task nil) -1) (.schedule timer (task nil) 1 0)
          (.schedule timer (task nil) (Date. -1)) (.cancel timer) (.schedule timer (task nil) 1)))
  (let [timer (Timer.), thread (promise)]
    (.schedule timer (task (fn [_]
                             (deliver thread (doto (Thread/currentThread)
                                               (.setUncaughtExceptionHandler
                                                (reify Thread$UncaughtExceptionHandler
                                                  (uncaughtException [_ _ e] (println "uncaught:" (ex-message e)))))))
                             (throw (ex-info "broken" {}))))
               0)
    (.join ^Thread @thread)
    (show "after a failure" (.getName ^Thread @thread) (.schedule timer (task nil) 1))))

(defn events []
  (let [event (proxy [EventObject] [:button] (getSource [] [(proxy-super getSource)]))]
    (show "events" (str (EventObject. "a")) (.getSource ^EventObject event) (instance? java.io.Serializable event) (EventObject. nil))))

(defn -main []
  (optionals)
  (base64)
  (url-coding)
  (timers)
  (events))
