// The members of Keyword, and the primitives of core's functions that make one.
#include "runtime/clojure/lang/symbol.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/string.h"

namespace kiln {
namespace {

// Keeps a keyword, applies `make` to the parts of a symbol, and gives nil for anything else.
Value ToKeyword(Value value, Value (*make)(Value ns, Value name)) {
  if (IsKeyword(value)) return value;
  return IsSymbol(value) ? make(value.As<Name>()->ns, value.As<Name>()->name) : kNil;
}

}  // namespace

Value KeywordOf(Value value) {
  return IsString(value) ? KeywordFromText(value) : ToKeyword(value, InternKeyword);
}
Value KeywordOfParts(Value ns, Value name) {
  return InternKeyword(StringOrNil(ns), ExpectString(name));
}
Value FindKeywordOf(Value value) {
  return ToKeyword(IsString(value) ? SymbolFromText(value) : value, FindKeyword);
}
Value FindKeywordOfParts(Value ns, Value name) {
  return FindKeyword(StringOrNil(ns), ExpectString(name));
}

namespace {

constexpr Member kKeywordMembers[] = {
    KILN_MEMBER("static Keyword intern(String)", KeywordFromText),
    KILN_MEMBER("static Keyword intern(Symbol)", KeywordOf),
    KILN_MEMBER("static Keyword intern(String, String)", KeywordOfParts),
    KILN_MEMBER("static Keyword find(String)", FindKeywordOf),
    KILN_MEMBER("static Keyword find(Symbol)", FindKeywordOf),
    KILN_MEMBER("static Keyword find(String, String)", FindKeywordOfParts),
    KILN_MEMBER("Symbol sym", SymbolOf),
};

constexpr Member kPrimitives[] = {
    KILN_MEMBER("static Keyword keyword(Object)", KeywordOf),
    KILN_MEMBER("static Keyword keyword(Object, Object)", KeywordOfParts),
    KILN_MEMBER("static Keyword findKeyword(Object)", FindKeywordOf),
    KILN_MEMBER("static Keyword findKeyword(Object, Object)", FindKeywordOfParts),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kKeywordType, kKeywordMembers),
                                  KILN_CLASS(kNamePrimitivesType, kPrimitives)};

}  // namespace

KILN_MODULE(Keyword, kClasses);

}  // namespace kiln
