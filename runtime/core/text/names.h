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
// Each unit lists its keywords with this macro, and the intern table takes them in on first use.
// The section may be empty.
#define KILN_LIST_KEYWORDS(array)                                                    \
  [[gnu::used, gnu::retain, gnu::section("kiln_keywords")]] constinit ::kiln::Values \
  listed_keywords(array)

}  // namespace kiln
