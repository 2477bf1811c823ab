(ns java.net.internal.hosts
  "From text to the octets of addresses, and back: literals, and the lookup of names."
  (:require [java.net.internal.system :as system]
            [kiln.class :refer [defclass]])
  (:import (java.net UnknownHostException)
           (java.util Arrays HashMap)
           (kiln.lang Interfaces Resolver)))

;;; Literals

(defn- parse-number
  "Nil unless the text is all ASCII digits, and at most 32 bits."
  [^String text ^long radix]
  (loop [i 0, value 0]
    (cond (> value 0xFFFFFFFF) nil
          (== i (.length text)) (when (pos? i) value)
          :else (let [c (.charAt text i), digit (Character/digit c (int radix))]
                  (when (and (< (int c) 128) (>= digit 0))
                    (recur (inc i) (+ (* value radix) digit)))))))

(defn parse-decimal [text] (parse-number text 10))

(defn- parse-c-number [^String text]
  (cond (or (.startsWith text "0x") (.startsWith text "0X")) (parse-number (subs text 2) 16)
        (.startsWith text "0") (parse-number text 8)
        :else (parse-decimal text)))

(defn- parse-dotted
  "Up to four numbers, of which the last fills all the octets that are left."
  [^String text parse]
  (let [octets (byte-array 4)]
    (loop [from 0, index 0]
      (let [dot (.indexOf text "." (int from))]
        (when-let [number (parse (subs text from (if (neg? dot) (.length text) dot)))]
          (let [number (long number)]
            (cond (neg? dot) (when (< number (bit-shift-left 1 (* 8 (- 4 index))))
                               (dotimes [i (- 4 index)]
                                 (aset octets (- 3 i) (unchecked-byte (bit-shift-right number (* 8 i)))))
                               octets)
                  (and (< number 256) (< index 3)) (do (aset octets index (unchecked-byte number))
                                                       (recur (inc dot) (inc index))))))))))

(defn parse-ipv4 ^bytes [^String text]
  (or (Interfaces/parseAddress text 4) (when (<= (.length text) 15) (parse-dotted text parse-decimal))))

(defn parse-posix-ipv4 "As inet_aton, which also reads octal and hexadecimal." ^bytes [text]
  (parse-dotted text parse-c-number))

;;; Names

(defn prefers-ipv6? [] (= "true" (System/getProperty "java.net.preferIPv6Addresses")))
(defn- hosts-file ^String [] (System/getProperty "jdk.net.hosts.file"))
(defn- servers ^String [] (System/getProperty "kiln.dns.servers"))

(defn- in-preferred-order [addresses]
  (let [of-size (fn [size] (filterv #(== (long size) (alength ^bytes %)) addresses))
        ipv4 (of-size 4)
        ipv6 (when (== system/inet6 (system/internet-family)) (of-size 16))]
    (if (prefers-ipv6?) (into (vec ipv6) ipv4) (into ipv4 ipv6))))

(defn- ask
  "A vector of addresses, or the message of the failure."
  [^String host]
  (let [answer (Resolver/addresses host (hosts-file) (servers))
        addresses (when-not (string? answer) (in-preferred-order (vec answer)))]
    (cond (seq addresses) addresses
          (hosts-file) (str "Unable to resolve host " host " in hosts file " (hosts-file))
          :else (str host ": " (if (string? answer) answer "No address associated with hostname")))))

(defclass ^:final Answer [^:public result ^:public ^long expiry]
  (def ^HashMap RECENT (HashMap.)))

;; The times are the JVM's defaults.
(def ^:private ^:const found-milliseconds 30000)
(def ^:private ^:const missing-milliseconds 10000)
(def ^:private ^:const most-remembered 4096)

(defn addresses-of
  "A vector of the octets of each address. Throws UnknownHostException."
  [^String host]
  (let [recent Answer/RECENT
        ^Answer known (locking recent (.get recent host))
        result (if (and known (< (System/nanoTime) (.-expiry known)))
                 (.-result known)
                 (let [result (ask host)
                       expiry (system/deadline (if (string? result) missing-milliseconds found-milliseconds))]
                   (locking recent
                     (when (>= (.size recent) most-remembered) (.clear recent))
                     (.put recent host (Answer. result expiry)))
                   result))]
    (if (string? result) (throw (UnknownHostException. ^String result)) result)))

(defn name-of
  "The name of an address, or nil. Whoever owns an address can give it any name, so that must lead back to it."
  [^bytes octets]
  (when-let [host (Resolver/name octets (hosts-file) (servers))]
    (try (when (some #(Arrays/equals octets ^bytes %) (addresses-of host)) host)
         (catch UnknownHostException _))))

;;; Interfaces

(defn interfaces
  "A map of :name, :index, :flags, :hardware and :addresses for each interface that has an address. An address is
  [octets prefix-length broadcast]. Both are in the JVM's order."
  []
  (let [rows (system/opened (Interfaces/addresses))
        hardware? (fn [[_ _ _ ^bytes octets]] (or (nil? octets) (== 6 (alength octets))))
        bit-count (fn [mask] (reduce #(+ (long %1) (Long/bitCount (bit-and (long %2) 255))) 0 mask))
        by-name (group-by first rows)]
    (for [label (reverse (distinct (map first (remove hardware? rows))))
          :let [[[_ index flags] :as own] (by-name label)]]
      {:name label
       :index index
       :flags flags
       :hardware (some #(when (hardware? %) (nth % 3)) own)
       :addresses (vec (for [[_ _ _ octets mask broadcast] (reverse (remove hardware? own))]
                         [octets (bit-count mask) broadcast]))})))
