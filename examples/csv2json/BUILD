load("@kiln//rules:defs.bzl", "clj_binary", "clj_import", "clj_library", "clj_test")

# In your own workspace a jar is a file, an http_file or a Maven artifact: see docs/libraries.md.
clj_import(
    name = "data_csv",
    jars = ["@kiln//third_party/jars:data_csv"],
    namespaces = ["clojure.data.csv"],
)

clj_import(
    name = "data_json",
    jars = ["@kiln//third_party/jars:data_json"],
    namespaces = ["clojure.data.json"],
)

clj_library(
    name = "convert",
    srcs = [
        "convert.clj",
        "main.clj",
        "padding.clj",
    ],
    deps = [
        ":data_csv",
        ":data_json",
    ],
)

clj_binary(
    name = "csv2json",
    main = "csv2json.main",
    visibility = ["//tests:__subpackages__"],
    deps = [":convert"],
)

clj_test(
    name = "convert_test",
    size = "small",
    srcs = ["convert_test.clj"],
    deps = [":convert"],
)
