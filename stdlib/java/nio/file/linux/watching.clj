(ns java.nio.file.linux.watching
  "The WatchService, on inotify."
  (:require [java.nio.file.linux.errors :as errors]
            [java.nio.file.raw-path :as raw]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io IOException)
           (java.nio ByteBuffer ByteOrder)
           (java.nio.file ClosedWatchServiceException NotDirectoryException ProviderMismatchException
                          StandardWatchEventKinds WatchEvent WatchEvent$Kind WatchKey WatchService)
           (java.util ArrayList HashMap Objects)
           (java.util.concurrent LinkedBlockingQueue TimeUnit)
           (kiln.lang OpenFiles)))

;; Bits of inotify's masks.
(def ^:private ^:const modified 0x006)
(def ^:private ^:const created 0x180)
(def ^:private ^:const deleted 0x240)
(def ^:private ^:const overflowed 0x4000)
(def ^:private ^:const watch-removed 0x8000)

(def ^:private ^:const header-bytes 16)
(def ^:private ^:const most-events-in-key 512)

(defn- mask-of ^long [kinds]
  (let [mask (reduce (fn [mask kind]
                       (condp identical? kind
                         StandardWatchEventKinds/ENTRY_CREATE (bit-or mask created)
                         StandardWatchEventKinds/ENTRY_DELETE (bit-or mask deleted)
                         StandardWatchEventKinds/ENTRY_MODIFY (bit-or mask modified)
                         StandardWatchEventKinds/OVERFLOW mask
                         (throw (UnsupportedOperationException. (.name ^WatchEvent$Kind kind)))))
                     0 kinds)]
    (when (zero? mask) (throw (IllegalArgumentException. "No events to register")))
    mask))

(defn- has-any? [^long mask ^long bits] (not (zero? (bit-and mask bits))))

(defn- kind-of [^long mask]
  (cond (has-any? mask modified) StandardWatchEventKinds/ENTRY_MODIFY
        (has-any? mask created) StandardWatchEventKinds/ENTRY_CREATE
        (has-any? mask deleted) StandardWatchEventKinds/ENTRY_DELETE))

(defclass ^:final Event [event-kind subject ^:volatile-mutable ^long repeats]
  WatchEvent
  (kind [_] event-kind)
  (context [_] subject)
  (count [_] repeats)
  (^:private ^void repeat [_] (set! repeats (inc repeats))))

