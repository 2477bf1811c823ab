(ns kiln.repl.requests
  "Reading and answering a request of nREPL.

  A request is the client's message. Under ::reply it has a function that sends a response to it, and
  under ::bindings those of its session, as they were when it arrived.")

(defn reply
  "Sends one of the responses to a request."
  [request response]
  ((::reply request) response))

(defn done
  "Sends the last response."
  [request response & statuses]
  (reply request (assoc response :status (conj (vec statuses) :done))))

(defn flag?
  "Bencode has no false or nil, for which clients send an empty list, or 0."
  [value]
  (not (contains? #{nil [] 0 "false"} value)))

(defn text
  "The string that a request must have under one of these keys."
  [request & keys]
  (let [value (some request keys)]
    (if (string? value)
      value
      (throw (new IllegalArgumentException (str (:op request) " needs a string as its " (name (first keys))))))))

(defn home-of
  "The namespace that the request names, or else that of its session."
  [request]
  (or (some-> (:ns request) symbol find-ns) (get (::bindings request) #'*ns*)))
