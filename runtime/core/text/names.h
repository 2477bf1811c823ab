// Symbols and keywords.
#pragma once

#include "runtime/core/text/string.h"

namespace kiln {

extern const Type kSymbolType, kKeywordType;

struct Name : Object {
  Value ns;      // a String or nil
  Value name;    // a String
  int32_t hash;  // Clojure's `hash`
};

// Interned, so two keywords are equal only if they are the same object.
struct Keyword : Name {};

struct Symbol : Name {
  Value meta;
};

KILN_INLINE bool IsKeyword(Value value) { return value.Is(kKeywordType); }
KILN_INLINE bool IsSymbol(Value value) { return value.Is(kSymbolType); }

// `ns` is a String or nil, and `name` a String.
Value NewSymbol(Value ns, Value name);
Value InternKeyword(Value ns, Value name);
// The keyword if it has been interned, else nil.
Value FindKeyword(Value ns, Value name);
// These split a String at its first slash, unless that is all of it.
Value SymbolFromText(Value text);
Value KeywordFromText(Value text);

// A keyword in generated code is an inline variable named after its text, which the linker merges.
// The intern table takes them in on first use. Clang gathers them in a section, from which the
// linker drops the unused. GCC cannot merge variables in a named section, so there each unit lists
// its own.
#ifdef __clang__
#define KILN_STATIC_KEYWORD [[gnu::section("kiln_keywords")]] inline constexpr ::kiln::Keyword
#define KILN_LIST_KEYWORDS(...) static_assert(true)
#else
#define KILN_STATIC_KEYWORD inline constexpr ::kiln::Keyword
#define KILN_LIST_KEYWORDS(...)                                                           \
  constexpr ::kiln::Value unit_keywords[] = {__VA_ARGS__};                                \
  [[gnu::used, gnu::retain, gnu::section("kiln_keyword_lists")]] constinit ::kiln::Values \
  listed_keywords(unit_keywords)
#endif

}  // namespace kiln
