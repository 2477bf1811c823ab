load("@kiln//rules:defs.bzl", "clj_binary", "clj_library", "clj_repl", "clj_test")

clj_library(
    name = "greeting",
    srcs = ["src/greeter/greeting.clj"],
    resources = ["resources/greetings.edn"],
)

clj_binary(
    name = "app",
    srcs = ["src/greeter/main.clj"],
    main = "greeter.main",
    deps = [":greeting"],
)

clj_test(
    name = "greeting_test",
    size = "small",
    srcs = ["test/greeter/greeting_test.clj"],
    deps = [":greeting"],
)

clj_repl(
    name = "repl",
    deps = [":greeting"],
)
