(ns java.lang.exceptions
  "The exceptions of java.lang that the runtime does not throw itself."
  (:require [kiln.class :refer [defclass defexception]]))

(defexception java.lang.BootstrapMethodError LinkageError [] [String] [Throwable] [String Throwable])
(defexception java.lang.ClassCircularityError LinkageError [] [String])
(defexception java.lang.ClassFormatError LinkageError [] [String])
(defexception java.lang.IllegalCallerException RuntimeException [] [String] [Throwable] [String Throwable])
(defexception java.lang.InstantiationError IncompatibleClassChangeError [] [String])
(defexception java.lang.InstantiationException java.lang.ReflectiveOperationException [] [String])
(defexception java.lang.InternalError VirtualMachineError [] [String] [Throwable] [String Throwable])
(defexception ^:final java.lang.MatchException RuntimeException [String Throwable])
(defexception java.lang.UnknownError VirtualMachineError [] [String])
(defexception java.lang.UnsatisfiedLinkError LinkageError [] [String])
(defexception java.lang.UnsupportedClassVersionError ClassFormatError [] [String])
(defexception java.lang.VerifyError LinkageError [] [String])
(defexception ^:final java.lang.WrongThreadException RuntimeException [] [String] [Throwable] [String Throwable])

(defclass java.lang.EnumConstantNotPresentException [^Class enum-type ^String constant] :extends RuntimeException
  (new [_ ^Class enum-type ^String constant] (super/new (str (.getName enum-type) "." constant)))
  (^Class enumType [_] enum-type)
  (^String constantName [_] constant))

(defclass java.lang.TypeNotPresentException [^String type-name] :extends RuntimeException
  (new [this ^String type-name ^Throwable cause]
    (super/new (str "Type " type-name " not present"))
    (.initCause this cause))
  (^String typeName [_] type-name))
