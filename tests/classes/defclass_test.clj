(ns classes.defclass-test
  (:require [classes.shapes :as shapes]
            [clojure.test :refer [deftest is run-tests]]
            [kiln.class :refer [defclass defclasses defenum defexception]])
  (:import (classes.shapes Greeter Shape Square)
           (org.example Failure Range)))

(defclass Tile [color]
  :extends Square
  (new [_ color] (super/new 1))
  (^String describe [this ^String s] (str color " " (super/.describe this s)))
  (label-of [_] "tile")
  (hashCode [this] (if (= (super/.hashCode this) (System/identityHashCode this)) 7 8))
  (toString [this] (str "[" (super/.toString this) "]")))

(defclass Counted [^:unsynchronized-mutable ^long removals]
  :extends java.util.ArrayList
  (new [_ ^java.util.Collection items] (super/new items))
  (remove [this ^int index] (set! removals (inc removals)) (super/.remove this index)))

(def moves :not-the-field)

(defclass ^:interface Rude [] Greeter
  (greet [_] "what?"))

(defclass Odd [given]
  :extends Square
  Greeter Rude
  (new [_ side label] (super/new 1) (set! given [side label moves]))
  (^String secret [_] "mine")
  (^String greet [_ ^long times] (str times " greetings"))
  (label_of [_] "munged"))

(deftest fields-and-constructors
  (let [square (Square. 2)]
    (.move square 3)
    (is (= "square 4.0 3" (str square)))
    (is (= [2.0 "square"] [(.-side square) (.-label (identity square))]))
    (is (= [4 true false] [(.width (Range. 1 5)) (.isClosed (Range. 1 5)) (.isClosed (Range. 5 1))]))
    (is (= ["square 9.0 0"] (map (comp str Square/new) [3.0])))))

