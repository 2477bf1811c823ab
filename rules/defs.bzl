"""Kiln's public rules. docs/rules.md describes them."""

load("//rules/private:clj_library.bzl", _clj_library = "clj_library")
load("//rules/private:executables.bzl", _clj_binary = "clj_binary", _clj_test = "clj_test")

clj_binary = _clj_binary
clj_library = _clj_library
clj_test = _clj_test