;; The service's lock guards it and all its keys.
(defclasses
  (defclass ^:final Key [^Service service directory ^long watch ^:volatile-mutable ^boolean valid?
                         ^:unsynchronized-mutable ^boolean signalled? ^:unsynchronized-mutable ^ArrayList events
                         ^HashMap latest-by-name]
    WatchKey
    (new [_ ^Service service directory ^long watch]
      (set! valid? true)
      (set! events (ArrayList.))
      (set! latest-by-name (HashMap.)))
    (isValid [_] valid?)
    (watchable [_] directory)
    (pollEvents [_]
      (locking (.-lock service)
        (let [taken events]
          (set! events (ArrayList.))
          (.clear latest-by-name)
          taken)))
    (reset [this]
      (locking (.-lock service)
        (when (and valid? signalled?)
          (if (.isEmpty events) (set! signalled? false) (.add (.-ready service) this)))
        valid?))
    (cancel [this]
      (locking (.-lock service)
        (when valid?
          (.invalidate this)
          (OpenFiles/removeWatch (.-file service) watch))))

    (^:private ^void invalidate [_]
      (set! valid? false)
      (.remove (.-keys-by-watch service) watch))
    (^:private ^void signal [this]
      (when-not signalled?
        (set! signalled? true)
        (.add (.-ready service) this)))
    (^:private ^void note [this kind context]
      (let [^Event previous (when-not (.isEmpty events) (.getLast events))
            ^Event same-name (.get latest-by-name context)
            overflow StandardWatchEventKinds/OVERFLOW]
        (cond (and previous (identical? (.kind previous) overflow)) (.repeat previous)
              (and same-name (identical? kind (.kind same-name))
                   (or (identical? same-name previous) (identical? kind StandardWatchEventKinds/ENTRY_MODIFY)))
              (.repeat same-name)

              :else (let [event (if (< (.size events) most-events-in-key)
                                  (Event. kind context 1)
                                  (Event. overflow nil 1))]
                      (.add events event)
                      (.put latest-by-name context event)
                      (.signal this))))))

  ;; A thread reads the events for as long as there are keys. Removing a watch makes an event, which wakes it to
  ;; see that the last has gone. `ready` holds the signalled keys, and the service itself once that is closed.
  (defclass ^:final Service [raw->path file lock ^HashMap keys-by-watch ^LinkedBlockingQueue ready
                             ^:volatile-mutable ^boolean closed? ^:unsynchronized-mutable ^boolean reading?]
    WatchService
    (new [_ raw->path]
      (set! file (OpenFiles/watcher))
      (set! lock (Object.))
      (set! keys-by-watch (HashMap.))
      (set! ready (LinkedBlockingQueue.)))
    (take [this] (.checkOpen this) (.deliver this (.take ready)))
    (poll [this] (.checkOpen this) (.deliver this (.poll ready)))
    (poll [this timeout unit] (.checkOpen this) (.deliver this (.poll ready (long timeout) ^TimeUnit unit)))
    (close [this]
      (locking lock
        (when-not closed?
          (set! closed? true)
          (doseq [^Key key (.toArray (.values keys-by-watch))] (.cancel key))
          (OpenFiles/close file)
          (.clear ready)
          (.add ready this))))

    (^:private ^void checkOpen [_] (when closed? (throw (ClosedWatchServiceException.))))
    (^:private deliver [this item]
      (when (identical? item this) (.add ready this))
      (.checkOpen this)
      item)

    (^:private ^void dispatch [_ ^long watch ^long mask ^String name]
      (let [^Key key (.get keys-by-watch watch)]
        (cond (has-any? mask overflowed) (doseq [^Key key (.values keys-by-watch)]
                                       (.note key StandardWatchEventKinds/OVERFLOW nil))
              (nil? key) nil
              (has-any? mask watch-removed) (doto key .invalidate .signal)
              (and (kind-of mask) (not (.isEmpty name))) (.note key (kind-of mask) (raw->path name)))))
    (^:private ^void dispatchAll [this ^bytes bytes ^long size]
      (let [fields (.order (ByteBuffer/wrap bytes) (ByteOrder/nativeOrder))
            text (raw/from-bytes bytes)]
        (loop [start 0]
          (when (< start size)
            (let [name-start (+ start header-bytes)
                  name-bytes (.getInt fields (int (+ start 12)))]
              (.dispatch this (.getInt fields (int start)) (.getInt fields (int (+ start 4)))
                         (if (zero? name-bytes) "" (subs text name-start (.indexOf text 0 (int name-start)))))
              (recur (+ name-start name-bytes)))))))
    (^:private ^void readEvents [this]
      (let [bytes (byte-array 8192)]
        (try
          (while (let [size (OpenFiles/read file bytes 0 (alength bytes) -1)]
                   (locking lock
                     (.dispatchAll this bytes size)
                     (set! reading? (not (.isEmpty keys-by-watch)))
                     reading?)))
          (catch IOException _ (.close this)))))

    (^:private watch [this directory ^String path ^long mask]
      (locking lock
        (.checkOpen this)
        (let [watch (OpenFiles/addWatch file path mask)]
          (when (neg? watch)
            (condp == (- watch)
              errors/ENOTDIR (throw (NotDirectoryException. (raw/text path)))
              errors/ENOSPC (throw (IOException. "User limit of inotify watches reached"))
              (errors/fail (- watch) path)))
          (.putIfAbsent keys-by-watch watch (Key. this directory watch))
          (when-not reading?
            (doto (Thread. ^Runnable #(.readEvents this) "FileSystemWatchService") (.setDaemon true) .start)
            (set! reading? true))
          (.get keys-by-watch watch))))))

(defn watch-service [raw->path] (Service. raw->path))

(defn register
  "`path` is the raw path of `directory`."
  [service directory path kinds ^objects modifiers]
  (when-not (instance? Service (Objects/requireNonNull service)) (throw (ProviderMismatchException.)))
  (when (pos? (alength modifiers)) (throw (UnsupportedOperationException. "Modifier not supported")))
  (.watch ^Service service directory path (mask-of kinds)))
