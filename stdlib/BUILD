load("//rules/private:bundled_library.bzl", "clj_bundled_library")

# The files under clojure/core/ are parts of clojure.core, which loads them.
CORE = ["clojure/core.clj"] + glob(["clojure/core/*.clj"])

LIBRARY = [
    "clojure/**/*.clj",
    "clojure/core/server.cljc",  # Its extension keeps it out of CORE, since it needs clojure.main.
    "com/**/*.clj",
    "java/**/*.clj",
    "javax/**/*.clj",
    "kiln/class.clj",
    "kiln/heap.clj",
    "kiln/json.clj",
    "org/**/*.clj",
]

REPL = ["kiln/repl.clj"] + glob(["kiln/repl/**/*.clj"])

clj_bundled_library(
    name = "core",
    srcs = CORE,
    visibility = ["//visibility:public"],
)

clj_bundled_library(
    name = "bundled",
    srcs = glob(
        LIBRARY,
        exclude = CORE + REPL,
    ),
    visibility = ["//visibility:public"],
    # A program that looks vars up by name links all of the JDK, which would take minutes to compile again.
    without_bitcode = [
        "com",
        "java",
        "javax",
        "org",
    ],
    deps = [":core"],
)

# The entry point of a clj_test.
clj_bundled_library(
    name = "test_runner",
    srcs = [
        "kiln/junit.clj",
        "kiln/test_runner.clj",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":bundled",
        ":core",
    ],
)

# The entry point of a clj_repl. //repl has its C++ half.
clj_bundled_library(
    name = "repl",
    srcs = REPL,
    passes = False,  # It builds sooner, and none of it is hot.
    visibility = ["//visibility:public"],
    deps = [
        ":bundled",
        ":core",
    ],
)

# The JDBC driver for jdbc:sqlite:.
alias(
    name = "sqlite",
    actual = "//drivers:sqlite",
    visibility = ["//visibility:public"],
)

# What a REPL shows for `source` and for a jump to a definition, if it has been copied away from its runfiles.
filegroup(
    name = "documented_sources",
    srcs = glob(
        ["clojure/**/*.clj*"],
        exclude = ["clojure/lang/**"],
    ) + ["kiln/json.clj"],
    visibility = ["//tools/kiln-clj:__pkg__"],
)

# For tests that interpret the library, and for the generator of BUILD files.
filegroup(
    name = "sources",
    srcs = glob(LIBRARY),
    visibility = [
        "//tests:__subpackages__",
        "//tools/build_files:__pkg__",
    ],
)
