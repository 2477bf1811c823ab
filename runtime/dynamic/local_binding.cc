// clojure.lang.Compiler$LocalBinding, which the analyzer makes for &env and code walkers imitate.
#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/dynamic/compiler.h"

namespace kiln {

extern const Type kLocalBindingType, kLocalsType;
constinit const Type kLocalBindingType{.name = "clojure.lang.Compiler$LocalBinding"};
constinit const Type kLocalsType{.name = "kiln.lang.Locals"};

namespace {

struct LocalBinding : Object {
  Value symbol;
  Value tag;
  Value init;        // a Compiler$Expr or nil, or kAbsent where the analyzer has kept none
  Value java_class;  // a class, nil, or a function that gives either
  bool is_argument;
};

const LocalBinding& BindingOf(Value self) { return *self.As<LocalBinding>(); }

}  // namespace

Value NewWalkersBinding(Value symbol, Value tag, Value init, bool is_argument, Value java_class) {
  auto* binding = New<LocalBinding>(kLocalBindingType);
  binding->symbol = symbol;
  binding->tag = tag;
  binding->init = init;
  binding->java_class = java_class;
  binding->is_argument = is_argument;
  return binding;
}

Value NewLocalBinding(Value symbol, const Type* static_type, bool is_argument) {
  const bool is_primitive = static_type != nullptr && static_type->kind == TypeKind::kPrimitive;
  return NewWalkersBinding(symbol, is_primitive ? kNil : Get(Meta(symbol), KILN_KEYWORD("tag")),
                           is_argument ? kNil : kAbsent, is_argument,
                           static_type != nullptr ? ClassValue(*static_type) : kNil);
}

Value LocalBindingSymbol(Value self) { return BindingOf(self).symbol; }
Value LocalBindingName(Value self) { return NewString(Munge(StrText(BindingOf(self).symbol))); }
Value LocalBindingTag(Value self) { return BindingOf(self).tag; }
bool LocalBindingIsArgument(Value self) { return BindingOf(self).is_argument; }

Value LocalBindingInit(Value self) {
  if (BindingOf(self).init != kAbsent) return BindingOf(self).init;
  ThrowNew(kNoSuchFieldErrorType, "Kiln does not keep the expression of the local %s",
           StrText(BindingOf(self).symbol).c_str());
}

Value LocalBindingClass(Value self) {
  const Value known = BindingOf(self).java_class;
  return known.IsNil() || known.Is(kClassType) ? known : CheckCast(Invoke(known), kClassType);
}
bool LocalBindingHasClass(Value self) { return !LocalBindingClass(self).IsNil(); }

Value LocalBindingPrimitiveType(Value self) {
  const Value type = LocalBindingClass(self);
  return !type.IsNil() && AsClass(type)->kind == TypeKind::kPrimitive ? type : kNil;
}

namespace {

constexpr Member kBindingMembers[] = {
    KILN_MEMBER("Symbol sym", LocalBindingSymbol),
    KILN_MEMBER("String name", LocalBindingName),
    KILN_MEMBER("Object tag", LocalBindingTag),
    KILN_MEMBER("boolean isArg", LocalBindingIsArgument),
    KILN_MEMBER("Compiler$Expr init", LocalBindingInit),
    KILN_MEMBER("boolean hasJavaClass()", LocalBindingHasClass),
    KILN_MEMBER("Class getJavaClass()", LocalBindingClass),
    KILN_MEMBER("Class getPrimitiveType()", LocalBindingPrimitiveType),
};
constexpr Member kLocalsMembers[] = {KILN_MEMBER(
    "static Object binding(Symbol, Symbol, Compiler$Expr, boolean, IFn)", NewWalkersBinding)};

constexpr HostClass kClasses[] = {KILN_CLASS(kLocalBindingType, kBindingMembers),
                                  KILN_CLASS(kLocalsType, kLocalsMembers)};

}  // namespace

KILN_MODULE(LocalBinding, kClasses);

}  // namespace kiln
