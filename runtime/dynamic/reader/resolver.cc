#include "runtime/dynamic/reader/resolver.h"

#include "runtime/core/subclass.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"

namespace kiln {

Value ReaderResolver() {
  Var* var = FindInternedVar(CoreNamespace(), KILN_SYMBOL("*reader-resolver*"));
  // Reading the root could set off the analysis of core, which may be what is being read.
  const bool may_be_bound =
      var != nullptr && (__atomic_load_n(&var->flags, __ATOMIC_RELAXED) & kVarThreadBound) != 0;
  const Value resolver = may_be_bound ? DerefVar(*var) : kNil;
  if (!resolver.IsNil() && !HasUserMethods(TypeOf(resolver))) {
    ThrowNew(kClassCastExceptionType, "*reader-resolver* must be a LispReader$Resolver");
  }
  return resolver;
}

Value AskResolver(Value resolver, Value method, Value symbol) {
  return CheckCast(Invoke(RequireOwnMethod(resolver, method, 2), resolver, symbol), kSymbolType);
}

Value NamespaceOfResolver(Value resolver) {
  const Value function = RequireOwnMethod(resolver, KILN_KEYWORD("currentNS"), 1);
  return CheckReceiver(Invoke(function, resolver), kSymbolType);
}

}  // namespace kiln
