load("//rules/private:clj_library.bzl", "clj_bundled_library")

# The files under clojure/core/ are parts of clojure.core, except for these namespaces.
NAMESPACES_UNDER_CORE = [
    "clojure/core/protocols.clj",
    "clojure/core/reducers.clj",
]

CORE = ["clojure/core.clj"] + glob(
    ["clojure/core/*.clj"],
    exclude = NAMESPACES_UNDER_CORE,
)

clj_bundled_library(
    name = "core",
    srcs = CORE,
    visibility = ["//visibility:public"],
)

clj_bundled_library(
    name = "bundled",
    srcs = glob(
        ["clojure/**/*.clj"],
        exclude = CORE,
    ),
    visibility = ["//visibility:public"],
    deps = [":core"],
)

# For tests that interpret the library.
filegroup(
    name = "sources",
    srcs = glob(["clojure/**/*.clj"]),
    visibility = ["//tests:__subpackages__"],
)
