# Published libraries, compiled from their jars. NAME.clj is a program that uses one, and NAME.out
# is what it prints on the JVM. `//tests/libraries` runs them all.

load("//rules:defs.bzl", "clj_binary", "clj_import")
load("//tests/harness:cases.bzl", "output_test")

NAMESPACES = {
    "core_async": [
        "clojure.core.async",
        "clojure.core.async.lab",
    ],
    "core_match": [
        "clojure.core.match",
        "clojure.core.match.regex",
    ],
    "data_csv": ["clojure.data.csv"],
    "data_json": ["clojure.data.json"],
    "data_priority_map": ["clojure.data.priority-map"],
    "hiccup": [
        "hiccup.core",
        "hiccup.element",
        "hiccup.form",
        "hiccup.page",
    ],
    "instaparse": [
        "instaparse.combinators",
        "instaparse.core",
    ],
    "math_combinatorics": ["clojure.math.combinatorics"],
    "medley": ["medley.core"],
    "spec_alpha": [
        "clojure.spec.alpha",
        "clojure.spec.test.alpha",
    ],
    "test_check": [
        "clojure.test.check",
        "clojure.test.check.clojure-test",
        "clojure.test.check.properties",
    ],
    "tools_cli": ["clojure.tools.cli"],
    "tools_reader": [
        "clojure.tools.reader",
        "clojure.tools.reader.edn",
    ],
}

DEPS = {"spec_alpha": [":test_check_lib"]}

[clj_import(
    name = name + "_lib",
    jars = ["//third_party/jars:" + name],
    namespaces = namespaces,
    visibility = ["//tests:__subpackages__"],
    deps = DEPS.get(name, []),
) for name, namespaces in NAMESPACES.items()]

[clj_binary(
    name = name,
    srcs = [name + ".clj"],
    main = "libraries." + name.replace("_", "-"),
    deps = [name + "_lib"] + DEPS.get(name, []),
) for name in NAMESPACES]

[output_test(
    name = name + "_test",
    program = name,
    stem = name,
) for name in NAMESPACES]

test_suite(
    name = "libraries",
    tests = [name + "_test" for name in NAMESPACES],
)