(deftest reflection-shows-members-written-in-clojure
  (let [texts #(sort (map str %))
        classes #(into-array Class %&)]
    (is (= ["public boolean org.example.Range.isClosed()"
            "public int org.example.Range.width()"
            "public static int org.example.Range.clamp(int)"
            "public static java.lang.String org.example.Range.clamp(java.lang.String)"]
           (texts (.getDeclaredMethods Range))))
    (is (= ["public org.example.Range(int,int)"] (texts (.getConstructors Range))))
    (is (= ["DIMENSIONS" "ORIGIN" "label" "side"] (sort (map #(.getName %) (.getFields Square)))))
    (is (= [2 3.0] [(.get (.getField Square "DIMENSIONS") nil) (.get (.getField Square "side") (Square. 3))]))
    (is (= 4 (.width (.newInstance (.getConstructor Range (classes Integer/TYPE Integer/TYPE))
                                   (object-array [(int 1) (int 5)])))))
    (is (= "red string s" (.invoke (.getMethod Shape "describe" (classes String)) (Tile. "red") (object-array ["s"]))))
    (is (= "A" (.invoke (.getMethod String "shout" (classes)) "a" nil)))
    (is (thrown? NoSuchMethodException (.getMethod Shape "secret" (classes))))
    (is (= ["public abstract" "public" "public final"]
           (map #(java.lang.reflect.Modifier/toString (.getModifiers ^Class %)) [Shape Square Range])))))

(deftest results-have-their-declared-types
  (is (= [Integer Double nil] (map class [(.width (Range. 0 1)) (.area (Square. 1)) (.move (Square. 1) 1)])))
  (is (= Integer (class (.width (identity (Range. 0 1)))))))

(deftest arguments-are-checked
  (is (thrown? ArithmeticException (Range. 0 (long 1e10))))
  (is (thrown? ClassCastException (.compareTo (Square. 1) "square")))
  (is (thrown? ClassCastException (.width ^Range (identity (Square. 1)))))
  (is (thrown? NullPointerException (.area ^Shape (identity nil)))))

(deftest statics
  (is (= [2 9 "a" 3] [Shape/DIMENSIONS (Range/clamp 12) (Range/clamp "abc") (Range/clamp (identity 3))]))
  (is (identical? Shape/ORIGIN Square/ORIGIN))
  (is (= [:origin] @shapes/initialized)))

(deftest inheritance
  (let [tile (Tile. "red")]
    (is (= ["[square 1.0 0]" 7 42] [(str tile) (.hashCode tile) (.reveal tile)]))
    (is (= ["square" "tile"] (map shapes/label-of [(Square. 1) tile])))
    (is (= [tile] (take 1 (sort [(Square. 2) tile]))))
    (is (= [true true false] [(instance? Shape tile) (instance? Greeter tile) (instance? Tile (Square. 1))]))
    (is (= [Square Shape Object] (take 3 (rest (iterate #(some-> ^Class % .getSuperclass) Tile)))))))

(deftest parameters-hide-inherited-fields-and-private-members-hide-nothing
  (let [odd (Odd. 5 "five")]
    (is (= [5 "five" :not-the-field] (.-given odd)))
    (is (= ["mine" 42] [(.secret odd) (.reveal odd)]))
    (is (thrown? IllegalArgumentException (.secret (identity (Square. 1)))))
    (is (thrown? IllegalArgumentException (.-moves (identity odd))))
    (is (= "munged" (shapes/label-of odd)))))

(deftest the-most-specific-default-wins
  (is (= ["what?" "what?" "2 greetings"] [(.greet ^Greeter (Odd. 1 "")) (.greet (reify Greeter Rude)) (.greet (Odd. 1 "") 2)])))

(deftest one-overload-can-be-overridden
  (let [tile (Tile. "red")]
    (is (= ["int 1" "red string a"]
           [(.describe tile 1) (.describe tile "a")]
           [(.describe ^Shape tile 1) (.describe ^Shape tile "a")]
           [(.describe (identity tile) 1) (.describe (identity tile) "a")]))))

(deftest interfaces
  (is (= ["hello, Ada" "hello, square"] [(.greet (Greeter/of "Ada")) (.greet (identity (Square. 1)))]))
  (is (thrown? AbstractMethodError (.greet (reify Greeter)))))

(deftest proxies
  (let [area 5
        shape (proxy [Shape] [] (area [] area) (toString [] (str "<" (proxy-super toString) ">")))]
    (is (= "<shape 5.0 0>" (str shape)))
    (is (thrown? UnsupportedOperationException (.area ^Shape (proxy [Shape] ["bare"]))))))

(deftest subclasses-of-built-in-classes
  (is (= [7 "broken #7" "org.example.Failure: broken #7"]
         (try (throw (Failure. "broken" 7))
              (catch Failure e [(.getCode e) (ex-message e) (str e)]))))
  (let [items (Counted. [:a :b :c])]
    (is (= [:a true] [(.remove ^java.util.List items 0) (.remove items :b)]))
    (is (= [[:c] 1] [(vec items) (.-removals items)]))))

(defclass Sink [^StringBuilder text]
  :extends java.io.Writer
  (^void write [_ ^chars units ^int start ^int length] (.append text units start length))
  (flush [_])
  (close [_]))

(deftest an-inherited-overload-calls-the-one-that-the-class-defines
  (let [text (StringBuilder.), sink (Sink. text)]
    (.write sink "abc" 1 2)
    (.write (identity sink) "xyz" 0 1)
    (.write sink 33)
    (binding [*out* sink] (println "hi" 1))
    (is (= "bcx!hi 1\n" (str text)))))

(deftest supplied-members
  (is (= ["A" "B" 8 "12"] [(.shout "a") (.shout (identity "b")) (String/twice 4) (String. 12)])))

(defclasses
  (defclass Owner [^String label]
    (^Pet adopt [this] (Dog. this))
    (toString [_] label))
  (defclass ^:abstract Pet [^:public ^Owner owner]
    Comparable
    (compareTo [_ _] 0)
    (^Owner getOwner [_] owner))
  (defclass Dog [] :extends Pet
    (new [_ ^Owner keeper] (super/new keeper))
    (^Pet sibling [_] (.adopt owner))))

(deftest classes-that-need-each-other
  (let [dog (.adopt (Owner. "Ada"))]
    (is (= "Ada" (str (.getOwner (.sibling (identity dog))))))
    (is (instance? Comparable dog))))

(defenum Size [SMALL LARGE]
  (^boolean isLarge [this] (= this Size/LARGE)))

(deftest enums
  (is (= ["SMALL" "LARGE"] (map str (Size/values)) (map #(.name %) (Size/values)) (map #(.name ^Enum %) (Size/values))))
  (is (= [1 1 true] [(.ordinal Size/LARGE) (.ordinal ^Enum (identity Size/LARGE)) (.isLarge (Size/valueOf "LARGE"))]))
  (is (= [Size/SMALL Size/LARGE] (sort [Size/LARGE Size/SMALL])))
  (is (= [Enum Size] [(.getSuperclass Size) (.getDeclaringClass Size/SMALL)]))
  (is (thrown-with-msg? IllegalArgumentException #"No enum constant .*Size.HUGE" (Size/valueOf "HUGE")))
  (is (thrown? ClassCastException (compare Size/SMALL java.math.RoundingMode/UP))))

(defexception Refusal java.io.IOException [] [String] [Throwable] [String Throwable])

(deftest exceptions
  (let [cause (Error. "why")]
    (is (= [[nil nil] ["no" nil] ["java.lang.Error: why" cause] ["no" cause]]
           (map (juxt ex-message ex-cause) [(Refusal.) (Refusal. "no") (Refusal. cause) (Refusal. "no" cause)])))
    (is (thrown? java.io.IOException (throw (Refusal.))))))

(defclass Scale []
  (^:final ^String weigh [_ ^String text] "text")
  (^String weigh [_ ^long n] "number"))

(defclass FineScale [] :extends Scale
  (^String weigh [_ ^long n] "fine")
  (^String weigh [_ ^java.io.File file] "file"))

(deftest a-final-method-leaves-its-overloads-open
  (is (= ["text" "fine" "file"] (map #(.weigh (identity (FineScale.)) %) ["a" 1 (java.io.File. "a")])))
  (is (= "fine" (.weigh ^Scale (FineScale.) 1))))

(defmacro at-build-time []
  [(str (Tile. "blue")) (.greet (Square. 1)) (.shout "quiet") (str (java.util.Optional/of 1))
   (str (proxy [java.util.AbstractSet] [] (size [] 1) (iterator [] (.iterator [1]))))])

(deftest macros-can-use-classes
  (is (= ["[square 1.0 0]" "hello, square" "QUIET" "Optional[1]" "[1]"] (at-build-time))))

(deftest reflection-and-eval-see-classes
  (is (= 3 (clojure.lang.Reflector/invokeInstanceMethod
            (clojure.lang.Reflector/invokeConstructor (Class/forName "org.example.Range") (object-array [1 4]))
            "width" (object-array 0))))
  (is (= [9.0 "A" 1] (eval '[(.area (classes.shapes.Square. 3)) (.shout "a") (.get (java.util.Optional/of 1))]))))

(defn -main
  "A clj_test links no var, so a binary runs the same tests with direct calls."
  []
  (let [{:keys [pass fail error]} (binding [clojure.test/*test-out* *err*] (run-tests 'classes.defclass-test))]
    (println (if (and (pos? pass) (zero? (+ fail error))) "passed" "failed"))))
