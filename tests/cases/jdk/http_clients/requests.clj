(ns jdk.http-clients.requests
  (:require [clojure.java.io :as io]
            [jdk.http-clients.connections :refer [password]]
            [jdk.http-clients.server :as server :refer [class-of-failure show]])
  (:import (java.io File InputStream)
           (java.net CookieManager InetSocketAddress ProxySelector URI)
           (java.net.http HttpClient HttpClient$Builder HttpClient$Redirect HttpClient$Version HttpHeaders HttpRequest
                          HttpRequest$BodyPublisher HttpRequest$BodyPublishers HttpRequest$Builder HttpResponse
                          HttpResponse$BodyHandler HttpResponse$BodyHandlers HttpResponse$BodySubscribers)
           (java.nio ByteBuffer)
           (java.nio.charset StandardCharsets)
           (java.nio.file Files OpenOption StandardOpenOption)
           (java.nio.file.attribute FileAttribute)
           (java.time Duration)
           (java.util Optional)
           (java.util.concurrent ExecutionException Executors Flow$Publisher Flow$Subscriber Flow$Subscription)
           (java.util.stream Stream)))

(defn builder ^HttpClient$Builder [] (.version (HttpClient/newBuilder) HttpClient$Version/HTTP_1_1))

(defn to ^HttpRequest$Builder [& pieces] (HttpRequest/newBuilder (URI. (apply str pieces))))

(defn fetch
  (^HttpResponse [client request] (fetch client request (HttpResponse$BodyHandlers/ofString)))
  (^HttpResponse [^HttpClient client ^HttpRequest$Builder request handler] (.send client (.build request) handler)))

(defn body [& arguments] (.body ^HttpResponse (apply fetch arguments)))

(defn of-string ^HttpRequest$BodyPublisher [^String text] (HttpRequest$BodyPublishers/ofString text))

(defn collector
  "Takes one item at a time, and delivers them all, or the failure's class."
  ^Flow$Subscriber [result]
  (let [items (atom []), held (atom nil)]
    (reify Flow$Subscriber
      (onSubscribe [_ subscription] (.request ^Flow$Subscription (reset! held subscription) 1))
      (onNext [_ item] (swap! items conj item) (.request ^Flow$Subscription @held 1))
      (onError [_ failure] (deliver result (class failure)))
      (onComplete [_] (deliver result @items)))))

