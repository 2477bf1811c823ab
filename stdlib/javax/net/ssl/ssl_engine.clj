(ns javax.net.ssl.ssl-engine
  (:require [javax.net.ssl.internal.configurable :refer [declare-configurable]])
  (:import (java.nio ByteBuffer)
           (javax.net.ssl SSLEngineResult SSLEngineResult$HandshakeStatus SSLSession)))

(defn- alone ^ByteBuffer/1 [buffer] (into-array ByteBuffer [buffer]))

(declare-configurable ^:abstract javax.net.ssl.SSLEngine [^String host ^int port]
  (new [_] (this/new nil -1))
  (new [_ ^String host ^int port])
  (^String getPeerHost [_] host)
  (^int getPeerPort [_] port)
  (^SSLEngineResult wrap [this ^ByteBuffer source ^ByteBuffer target] (.wrap this (alone source) 0 1 target))
  (^SSLEngineResult wrap [this ^ByteBuffer/1 sources ^ByteBuffer target]
    (.wrap this sources 0 (alength sources) target))
  (^:abstract ^SSLEngineResult wrap [_ ^ByteBuffer/1 sources ^int offset ^int length ^ByteBuffer target])
  (^SSLEngineResult unwrap [this ^ByteBuffer source ^ByteBuffer target] (.unwrap this source (alone target) 0 1))
  (^SSLEngineResult unwrap [this ^ByteBuffer source ^ByteBuffer/1 targets]
    (.unwrap this source targets 0 (alength targets)))
  (^:abstract ^SSLEngineResult unwrap [_ ^ByteBuffer source ^ByteBuffer/1 targets ^int offset ^int length])
  (^:abstract ^void beginHandshake [_])
  (^:abstract ^SSLEngineResult$HandshakeStatus getHandshakeStatus [_])
  (^:abstract ^Runnable getDelegatedTask [_])
  (^:abstract ^SSLSession getSession [_])
  (^:abstract ^SSLSession getHandshakeSession [_])
  (^:abstract ^String getApplicationProtocol [_])
  (^:abstract ^String getHandshakeApplicationProtocol [_])
  (^:abstract ^void closeInbound [_])
  (^:abstract ^void closeOutbound [_])
  (^:abstract ^boolean isInboundDone [_])
  (^:abstract ^boolean isOutboundDone [_]))
