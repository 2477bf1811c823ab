(ns java.lang.stack-trace-element
  "The members of StackTraceElement that are not in C++. No frame of a program is in a module."
  (:require [kiln.class :refer [extend-class]]))

(extend-class StackTraceElement
  (^boolean isNativeMethod [this] (== -2 (.getLineNumber this)))
  (^String getClassLoaderName [_] nil)
  (^String getModuleName [_] nil)
  (^String getModuleVersion [_] nil))
