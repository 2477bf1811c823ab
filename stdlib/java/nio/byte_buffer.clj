(ns java.nio.byte-buffer
  "The views of a ByteBuffer as other numbers."
  (:require [java.nio.number-buffers :as views]
            [kiln.class :refer [extend-class]])
  (:import (java.nio ByteBuffer DoubleBuffer FloatBuffer IntBuffer LongBuffer ShortBuffer)))

(extend-class ByteBuffer
  (^ShortBuffer asShortBuffer [this] (views/short-view this))
  (^IntBuffer asIntBuffer [this] (views/int-view this))
  (^LongBuffer asLongBuffer [this] (views/long-view this))
  (^FloatBuffer asFloatBuffer [this] (views/float-view this))
  (^DoubleBuffer asDoubleBuffer [this] (views/double-view this)))
