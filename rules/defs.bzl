"""Kiln's public rules. docs/rules.md explains them, and docs/rule-reference.md has their docstrings."""

load("//rules/private:binary_macro.bzl", _clj_binary = "clj_binary")
load("//rules/private:clj_import.bzl", _clj_import = "clj_import")
load("//rules/private:clj_library.bzl", _clj_library = "clj_library")
load("//rules/private:executables.bzl", _clj_repl = "clj_repl", _clj_test = "clj_test")

clj_binary = _clj_binary
clj_import = _clj_import
clj_library = _clj_library
clj_repl = _clj_repl
clj_test = _clj_test
