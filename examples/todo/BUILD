load("@kiln//rules:defs.bzl", "clj_binary", "clj_import", "clj_library", "clj_test")

clj_import(
    name = "data_json",
    jars = ["@kiln//third_party/jars:data_json"],
    namespaces = ["clojure.data.json"],
)

clj_library(
    name = "service",
    srcs = [
        "api.clj",
        "http.clj",
        "server.clj",
        "store.clj",
    ],
    visibility = ["//examples/todo_ring:__pkg__"],
    deps = [
        ":data_json",
        "@kiln//stdlib:sqlite",
    ],
)

clj_library(
    name = "calls",
    srcs = ["client.clj"],
    visibility = ["//examples/todo_ring:__pkg__"],
    deps = [":data_json"],
)

clj_binary(
    name = "server",
    main = "todo.server",
    visibility = ["//tests:__subpackages__"],
    deps = [":service"],
)

clj_binary(
    name = "client",
    main = "todo.client",
    deps = [":calls"],
)

clj_test(
    name = "api_test",
    size = "small",
    srcs = ["api_test.clj"],
    deps = [
        ":calls",
        ":service",
    ],
)
