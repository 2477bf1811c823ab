(ns faulty.punctuation)

(defn ^:export total* [] 1)
