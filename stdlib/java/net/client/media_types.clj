(ns java.net.client.media-types
  "Guesses a media type from a file's name or from its first bytes."
  (:require [java.net.client.text :as text])
  (:import (java.io InputStream)
           (java.nio.charset StandardCharsets)))

;; Each type follows its extensions. As one string, the table costs a program only its bytes.
(def ^:private ^:const extensions
  " bz2 application/bz2 gz application/gzip jar application/java-archive json application/json doc application/msword
    bin exe application/octet-stream pdf application/pdf ai eps ps application/postscript rtf application/rtf
    xls application/vnd.ms-excel ppt application/vnd.ms-powerpoint
    odp application/vnd.oasis.opendocument.presentation ods application/vnd.oasis.opendocument.spreadsheet
    odt application/vnd.oasis.opendocument.text
    pptx application/vnd.openxmlformats-officedocument.presentationml.presentation
    xlsx application/vnd.openxmlformats-officedocument.spreadsheetml.sheet
    docx application/vnd.openxmlformats-officedocument.wordprocessingml.document rar application/vnd.rar
    wasm application/wasm 7z application/x-7z-compressed dvi application/x-dvi gtar application/x-gtar
    sh application/x-shar tar application/x-tar tex application/x-tex avi application/x-troff-msvideo
    xml application/xml zip application/zip aac audio/aac au audio/basic flac audio/flac m4a audio/mp4
    mp2 mp3 audio/mpeg oga ogg opus audio/ogg aif aiff audio/x-aiff wav audio/x-wav bmp image/bmp gif image/gif
    jpe jpeg jpg image/jpeg png image/png svg svgz image/svg+xml tif tiff image/tiff webp image/webp css text/css
    csv text/csv htm html text/html js text/javascript markdown md text/markdown
    c cc h java php pl text txt adoc text/plain mp4 video/mp4 mpeg mpg video/mpeg ogv video/ogg
    mov qt video/quicktime webm video/webm")

(defn of-name ^String [^String file]
  (let [file (first (text/pieces file "#"))
        dot (.lastIndexOf ^String file ".")
        extension (text/lower (subs file (inc dot)))
        place (if (or (neg? dot) (.contains extension "/") (.contains extension " ") (.isEmpty extension))
                -1
                (.indexOf extensions (str " " extension " ")))]
    (when-not (neg? place)
      (some #(when (.contains ^String % "/") %) (text/words (subs extensions place) " \n")))))

(def ^:private signatures
  [["\u00ca\u00fe\u00ba\u00be" "application/java-vm"] ["\u00ac\u00ed" "application/x-java-serialized-object"]
   ["<!" "text/html"] ["<html" "text/html"] ["<head" "text/html"] ["<body" "text/html"]
   ["<HTML" "text/html"] ["<HEAD" "text/html"] ["<BODY" "text/html"]
   ["<?xml " "application/xml"] ["\u00ef\u00bb\u00bf<?x" "application/xml"]
   ["\u00fe\u00ff\u0000<\u0000?\u0000x" "application/xml"] ["\u00ff\u00fe<\u0000?\u0000x\u0000" "application/xml"]
   ["GIF8" "image/gif"] ["#def" "image/x-bitmap"] ["\u0089PNG\r\n\u001a\n" "image/png"]
   ["\u00ff\u00d8\u00ff" "image/jpeg"] ["II*\u0000" "image/tiff"] ["MM\u0000*" "image/tiff"]
   [".snd" "audio/basic"] ["dns." "audio/basic"] ["RIFF" "audio/x-wav"]])

(defn of-content
  "Leaves the stream where it was, and so gives nil for one that cannot go back."
  ^String [^InputStream in]
  (when (.markSupported in)
    (.mark in 16)
    (let [start (String. (.readNBytes in 16) StandardCharsets/ISO_8859_1)]
      (.reset in)
      (some (fn [[signature media-type]] (when (.startsWith start signature) media-type)) signatures))))
