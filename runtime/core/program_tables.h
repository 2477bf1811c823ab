// The tables that generated units give to the runtime: one from a program's main unit, and one from
// each library that C++ code depends on. The linker gathers them in a section.
#pragma once

#include "runtime/core/value.h"

// Adds a Span to the tables of this kind. The section is kept only if the program can reach code
// that reads it. LLD gives that treatment only to sections with the C library's prefix.
#define KILN_PROGRAM_TABLE(kind, Item, items)       \
  [[gnu::used, gnu::section("__libc_kiln_" #kind)]] \
  static constinit ::kiln::Span<Item> kind##_table = items

// Declares `kind_tables()`, which returns those Spans in the order of linking.
#define KILN_READ_PROGRAM_TABLES(kind, Item)                                              \
  extern "C" [[gnu::weak]] const ::kiln::Span<Item> __start___libc_kiln_##kind[];         \
  extern "C" [[gnu::weak]] const ::kiln::Span<Item> __stop___libc_kiln_##kind[];          \
  static ::kiln::Span<::kiln::Span<Item>> kind##_tables() {                               \
    return {__start___libc_kiln_##kind,                                                   \
            static_cast<size_t>(__stop___libc_kiln_##kind - __start___libc_kiln_##kind)}; \
  }
