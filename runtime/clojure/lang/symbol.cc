// The members of Symbol and Named, and the primitives of core's functions on names.
#include "runtime/clojure/lang/symbol.h"

#include "runtime/core/host/member.h"
#include "runtime/core/state/var.h"
#include "runtime/core/text/gensym.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

Value StringOrNil(Value value) { return value.IsNil() ? kNil : ExpectString(value); }

Value NamedName(Value self) { return SlotsOf(self).get_name(self); }
Value NamedNamespace(Value self) { return SlotsOf(self).get_namespace(self); }

Value NameOf(Value value) {
  if (IsKeyword(value) || IsSymbol(value)) return value.As<Name>()->name;
  return IsString(value) ? value : NamedName(CheckReceiver(value, kNamedType));
}

Value NamespaceOf(Value value) {
  if (IsKeyword(value) || IsSymbol(value)) return value.As<Name>()->ns;
  return NamedNamespace(CheckReceiver(value, kNamedType));
}

Value SymbolOfParts(Value ns, Value name) { return NewSymbol(StringOrNil(ns), ExpectString(name)); }
Value SymbolOf(Value value) {
  if (IsSymbol(value)) return value;
  if (IsString(value)) return SymbolFromText(value);
  if (IsKeyword(value)) return NewSymbol(value.As<Name>()->ns, value.As<Name>()->name);
  if (value.Is(kVarType) && !value.As<Var>()->name.IsNil()) {
    return NewSymbol(value.As<Var>()->ns_name, value.As<Var>()->name);
  }
  ThrowNew(kIllegalArgumentExceptionType, "no conversion to symbol");
}

Value GenerateSymbol(Value prefix) {
  TextBuilder text;
  text.AppendString(Str(prefix));
  text.AppendLong(NextGensymId());
  return SymbolFromText(text.Finish());
}

Value MungeString(Value name) { return NewString(Munge(ToUtf8(name))); }

constinit const Type kNamePrimitivesType{.name = "kiln.lang.Names"};

namespace {

constexpr Member kNamedMembers[] = {
    KILN_MEMBER("String getName()", NamedName),
    KILN_MEMBER("String getNamespace()", NamedNamespace),
};

constexpr Member kSymbolMembers[] = {
    KILN_MEMBER("static Symbol intern(String)", SymbolFromText),
    KILN_MEMBER("static Symbol intern(String, String)", SymbolOfParts),
    KILN_MEMBER("static Symbol create(String)", SymbolFromText),
    KILN_MEMBER("static Symbol create(String, String)", SymbolOfParts),
};

constexpr Member kPrimitives[] = {
    KILN_MEMBER("static String name(Object)", NameOf),
    KILN_MEMBER("static String namespace(Object)", NamespaceOf),
    KILN_MEMBER("static Symbol symbol(Object)", SymbolOf),
    KILN_MEMBER("static Symbol symbol(Object, Object)", SymbolOfParts),
    KILN_MEMBER("static Symbol gensym(Object)", GenerateSymbol),
    KILN_MEMBER("static String munge(Object)", MungeString),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kNamedType, kNamedMembers),
    KILN_CLASS(kSymbolType, kSymbolMembers),
    KILN_CLASS(kNamePrimitivesType, kPrimitives),
};

}  // namespace

KILN_MODULE(Symbol, kClasses);

}  // namespace kiln
