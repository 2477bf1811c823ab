#include "transpiler/emit/short_paths.h"

#include <algorithm>

#include "runtime/core/text/names.h"
#include "transpiler/ir/class_facts.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/java_methods.h"

namespace kiln::emit {
namespace {

using ir::Instruction;
using ir::Op;
using ir::ValueType;

// Beyond this many instructions, the C++ compiler's time matters more than the code's speed.
constexpr size_t kMaxOptimizedSize = 1500;
// Java takes more instructions to do as much. The JVM compiles methods up to about this size.
constexpr size_t kMaxOptimizedMethodSize = 6000;

// Whether a value is certainly a keyword, a character, a boolean or nil.
bool IsToken(const Instruction* value) {
  if (value->op == Op::kBox) {
    const ValueType boxed = value->operands[0]->type;
    return boxed == ValueType::kChar || boxed == ValueType::kBoolean;
  }
  const Value constant = value->constant;
  return value->op == Op::kConstant &&
         (IsKeyword(constant) || constant.IsChar() || constant.IsBoolean() || constant.IsNil());
}

bool IsStringConstant(const Instruction* value) {
  return value->op == Op::kConstant && IsString(value->constant);
}

bool MayBeIndex(const Instruction& value) {
  switch (value.op) {
    case Op::kBox: return value.operands[0]->type == ValueType::kLong;
    case Op::kConstant: return value.constant.IsFixnum();
    default: return value.op == Op::kHostCall && ir::IsArithmetic(*value.member);
  }
}

}  // namespace

bool IsCold(const ir::Function& function) {
  if (InitializesClass(function)) return !HasLoop(function);
  const size_t limit = IsJavaMethod(function.family) ? kMaxOptimizedMethodSize : kMaxOptimizedSize;
  return function.is_fallback || (function.family == nullptr && !HasLoop(function)) ||
         function.CodeSize() > limit || ServesException(function);
}

std::string_view ShortPathOf(const Instruction& call, bool is_cold) {
  using enum ir::Intrinsic;
  const ir::Intrinsic called = IntrinsicOf(call);
  if (called == kWalkHas) return "WalkHasCalling";
  if (called == kEquiv) {
    if (std::ranges::any_of(call.operands, IsToken)) return "EquivToTokenCalling";
    const bool has_string = !is_cold && std::ranges::any_of(call.operands, IsStringConstant);
    return has_string ? "EquivToStringCalling" : "EquivCalling";
  }
  if (is_cold) return "";
  if (call.op == Op::kInvoke && call.operands.size() == 2 && MayBeIndex(*call.operands[1])) {
    return "InvokeOnNumberCalling";
  }
  switch (called) {
    case kNth: return "NthCalling";
    case kNthOr: return "NthOrCalling";
    case kCount: return "CountCalling";
    case kMin: return "MinCalling";
    case kMax: return "MaxCalling";
    case kCompare: return "CompareCalling";
    case kConj: return "ConjCalling";
    case kAssoc: return "AssocCalling";
    case kDissoc: return "DissocCalling";
    case kFindEntry: return "FindEntryCalling";
    case kGet: return "GetCalling";
    case kGetOr: return "GetOrCalling";
    case kContains: return "ContainsCalling";
    case kSlotValAt: return "SlotValAtCalling";
    case kSlotValAtOr: return "SlotValAtOrCalling";
    case kKey: return "KeyCalling";
    case kVal: return "ValCalling";
    case kHasItems: return "HasItemsCalling";
    case kFindAfterPeek: return "FindAfterPeekCalling";
    case kValAfterPeek: return "ValAfterPeekCalling";
    case kSeq: return "SeqCalling";
    case kFirst: return "FirstCalling";
    case kNext: return "NextCalling";
    case kRest: return "RestCalling";
    case kCons: return "ConsCalling";
    case kPeek: return "PeekCalling";
    case kPop: return "PopCalling";
    case kMeta: return "MetaCalling";
    case kDeref: return "DerefCalling";
    case kCollectionAdd: return "CollectionAddCalling";
    case kListGet: return "ListGetCalling";
    case kSlotIterator: return "SlotIteratorCalling";
    case kSlotHasNext: return "SlotHasNextCalling";
    case kSlotNext: return "SlotNextCalling";
    case kUncheckedToLong: return "UncheckedToLongCalling";
    default: return "";
  }
}

std::string InLineForm(const Instruction& call, const std::string& function) {
  using enum ir::Intrinsic;
  if (CallsAny(call, {kReducesByWalking, kStartWalk, kArrayLength, kNewReduced, kNewLazySeq,
                      kNewArrayList, kCharacterIsDigit, kCharacterIsWhitespace})) {
    return function + "InLine";
  }
  const bool tests_number = CallsAny(call, {kIsAnyNumber, kIsInteger, kIsFixedInteger});
  return tests_number ? "FixnumOr<" + function + ">" : function;
}

}  // namespace kiln::emit
