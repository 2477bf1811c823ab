load("@rules_cc//cc:defs.bzl", "cc_library")
load("//rules/private:flags.bzl", "LINKOPTS")
load("//runtime:library.bzl", "runtime_library")

# Values, memory and types, with Clojure's collections, numbers, text, vars and printer. These truly
# call each other: any type's default call makes a seq, a seq's toString runs the printer, and the
# printer reads vars. So this is one library, and its folders only sort its files. It holds the
# representation of a Java class only if it needs that itself; the members are in the class's
# package.
runtime_library(
    name = "core",
    linkopts = LINKOPTS,
    deps = [
        "//runtime/zones",
        "//third_party:bdwgc",
        "//third_party:libstdcxx",
        "//third_party:libtommath",
        "//third_party:utf8proc",
    ],
)

# For the linker's plugin, which rewrites the tables of stack traces and links none of the runtime.
cc_library(
    name = "site",
    hdrs = ["site.h"],
    visibility = ["//transpiler/whole_program:__pkg__"],
)
