(ns java.util.forwarding
  "For classes that pass most calls on to another object.")

(defmacro with-forwarded
  "Adds to a class form a method for each of `signatures`, written (name params*), which calls that of `target`. The
  call is the last argument of `wrapper`, a form such as (locking this). More of the three may follow."
  [class-form & groups]
  (concat class-form
          (for [[target wrapper signatures] (partition 3 groups), [method & params] signatures]
            `(~method [~'this ~@params] (~@wrapper (. ~target ~(with-meta method nil) ~@params))))))
