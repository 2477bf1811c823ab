load("@kiln//rules:defs.bzl", "clj_binary", "clj_library")

clj_library(
    name = "tracer",
    srcs = [
        "camera.clj",
        "geometry.clj",
        "material.clj",
        "random.clj",
        "render.clj",
        "vec3.clj",
    ],
)

clj_library(
    name = "png",
    srcs = ["png.clj"],
)

clj_binary(
    name = "raytracer",
    srcs = [
        "main.clj",
        "scene.clj",
    ],
    main = "raytracer.main",
    visibility = ["//tests:__subpackages__"],
    deps = [
        ":png",
        ":tracer",
    ],
)
