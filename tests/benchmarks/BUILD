# `tests/benchmarks/run` builds and times these. docs/performance.md describes it.

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//rules:defs.bzl", "clj_binary", "clj_import", "clj_library")
load("//rules/private:flags.bzl", "WARNING_COPTS")

clj_library(
    name = "harness",
    srcs = ["bench/harness.clj"],
    tags = ["manual"],
)

clj_library(
    name = "orders",
    srcs = ["bench/orders.clj"],
    tags = ["manual"],
)

cc_library(
    name = "headers",
    hdrs = glob(["limit/*.h"]),
)

# For each library: its jars, the namespaces that the benchmarks require, and its dependencies.
IMPORTS = {
    "analyzer": (
        ["tools_analyzer"],
        ["clojure.tools.analyzer" + part for part in [
            "",
            ".ast",
            ".env",
            ".passes.emit-form",
            ".passes.uniquify",
        ]],
        [],
    ),
    "cache": (
        ["core_cache"],
        [
            "clojure.core.cache",
            "clojure.core.cache.wrapped",
        ],
        ["//tests/libraries:data_priority_map_lib"],
    ),
    "clout": (
        ["clout"],
        ["clout.core"],
        ["//tests/libraries:instaparse_lib"],
    ),
    "codec": (
        ["ring_codec"],
        ["ring.util.codec"],
        [],
    ),
    "honeysql": (
        ["honeysql"],
        [
            "honey.sql",
            "honey.sql.helpers",
        ],
        [],
    ),
    "memoize": (
        [
            "core_cache",
            "core_memoize",
        ],
        ["clojure.core.memoize"],
        ["//tests/libraries:data_priority_map_lib"],
    ),
    "namespaces": (
        ["tools_namespace"],
        ["clojure.tools.namespace." + part for part in [
            "dependency",
            "parse",
            "track",
        ]],
        [],
    ),
    "ordered": (
        ["ordered"],
        [
            "flatland.ordered.map",
            "flatland.ordered.set",
        ],
        [],
    ),
    "plumbing": (
        [
            "lazymap",
            "plumbing",
        ],
        [
            "plumbing.core",
            "plumbing.graph",
        ],
        [":schema_lib"],
    ),
    "schema": (
        ["schema"],
        [
            "schema.coerce",
            "schema.core",
            "schema.macros",
            "schema.utils",
        ],
        [],
    ),
    "truss": (
        ["truss"],
        ["taoensso.truss"],
        [],
    ),
    "xml": (
        ["data_xml"],
        ["clojure.data.xml"],
        [],
    ),
}

[clj_import(
    name = name + "_lib",
    jars = ["//third_party/jars:" + jar for jar in jars],
    namespaces = namespaces,
    tags = ["manual"],
    deps = deps,
) for name, (jars, namespaces, deps) in IMPORTS.items()]

LIBRARIES = {
    "bench/cpp_call": [":headers"],
    "bench/data_json": [
        ":orders",
        "//tests/libraries:data_json_lib",
    ],
    "bench/instaparse": ["//tests/libraries:instaparse_lib"],
    "further/specter": ["//tests/libraries:specter_lib"],
    "real/generators": ["//tests/libraries:test_check_lib"],
    "real/hiccup": ["//tests/libraries:hiccup_lib"],
    "real/reader": ["//tests/libraries:tools_reader_lib"],
    "real/schema": [":schema_lib"],
    "real/spec": ["//tests/libraries:spec_alpha_lib"],
} | {folder + name: [name + "_lib"] for name in IMPORTS for folder in [
    "further/",
    "more/",
]} | {
    path.removesuffix(".out"): ["//tests/libraries:core_async_lib"]
    for path in glob(["async/*.out"])
} | {
    path.removesuffix(".out"): [
        ":orders",
        "//tests/libraries:cheshire_lib",
    ]
    for path in glob(["java_jars/cheshire_*.out"])
}

# The size of a benchmark's training run: a tenth of the work that is timed, or less.
TRAINING_SIZES = {
    "further/cache": 2500,
    "further/codec": 800,
    "further/namespaces": 5,
    "further/specter": 300,
    "further/truss": 5000,
    "further/xml": 30,
    "java_jars/cheshire_read": 20,
    "java_jars/cheshire_write": 40,
    "more/analyzer": 120,
    "more/clout": 20000,
    "more/honeysql": 600,
    "more/memoize": 6000,
    "more/ordered": 600,
    "more/plumbing": 2000,
    "real/generators": 400,
    "real/hiccup": 80,
    "real/reader": 1000,
    "real/schema": 20000,
    "real/spec": 2000,
    "small/colouring": 7,
    "small/knapsack": 600,
    "small/leftist_heap": 10000,
}

[clj_binary(
    name = stem + suffix,
    srcs = glob([stem + ".clj*"]),
    main = stem.replace("/", ".").replace("_", "-"),
    profile = stem + ".profile" if suffix else None,
    tags = ["manual"],
    deps = [":harness"] + LIBRARIES.get(stem, []),
) for stem in [path.removesuffix(".out") for path in glob(["*/*.out"])] for suffix in ([
    "",
    "+profile",
] if stem in TRAINING_SIZES else [""])]

[genrule(
    name = stem + "_training",
    srcs = [stem + ".train"],
    outs = [stem + ".profile"],
    cmd = "program=$$PWD/$< && cd $(@D) && $$program 0 1 %d &> /dev/null" % size,
    tags = ["manual"],
) for stem, size in TRAINING_SIZES.items()]

# These have no result to check.
[clj_binary(
    name = "scale/" + main,
    srcs = ["scale/%s.clj" % name for name in [main] + others],
    main = "scale." + main,
    tags = ["manual"],
    deps = [":harness"],
) for main, others in {
    "edges": [],
    "pauses": ["large_heap"],
}.items()]

genrule(
    name = "tenfold_source",
    srcs = ["scale/large_heap.clj"],
    outs = ["tenfold/scale/large_heap.clj"],
    cmd = "sed 's/(def accounts 1000000)/(def accounts 10000000)/' $< > $@",
    tags = ["manual"],
)

clj_binary(
    name = "tenfold/pauses",
    srcs = [
        "scale/pauses.clj",
        ":tenfold_source",
    ],
    main = "scale.pauses",
    tags = ["manual"],
    deps = [":harness"],
)

clj_library(
    name = "sweep_harness",
    srcs = [
        "sweep/data.clj",
        "sweep/harness.clj",
    ],
    tags = ["manual"],
)

[clj_binary(
    name = "sweep/" + main,
    srcs = ["sweep/%s.clj" % name for name in [main] + rows],
    main = "sweep." + main,
    tags = ["manual"],
    deps = [":sweep_harness"],
) for main, rows in {
    "everyday": [],
    "jdk": [
        "archives",
        "client",
        "crypto",
        "documents",
        "files",
        "formats",
        "sockets",
        "streams",
        "time",
    ],
    "main": [
        "collections",
        "control",
        "sequences",
        "text",
    ],
    "novel": [],
    "unseen": [],
    "wider": [
        "families",
        "host",
        "numbers",
        "strings",
        "threads",
    ],
}.items()]

# Some of the benchmarks written directly in C++: the speed to approach.
[cc_binary(
    name = source.removesuffix(".cc"),
    srcs = [source],
    copts = WARNING_COPTS + [
        "-std=c++20",
        "-ffp-contract=off",
    ],
    deps = [":headers"],
) for source in glob(["limit/*.cc"])]

cc_binary(
    name = "measure",
    srcs = ["measure.cc"],
    copts = WARNING_COPTS,
)
