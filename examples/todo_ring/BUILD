# A release does not carry these jars. In your own project, name the libraries in deps.edn.

load("@kiln//rules:defs.bzl", "clj_binary", "clj_import", "clj_test")

clj_import(
    name = "cheshire",
    jars = [
        "@kiln//third_party/jars:cheshire",
        "@kiln//third_party/jars:jackson_core",
        "@kiln//third_party/jars:jackson_dataformat_smile",
        "@kiln//third_party/jars:jackson_dataformat_cbor",
        "@kiln//third_party/jars:tigris",
    ],
    namespaces = [
        "cheshire.core",
        "cheshire.generate",
    ],
    visibility = ["//tests:__subpackages__"],
)

clj_import(
    name = "compojure",
    jars = [
        "@kiln//third_party/jars:compojure",
        "@kiln//third_party/jars:clout",
        "@kiln//third_party/jars:instaparse",
        "@kiln//third_party/jars:medley",
        "@kiln//third_party/jars:tools_macro",
        "@kiln//third_party/jars:ring_core",
        "@kiln//third_party/jars:ring_codec",
        "@kiln//third_party/jars:commons_codec",
        "@kiln//third_party/jars:commons_io",
    ],
    namespaces = [
        "compojure.core",
        "ring.middleware.cookies",
        "ring.middleware.params",
        "ring.util.codec",
        "ring.util.response",
    ],
    visibility = ["//tests:__subpackages__"],
)

clj_binary(
    name = "server",
    srcs = ["app.clj"],
    main = "todo-ring.app",
    deps = [
        ":cheshire",
        ":compojure",
        "//examples/todo:service",
    ],
)

clj_test(
    name = "server_test",
    size = "small",
    srcs = ["server_test.clj"],
    data = [":server"],
    env = {"SERVER": "$(rootpath :server)"},
    deps = ["//examples/todo:calls"],
)
