load("//rules:defs.bzl", "clj_library")

# Users name it //stdlib:sqlite. It is an ordinary library, so only its users compile SQLite.
clj_library(
    name = "sqlite",
    srcs = glob(["org/sqlite/*.clj"]),
    visibility = ["//stdlib:__pkg__"],
    deps = ["//third_party:sqlite"],
)
