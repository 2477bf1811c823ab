(ns raytracer.main
  "Draws the scene into a PNG file."
  (:require [clojure.java.io :as io]
            [clojure.string :as str]
            [raytracer.png :as png]
            [raytracer.render :as render]
            [raytracer.scene :as scene]))

(def ^:private default-width 640)

(def ^:private default-samples 16)

(def ^:private usage
  (str "Usage: raytracer FILE.png [WIDTH [SAMPLES]]\n"
       "  WIDTH    of the picture in pixels, from 16 to 8192 (default " default-width ")\n"
       "  SAMPLES  for each pixel, from 1 to 10000 (default " default-samples ")"))

(defn- report [& parts]
  (binding [*out* *err*]
    (print (apply str parts))
    (flush)))

(defn- number-argument [text default low high]
  (let [n (if text (parse-long text) default)]
    (when (and n (<= low n high))
      n)))

(defn- parse-arguments
  "Returns the settings, or nil if the arguments are wrong."
  [[path width samples & extra]]
  (let [width (number-argument width default-width 16 8192)
        samples (number-argument samples default-samples 1 10000)]
    (when (and path (not (str/starts-with? path "-")) width samples (not extra))
      {:path path :width width :height (quot (* width 9) 16) :samples samples})))

(defn- resolve-path
  "`bazel run` starts a program in its runfiles, and names the user's folder in a variable."
  [path]
  (let [folder (System/getenv "BUILD_WORKING_DIRECTORY")]
    (if (and folder (not (str/starts-with? path "/")))
      (str folder "/" path)
      path)))

(defn- render-rows [{:keys [width height samples] :as settings}]
  (let [scene (scene/scene)
        percent (fn [rows] (quot (* 100 rows) height))]
    (mapv (fn [row]
            (let [pixels (render/render-row scene settings row)]
              (when (< (percent row) (percent (inc row)))
                (report "\rRendering " width "x" height " at " samples " samples a pixel: "
                        (percent (inc row)) "%"))
              pixels))
          (range height))))

(defn- draw [settings]
  (let [path (resolve-path (:path settings))
        start (System/nanoTime)]
    ;; Opened first, so that a bad path fails before the long part.
    (with-open [out (io/output-stream path)]
      (.write out (png/encode (:width settings) (render-rows settings))))
    (report (format "\nWrote %s in %.1f s\n" path (/ (- (System/nanoTime) start) 1e9)))))

(defn -main [& args]
  (if-let [settings (parse-arguments args)]
    (try
      (draw settings)
      (catch java.io.IOException e
        (report "Cannot write the picture: " (ex-message e) "\n")
        (System/exit 1)))
    (do (report usage "\n")
        (System/exit 2))))
