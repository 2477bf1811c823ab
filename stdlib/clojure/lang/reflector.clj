(ns clojure.lang.reflector
  "The members of Reflector with which libraries, such as interpreters, choose methods for themselves."
  (:require [kiln.class :refer [extend-class]])
  (:import (clojure.lang Reflector)
           (java.lang.reflect Field Method Modifier)
           (java.util ArrayList List)))

(defn- public? [^Class type] (Modifier/isPublic (.getModifiers type)))

(defn- public-match? [^Method one ^Method other]
  (and (= (.getName one) (.getName other))
       (public? (.getDeclaringClass one))
       (= (seq (.getParameterTypes one)) (seq (.getParameterTypes other)))))

(defn- public-declaration
  "The same method as a public class or interface declares it, at or above type."
  [^Class type ^Method method]
  (first (for [^Class ancestor (concat (.getInterfaces type) (take-while some? (iterate Class/.getSuperclass type)))
               ^Method candidate (.getMethods ancestor)
               :when (public-match? candidate method)]
           candidate)))

(defn- arguments-of-primitive
  "The names of the classes of the arguments that a parameter of this primitive type takes, but for its own."
  [type-name]
  (case type-name
    "long" #{"java.lang.Long" "int" "short" "byte"}
    "int" #{"java.lang.Integer" "long" "java.lang.Long" "short" "byte"}
    "short" #{"java.lang.Short"}
    "byte" #{"java.lang.Byte"}
    "double" #{"java.lang.Double" "float"}
    "float" #{"java.lang.Float" "double"}
    "char" #{"java.lang.Character"}
    "boolean" #{"java.lang.Boolean"}
    #{}))

(extend-class clojure.lang.Reflector
  (^:static ^List getMethods [^Class type ^int arity ^String name ^boolean statics]
    (let [fits? (fn [^Method method]
                  (and (= name (.getName method))
                       (== arity (.getParameterCount method))
                       (= statics (Modifier/isStatic (.getModifiers method)))))
          {bridges true, others false} (group-by Method/.isBridge (filter fits? (.getMethods type)))
          of-object (when (and (.isInterface type) (not statics)) (filter fits? (.getMethods Object)))]
      (ArrayList. ^List (into (or others bridges []) of-object))))
  (^:static ^Field getField [^Class type ^String name ^boolean statics]
    (first (filter (fn [^Field field]
                     (and (= name (.getName field)) (= statics (Modifier/isStatic (.getModifiers field)))))
                   (.getFields type))))

  (^:static ^boolean isMatch [^Method one ^Method other] (public-match? one other))
  (^:static ^Method getAsMethodOfPublicBase [^Class type ^Method method] (public-declaration type method))
  ;; There are no modules, so what is public is accessible on any target.
  (^:static ^Method getAsMethodOfAccessibleBase [^Class type ^Method method _target] (public-declaration type method))
  (^:static ^boolean paramArgTypeMatch [^Class parameter ^Class argument]
    (if (nil? argument)
      (not (.isPrimitive parameter))
      (or (.isAssignableFrom parameter argument)
          (contains? (arguments-of-primitive (.getName parameter)) (.getName argument)))))
  ;; It makes a Boolean one of the two that `if` knows, and Kiln has no others.
  (^:static prepRet [^Class _declared result] result)

  (^:static getStaticField [^String class-name ^String name] (Reflector/getStaticField (Class/forName class-name) name))
  (^:static invokeStaticMethod [^String class-name ^String name ^objects arguments]
    (Reflector/invokeStaticMethod (Class/forName class-name) name arguments))
  (^:static invokeInstanceMember [target ^String name] (Reflector/invokeNoArgInstanceMember target name))
  (^:static invokeInstanceMember [^String name target ^objects arguments]
    (Reflector/invokeInstanceMethod target name arguments))
  (^:static invokeInstanceMethodOfClass [target ^Class type ^String name ^objects arguments]
    (Reflector/invokeInstanceMethod (cast type target) name arguments))
  (^:static invokeNoArgInstanceMember [target ^String name ^boolean only-field]
    (if only-field (Reflector/getInstanceField target name) (Reflector/invokeNoArgInstanceMember target name))))
