(ns java.lang.strict-math
  "StrictMath shares with Math its members that are not in C++."
  (:require [java.lang.math]))
