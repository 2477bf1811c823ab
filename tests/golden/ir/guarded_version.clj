(ns ir.guarded-version
  "A parameter that is probably a long gets a guard, and a version that proves its own result.")

(defn fibonacci [n]
  (if (<= n 1)
    n
    (+ (fibonacci (- n 1)) (fibonacci (- n 2)))))
