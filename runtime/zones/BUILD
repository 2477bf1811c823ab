load("//runtime:library.bzl", "runtime_library")

# The world's time zones, their names, and which one the machine is in. It knows no Values.
runtime_library(
    name = "zones",
    deps = [
        "//third_party:cctz",
        "//third_party:tzdata",
    ],
)
