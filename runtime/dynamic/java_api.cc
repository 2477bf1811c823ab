// clojure.java.api.Clojure, through which Java code calls Clojure.
#include "runtime/core/errors.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/string.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/compiler.h"
#include "runtime/edn/data_reader.h"

namespace kiln {

extern const Type kJavaApiType;
constinit const Type kJavaApiType{.name = "clojure.java.api.Clojure"};

namespace {

const Symbol& AsSymbol(Value name) {
  return *Expect<Symbol>(IsString(name) ? MakeSymbol(ToUtf8(name)) : name, kSymbolType);
}

}  // namespace

Value ApiVarIn(Value ns, Value name) { return RtVar(AsSymbol(ns).name, AsSymbol(name).name); }
Value ApiVar(Value qualified) {
  const Symbol& symbol = AsSymbol(qualified);
  return RtVar(ExpectString(symbol.ns), symbol.name);
}
Value ApiRead(Value text) {
  return DataReader(Scanner::OfString(ExpectString(text)), kNil).ReadOne(kAbsent);
}

namespace {

constexpr Member kJavaApiMembers[] = {
    KILN_MEMBER("static IFn var(Object)", ApiVar),
    KILN_MEMBER("static IFn var(Object, Object)", ApiVarIn),
    KILN_MEMBER("static Object read(String)", ApiRead),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kJavaApiType, kJavaApiMembers)};

}  // namespace

KILN_MODULE(JavaApi, kClasses);

}  // namespace kiln
