(ns java.lang.reflect.modifier
  "The modifiers that Java allows on each kind of declaration."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.lang.reflect Modifier)))

(extend-class Modifier
  (^:static ^int constructorModifiers [] (bit-or Modifier/PUBLIC Modifier/PROTECTED Modifier/PRIVATE))
  (^:static ^int interfaceModifiers []
    (bit-or (Modifier/constructorModifiers) Modifier/ABSTRACT Modifier/STATIC Modifier/STRICT))
  (^:static ^int classModifiers [] (bit-or (Modifier/interfaceModifiers) Modifier/FINAL))
  (^:static ^int methodModifiers [] (bit-or (Modifier/classModifiers) Modifier/SYNCHRONIZED Modifier/NATIVE))
  (^:static ^int fieldModifiers []
    (bit-or (Modifier/constructorModifiers) Modifier/STATIC Modifier/FINAL Modifier/TRANSIENT Modifier/VOLATILE))
  (^:static ^int parameterModifiers [] Modifier/FINAL))
