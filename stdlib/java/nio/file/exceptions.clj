(ns java.nio.file.exceptions
  "The exceptions of java.nio.file."
  (:require [kiln.class :refer [defclass defexception]])
  (:import (java.io IOException)
           (java.util ConcurrentModificationException Objects)))

(defclass java.nio.file.FileSystemException [^String file ^String other ^String reason] :extends IOException
  (new [_ ^String file])
  (new [_ ^String file ^String other ^String reason])
  (^String getFile [_] file)
  (^String getOtherFile [_] other)
  (^String getReason [_] reason)
  (^String getMessage [_]
    (if (or file other)
      (str file (when other (str " -> " other)) (when reason (str ": " reason)))
      reason)))

(defmacro ^:private deffailure
  "A FileSystemException with a constructor for each of `parameter-lists`."
  [name & parameter-lists]
  `(defclass ~name [] :extends FileSystemException
     ~@(for [parameters parameter-lists]
         `(~'new [~'_ ~@(map #(with-meta % {:tag 'String}) parameters)] (~'super/new ~@parameters)))))

(deffailure java.nio.file.AccessDeniedException [path] [path other-path why])
(deffailure java.nio.file.AtomicMoveNotSupportedException [path other-path why])
(deffailure java.nio.file.DirectoryNotEmptyException [path])
(deffailure java.nio.file.FileAlreadyExistsException [path] [path other-path why])
(deffailure java.nio.file.FileSystemLoopException [path])
(deffailure java.nio.file.NoSuchFileException [path] [path other-path why])
(deffailure java.nio.file.NotDirectoryException [path])
(deffailure java.nio.file.NotLinkException [path] [path other-path why])

(defclass java.nio.file.InvalidPathException [^String input ^String reason ^int index]
  :extends IllegalArgumentException
  (new [this ^String input ^String reason] (this/new input reason -1))
  (new [_ ^String input ^String reason ^int index]
    (Objects/requireNonNull input)
    (Objects/requireNonNull reason)
    (when (< index -1) (throw (IllegalArgumentException.))))
  (^String getInput [_] input)
  (^String getReason [_] reason)
  (^int getIndex [_] index)
  (^String getMessage [_] (str reason (when (>= index 0) (str " at index " index)) ": " input)))

(defclass ^:final java.nio.file.DirectoryIteratorException [] :extends ConcurrentModificationException
  (new [this ^IOException cause] (super/new (.toString cause)) (.initCause this cause)))

(defexception java.nio.file.ClosedDirectoryStreamException IllegalStateException [])
(defexception java.nio.file.ClosedFileSystemException IllegalStateException [])
(defexception java.nio.file.ClosedWatchServiceException IllegalStateException [])
(defexception java.nio.file.FileSystemAlreadyExistsException RuntimeException [] [String])
(defexception java.nio.file.FileSystemNotFoundException RuntimeException [] [String])
(defexception java.nio.file.ProviderMismatchException IllegalArgumentException [] [String])
(defexception java.nio.file.ProviderNotFoundException RuntimeException [] [String])
(defexception java.nio.file.ReadOnlyFileSystemException UnsupportedOperationException [])
