// Hash tables and generators take their seeds from the clock, which a build may not read. A reading
// that is at once cut down to 32 bits is no time any more, so there any value will do.
#include <span>

#include "transpiler/bytecode/assembler.h"
#include "transpiler/bytecode/simplify.h"

namespace kiln::bytecode {
namespace {

using Code = std::span<const Instruction>;

constexpr char kSystem[] = "java.lang.System";
constexpr char kClock[] = "currentTimeMillis";
constexpr char kSeed[] = "$seed";

// Whether the code begins by taking one half of the long on the stack.
bool TakesHalf(Code code) {
  if (code.size() > 2 && code[0].op == Op::kConstant && code[0].constant->integer == 32 &&
      code[1].op == Op::kArithmetic &&
      code[1].number >= static_cast<int>(Arithmetic::kShiftRight) &&
      code[1].number <= static_cast<int>(Arithmetic::kUnsignedShiftRight)) {
    code = code.subspan(2);
  }
  return !code.empty() && code[0].op == Op::kConvert && code[0].number == 'I';
}

bool IsSeed(Code code, size_t call) {
  const Instruction& reading = code[call];
  if (reading.op != Op::kInvokeStatic || reading.constant->owner != kSystem ||
      reading.constant->name != kClock || call + 1 == code.size()) {
    return false;
  }
  const Instruction& next = code[call + 1];
  if (next.op != Op::kStore) return TakesHalf(code.subspan(call + 1));
  for (size_t i = 0; i < code.size(); ++i) {
    const bool loads =
        code[i].op == Op::kLoad && code[i].type == 'J' && code[i].local == next.local;
    if (loads && !TakesHalf(code.subspan(i + 1))) return false;
  }
  return true;
}

Method SeedMethod() {
  Assembler code(kStatic | kPrivate | kSynthetic, kSeed, "()J");
  code.Add(OnMember(Op::kInvokeStatic, "kiln.lang.Bytecode", "isSealed", "()Z"));
  code.BranchAhead(Op::kIfZero, 'I', Condition::kEqual);
  code.Add(Push({Constant::Tag::kLong}));
  code.Return();
  code.Land();
  code.Add(OnMember(Op::kInvokeStatic, kSystem, kClock, "()J"));
  return code.Finish();
}

}  // namespace

void FixSeedsInBuilds(ClassFile& file) {
  bool has_seed = false;
  for (Method& method : file.methods) {
    for (size_t i = 0; i < method.code.size(); ++i) {
      if (!IsSeed(method.code, i)) continue;
      method.code[i].constant = OnMember(Op::kInvokeStatic, file.name, kSeed, "()J").constant;
      has_seed = true;
    }
  }
  if (has_seed) file.methods.push_back(SeedMethod());
}

}  // namespace kiln::bytecode
