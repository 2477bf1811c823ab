# Users load defs.bzl for the rules, and repositories.bzl from a WORKSPACE file.

exports_files(["defs.bzl"])
