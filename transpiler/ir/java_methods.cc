#include "transpiler/ir/java_methods.h"

#include "transpiler/tree/class_units.h"

namespace kiln::ir {
namespace {

bool CallsPrimitive(const Instruction& call, std::string_view symbol) {
  return call.op == Op::kHostCall && call.member->native->symbol == symbol;
}

}  // namespace

bool IsJavaMethod(const Family* family) {
  return family != nullptr && family->unit != nullptr && IsClassUnit(family->ns_name);
}

bool KeepsLinesIn(const Family& family, const Unit& unit) {
  return family.unit == &unit || (IsJavaMethod(&family) && IsClassUnit(unit.ns_name));
}

bool InitializesClass(const Function& function) {
  return IsJavaMethod(function.family) && (function.family->class_name.ends_with("::<clinit>") ||
                                           function.family->class_name.ends_with(":::$prepare"));
}

bool SeeksJavaMethod(const Instruction& call) { return CallsPrimitive(call, "RequireJavaMethod"); }

const HostMember& UncachedMethodSearch() { return *FindMemberBySymbol("FindJavaMethod"); }

bool TestsClassIsReady(const Instruction& call) { return CallsPrimitive(call, "AreStaticFields"); }

}  // namespace kiln::ir
