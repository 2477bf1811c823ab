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

# The programs of java_jars/ have libraries with class files. These two share an example's imports.
OF_EXAMPLE = {
    "cheshire": "cheshire",
    "web": "compojure",
}

[alias(
    name = name + "_lib",
    actual = "//examples/todo_ring:" + library,
    visibility = ["//tests:__subpackages__"],
) for name, library in OF_EXAMPLE.items()]

WITH_JAVA = {
    "specter": {
        "jars": [
            "specter",
            "riddley",
        ],
        "namespaces": [
            "com.rpl.specter",
        ],
    },
}

[clj_import(
    name = name + "_lib",
    jars = ["//third_party/jars:" + jar for jar in library["jars"]],
    namespaces = library["namespaces"],
    visibility = ["//tests:__subpackages__"],
) for name, library in WITH_JAVA.items()]

[clj_binary(
    name = name,
    srcs = ["java_jars/%s.clj" % name],
    main = "java-jars." + name,
    deps = [name + "_lib"],
) for name in WITH_JAVA | OF_EXAMPLE]

[output_test(
    name = name + "_test",
    program = name,
    stem = "java_jars/" + name,
) for name in WITH_JAVA | OF_EXAMPLE]

# Its program is the case ecosystem/logging.
clj_import(
    name = "tools_logging_lib",
    jars = ["//third_party/jars:tools_logging"],
    namespaces = ["clojure.tools.logging"],
    visibility = ["//tests/cases:__pkg__"],
)

test_suite(
    name = "libraries",
    tests = [name + "_test" for name in NAMESPACES | WITH_JAVA | OF_EXAMPLE],
)