(defn size-of [buffers] (reduce + (map #(.remaining ^ByteBuffer %) buffers)))

(defn building []
  (let [request (-> (to "http://h/a") (.header "b" " 1 ") (.headers (into-array ["A" "2" "B" "3"])) (.setHeader "a" "4")
                    (.timeout (Duration/ofSeconds 1)) (.PUT (of-string "abc")) (.build))]
    (show "request" [(str request) (str (.map (.headers request))) (str (.timeout request)) (str (.version request))
                     (= request (.build (HttpRequest/newBuilder request (fn [_ _] true))))
                     (str (.map (.headers (.build (HttpRequest/newBuilder request (fn [_ value] (= value "3")))))))
                     (.hashCode request) (.getAsLong (.firstValueAsLong (.headers request) "A"))]))
  (doseq [[field value] [["a" "b\r\nc: d"] ["a b" "c"] ["Host" "h"] ["a" "\u0100"]]]
    (show "field" (class-of-failure (.header (to "http://h") field value))))
  (show "scheme" (to "ftp://h"))
  (show "host" (to "http:/a"))
  (show "method" (.method (to "http://h") "A\nB" (HttpRequest$BodyPublishers/noBody)))
  (show "no uri" (.build (HttpRequest/newBuilder)))
  (show "duration" (.timeout (to "http://h") Duration/ZERO))
  (show "duplicate" (HttpHeaders/of (sorted-map "A" ["1"] "a" ["2"]) (fn [_ _] true)))
  (show "defaults" (let [client (HttpClient/newHttpClient)]
                     (mapv str [(.version client) (.followRedirects client) (.proxy client)
                                (.connectTimeout client)]))))

(defn publishing [client base]
  (let [file (doto (File/createTempFile "body" ".txt") (spit "file"))
        own (reify Flow$Publisher
              (subscribe [_ subscriber]
                (let [left (atom ["o" "w" "n" nil])]
                  (.onSubscribe subscriber
                                (reify Flow$Subscription
                                  (cancel [_])
                                  (request [_ amount]
                                    (dotimes [_ (min amount 4)]
                                      (when-let [[^String piece] (seq (first (swap-vals! left rest)))]
                                        (if piece
                                          (.onNext subscriber (ByteBuffer/wrap (.getBytes piece)))
                                          (.onComplete subscriber))))))))))]
    (doseq [publisher [(HttpRequest$BodyPublishers/noBody) (of-string "text")
                       (HttpRequest$BodyPublishers/ofByteArray (.getBytes "bytes") 1 3)
                       (HttpRequest$BodyPublishers/ofByteArrays [(.getBytes "a") (byte-array 0) (.getBytes "b")])
                       (HttpRequest$BodyPublishers/ofInputStream #(io/input-stream (.getBytes "stream")))
                       (HttpRequest$BodyPublishers/ofFile (.toPath file))
                       (HttpRequest$BodyPublishers/fromPublisher own)
                       (HttpRequest$BodyPublishers/concat
                        (into-array HttpRequest$BodyPublisher
                                    [(of-string "my ") (HttpRequest$BodyPublishers/fromPublisher own 3)]))]]
      (show "publish" (body client (.POST (to base "/echo") publisher))))
    (.delete file)
    (show "wrong length"
      (mapv #(class-of-failure (body client (.POST (to base "/echo") (HttpRequest$BodyPublishers/fromPublisher own %))))
            [2 4])))
  (show "large" (body client (.PUT (to base "/size") (HttpRequest$BodyPublishers/ofByteArray (byte-array 200000)))))
  (show "continue" (mapv #(.statusCode (fetch client (-> (to base %) (.expectContinue true) (.POST (of-string "x")))))
                         ["/echo" "/refuse"]))
  (show "subscribed" (let [result (promise)] (.subscribe (of-string "abc") (collector result)) (size-of @result))))

(defn subscribing [client base]
  (let [response (fetch client (to base "/fields"))]
    (show "response"
      [(str response) (mapv int (.body response)) (str (.version response)) (str (.map (.headers response)))
       (str (.previousResponse response)) (str (.sslSession response))]))
  (let [large #(body client (to base "/large") %), chunks #(body client (to base "/chunks") %)]
    (show "bytes" (count (large (HttpResponse$BodyHandlers/ofByteArray))))
    (show "stream" (count (slurp (large (HttpResponse$BodyHandlers/ofInputStream)))))
    (show "replacing" [(large (HttpResponse$BodyHandlers/discarding)) (large (HttpResponse$BodyHandlers/replacing 1))])
    (show "lines" (mapv count (.toList ^Stream (chunks (HttpResponse$BodyHandlers/ofLines)))))
    (show "line subscriber" (let [result (promise)]
                              (chunks (HttpResponse$BodyHandlers/fromLineSubscriber (collector result)))
                              (mapv #(mapv int %) @result)))
    (show "separator" (let [result (promise)]
                        (chunks (HttpResponse$BodyHandlers/fromLineSubscriber (collector result)
                                 (fn [_] (mapv count @result)) "\n\n"))))
    (show "buffering" (let [result (promise)]
                        (large (HttpResponse$BodyHandlers/buffering
                                (HttpResponse$BodyHandlers/fromSubscriber (collector result)) 30000))
                        (mapv size-of @result)))
    (show "buffered stream"
      (count (slurp (large (HttpResponse$BodyHandlers/buffering (HttpResponse$BodyHandlers/ofInputStream) 999)))))
    (show "publisher" (let [result (promise)]
                        (.subscribe ^Flow$Publisher (large (HttpResponse$BodyHandlers/ofPublisher)) (collector result))
                        (size-of (apply concat @result))))
    (show "limited" (large (HttpResponse$BodyHandlers/limiting (HttpResponse$BodyHandlers/ofString) 99999)))
    (show "consumer" (let [sizes (atom [])]
                       (large (HttpResponse$BodyHandlers/ofByteArrayConsumer
                               #(swap! sizes conj (count (.orElse ^Optional % nil)))))
                       [(reduce + @sizes) (peek @sizes)]))
    (show "mapping" (large (reify HttpResponse$BodyHandler
                             (apply [_ info]
                               (HttpResponse$BodySubscribers/mapping
                                (HttpResponse$BodySubscribers/ofString StandardCharsets/UTF_8)
                                (fn [text] [(.statusCode info) (count text)]))))))
    (show "handler throws" (large (reify HttpResponse$BodyHandler (apply [_ _info] (throw (ex-info "mine" {})))))))
  (let [folder (Files/createTempDirectory "download" (make-array FileAttribute 0))
        options (into-array OpenOption [StandardOpenOption/CREATE StandardOpenOption/WRITE])
        file (io/file (str (body client (to base "/fields")
                                 (HttpResponse$BodyHandlers/ofFileDownload folder options))))]
    (show "download" [(.getName file) (.length file) (= (str folder) (.getParent file)) (.delete file)])
    (Files/delete folder))
  (show "early"
    (with-open [^InputStream in (body client (to base "/endless") (HttpResponse$BodyHandlers/ofInputStream))]
      (server/latin (.readNBytes in 5)))))

(defn following [_client base]
  (let [other (server/start)
        client (-> (builder) (.followRedirects HttpClient$Redirect/NORMAL) (.build))
        trusting #(.headers (to base %) (into-array ["Authorization" "t" "Cookie" "c=1" "X" "kept"]))]
    (show "same server" (let [response (fetch client (trusting "/redirect/302//echo"))]
                          [(.body response) (str (.uri response)) (str (.previousResponse response))]))
    (show "other server" (body client (trusting (str "/redirect/302/" other "/echo"))))
    (show "post redirected"
      (mapv #(body client (.POST (to base "/redirect/" % "//echo") (of-string "x"))) [301 303 308]))
    (show "loop" (count (take-while some? (iterate #(.orElse (.previousResponse ^HttpResponse %) nil)
                                                   (fetch client (to base "/loop"))))))
    (show "no password" (.statusCode (fetch client (to base "/secret"))))
    (let [client (-> (builder) (.authenticator (password "p")) (.followRedirects HttpClient$Redirect/ALWAYS) (.build))]
      (show "password" (body client (to base "/secret")))
      (show "remembered" [(body client (to base "/echo")) (body client (to other "/echo"))]))
    (show "wrong password" (body (.build (.authenticator (builder) (password "q"))) (to base "/secret")))
    (show "cookies"
      (body (-> (builder) (.cookieHandler (CookieManager.)) (.followRedirects HttpClient$Redirect/NORMAL) (.build))
            (.header (to base "/cookie") "Cookie" "own=0")))
    (show "proxy" (body (-> (builder) (.authenticator (password "p"))
                            (.proxy (ProxySelector/of (InetSocketAddress. "127.0.0.1" (.getPort (URI. other)))))
                            (.build))
                        (to (server/dead-end) "/toll")))
    (show "not for the server" (body client (.header (to base "/echo") "Proxy-Authorization" "t")))))

(defn failures [^HttpClient client base]
  (show "refused" (body client (to (server/dead-end))))
  (show "hang up" (body client (to base "/hang-up")))
  (show "malformed" (mapv #(class-of-failure (body client (to base %))) ["/cut" "/garbage"]))
  (show "time-out" (try (body client (.timeout (to base "/silent") (Duration/ofMillis 100)))
                        (catch java.net.http.HttpTimeoutException _ :timed-out)))
  (show "interrupted" (let [result (promise)
                            ^Thread thread
                            (server/background #(deliver result (class-of-failure (body client (to base "/silent")))))]
                        (Thread/sleep 50)
                        (.interrupt thread)
                        @result))
  (show "async failure" (try @(.sendAsync client (.build (to (server/dead-end))) (HttpResponse$BodyHandlers/ofString))
                             (catch ExecutionException e (class (.getCause e))))))

(defn life-cycle [_client base]
  (let [pool (Executors/newFixedThreadPool 1), client (.build (.executor (builder) pool))
        start #(.sendAsync client (.build (to base %)) (HttpResponse$BodyHandlers/ofString))
        _ (show "kept alive" (mapv (fn [_] (body client (to base "/served"))) (range 3)))
        waiting (start "/silent")]
    (show "async" (mapv #(.statusCode ^HttpResponse (deref %)) (mapv #(start (str "/status/" %)) (range 400 408))))
    (.shutdown client)
    (show "shut down" [(.awaitTermination client (Duration/ofMillis 10)) (class-of-failure (body client (to base)))])
    (.shutdownNow client)
    (show "terminated"
      [(class-of-failure @waiting) (.awaitTermination client (Duration/ofSeconds 30)) (.isTerminated client)])
    (.shutdown pool))
  (show "cancelled" (with-open [client (.build (builder))]
                      (.cancel (.sendAsync client (.build (to base "/silent"))
                                           (HttpResponse$BodyHandlers/ofString)) true)
                      :closed))
  (show "falls back"
    (with-open [client (HttpClient/newHttpClient)] (str (.version (fetch client (to base "/until-close")))))))

(defn run []
  (building)
  (let [client (.build (builder)), base (server/start)]
    (doseq [part [publishing subscribing following failures life-cycle]] (part client base))))
