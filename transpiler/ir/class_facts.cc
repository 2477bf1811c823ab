#include "transpiler/ir/class_facts.h"

#include "runtime/core/errors.h"
#include "runtime/core/text/names.h"
#include "runtime/core/user_type.h"
#include "transpiler/ir/graph.h"

namespace kiln::ir {

bool HasNoSubclass(const Type* type) {
  return (HasUserMethods(type) && !static_cast<const UserType*>(type)->MayHaveSubclasses()) ||
         type == &kStringType || type == &kKeywordType || type == &kSymbolType;
}

bool IsTestedInLine(const Type* type) {
  return HasNoSubclass(type) || type->interface != Interface::kNone || type == &kObjectType;
}

// A constructor begins by making its blank, and an initializer or a method by checking `this`.
bool ServesException(const Function& function) {
  const Instruction& first = *function.entry()->code.front();
  return (first.op == Op::kNewInstance || first.op == Op::kCastReceiver) &&
         HasUserMethods(first.tested) && IsSubtype(first.tested, &kThrowableType) &&
         !HasLoop(function);
}

}  // namespace kiln::ir
