// From the bytes of a method's code to Instructions. The opcodes are those of chapter 6 of the
// JVM's specification, where the variants of one instruction lie together in a regular order.
#include <map>

#include "transpiler/bytecode/assembler.h"
#include "transpiler/bytecode/constant_pool.h"
#include "transpiler/bytecode/descriptors.h"

namespace kiln::bytecode {
namespace {

using Tag = Constant::Tag;

constexpr char kTypes[] = "IJFDLBCS";  // in the order of the variants
constexpr size_t kMostCodeBytes = 65535;

class Decoder {
 public:
  Decoder(std::string_view code, ConstantPool& pool) : reader_(code), pool_(pool) {}

  std::vector<Instruction> DecodeAll() {
    std::vector<Instruction> code;
    while (!reader_.is_done()) {
      start_ = reader_.position();
      indices_[start_] = code.size();
      code.push_back(Decode(reader_.U1()));
    }
    for (Instruction& instruction : code) {
      for (size_t& target : instruction.targets) target = IndexAt(target);
    }
    return code;
  }

  size_t IndexAt(size_t offset) const {
    const auto found = indices_.find(offset);
    if (found == indices_.end()) Damaged("its code refers to a place where no instruction starts");
    return found->second;
  }
  // Of the first instruction at or after the offset.
  size_t IndexFrom(size_t offset) const {
    const auto found = indices_.lower_bound(offset);
    return found == indices_.end() ? indices_.size() : found->second;
  }

 private:
  int16_t S2() { return static_cast<int16_t>(reader_.U2()); }
  int32_t S4() { return static_cast<int32_t>(reader_.U4()); }
  size_t Target(int64_t distance) const { return start_ + distance; }

  Instruction Decode(int opcode) {
    const auto from = [&](int first) { return opcode - first; };
    const auto branch = [&](Op op, char type, int condition) {
      return Instruction{op, type, condition, 0, nullptr, {Target(S2())}};
    };
    if (opcode <= 20) return DecodeConstant(opcode);
    if (opcode <= 25) return {Op::kLoad, kTypes[from(21)], 0, reader_.U1()};
    if (opcode <= 45) return {Op::kLoad, kTypes[from(26) / 4], 0, size_t(from(26) % 4)};
    if (opcode <= 53) return {Op::kArrayLoad, kTypes[from(46)]};
    if (opcode <= 58) return {Op::kStore, kTypes[from(54)], 0, reader_.U1()};
    if (opcode <= 78) return {Op::kStore, kTypes[from(59) / 4], 0, size_t(from(59) % 4)};
    if (opcode <= 86) return {Op::kArrayStore, kTypes[from(79)]};
    if (opcode <= 88) return {Op::kPop, 0, from(86)};
    if (opcode <= 94) return {Op::kDuplicate, 0, from(89) / 3 + 1, size_t(from(89) % 3)};
    if (opcode == 95) return {Op::kSwap};
    if (opcode <= 119) return {Op::kArithmetic, kTypes[from(96) % 4], from(96) / 4};
    if (opcode <= 131) {
      const int operation = static_cast<int>(Arithmetic::kShiftLeft) + from(120) / 2;
      return {Op::kArithmetic, kTypes[from(120) % 2], operation};
    }
    if (opcode == 132) {
      const size_t local = reader_.U1();
      return {Op::kIncrement, 'I', static_cast<int8_t>(reader_.U1()), local};
    }
    if (opcode <= 147) {
      return {Op::kConvert, "IIIJJJFFFDDDIII"[from(133)], "JFDIFDIJDIJFBCS"[from(133)]};
    }
    if (opcode <= 152) return {Op::kCompare, "JFFDD"[from(148)], opcode % 2 == 0 ? 1 : -1};
    if (opcode <= 158) return branch(Op::kIfZero, 'I', from(153));
    if (opcode <= 164) return branch(Op::kIf, 'I', from(159));
    if (opcode <= 166) return branch(Op::kIf, 'L', from(165));
    if (opcode <= 168) return branch(opcode == 167 ? Op::kGoto : Op::kCallSubroutine, 0, 0);
    if (opcode == 169) return {Op::kReturnFromSubroutine, 0, 0, reader_.U1()};
    if (opcode <= 171) return DecodeSwitch(opcode == 170);
    if (opcode <= 177) return {Op::kReturn, "IJFDLV"[from(172)]};
    if (opcode <= 195 || opcode == 197) return DecodeObjectInstruction(opcode);
    if (opcode == 196) return DecodeWide(reader_.U1());
    if (opcode <= 199) return branch(Op::kIfZero, 'L', from(198));
    if (opcode > 201) Damaged("its code has the unknown opcode " + std::to_string(opcode));
    return {.op = opcode == 200 ? Op::kGoto : Op::kCallSubroutine, .targets = {Target(S4())}};
  }

  Instruction DecodeConstant(int opcode) {
    if (opcode == 0) return {Op::kNothing};
    if (opcode == 1) return Push({Tag::kNull});
    if (opcode <= 8) return Push({Tag::kInt, opcode - 3});
    if (opcode <= 10) return Push({Tag::kLong, opcode - 9});
    if (opcode <= 13) return Push({Tag::kFloat, 0, opcode - 11.0});
    if (opcode <= 15) return Push({Tag::kDouble, 0, opcode - 14.0});
    if (opcode == 16) return Push({Tag::kInt, static_cast<int8_t>(reader_.U1())});
    if (opcode == 17) return Push({Tag::kInt, S2()});
    return {.op = Op::kConstant,
            .constant = pool_.Loadable(reader_.Unsigned(opcode == 18 ? 1 : 2))};
  }

  Instruction DecodeWide(int opcode) {
    const size_t local = reader_.U2();
    if (opcode >= 21 && opcode <= 25) return {Op::kLoad, kTypes[opcode - 21], 0, local};
    if (opcode >= 54 && opcode <= 58) return {Op::kStore, kTypes[opcode - 54], 0, local};
    if (opcode == 132) return {Op::kIncrement, 'I', S2(), local};
    if (opcode != 169) Damaged("its code widens an instruction that has no wide form");
    return {Op::kReturnFromSubroutine, 0, 0, local};
  }

  Instruction DecodeSwitch(bool is_table) {
    reader_.Take(3 - start_ % 4);
    Instruction instruction{Op::kSwitch};
    const size_t otherwise = Target(S4());
    const int64_t low = is_table ? S4() : 0;
    const int64_t count = is_table ? S4() - low + 1 : S4();
    for (int64_t i = 0; i < count; ++i) {
      const auto key = static_cast<int32_t>(is_table ? low + i : S4());
      if (i > 0 && key <= instruction.keys.back()) Damaged("the keys of a switch are out of order");
      instruction.keys.push_back(key);
      instruction.targets.push_back(Target(S4()));
    }
    instruction.targets.push_back(otherwise);
    return instruction;
  }

  Instruction DecodeObjectInstruction(int opcode) {
    const auto with = [&](Op op, std::initializer_list<Tag> tags, size_t padding = 0) {
      Instruction instruction{.op = op, .constant = pool_.At(reader_.U2(), tags)};
      reader_.Take(padding);
      return instruction;
    };
    switch (opcode) {
      case 178: return with(Op::kGetStatic, {Tag::kField});
      case 179: return with(Op::kPutStatic, {Tag::kField});
      case 180: return with(Op::kGetField, {Tag::kField});
      case 181: return with(Op::kPutField, {Tag::kField});
      case 182: return with(Op::kInvokeVirtual, {Tag::kMethod});
      case 183: return with(Op::kInvokeSpecial, {Tag::kMethod, Tag::kInterfaceMethod});
      case 184: return with(Op::kInvokeStatic, {Tag::kMethod, Tag::kInterfaceMethod});
      case 185: return with(Op::kInvokeVirtual, {Tag::kInterfaceMethod}, 2);
      case 186: return with(Op::kInvokeDynamic, {Tag::kCallSite}, 2);
      case 187: return with(Op::kNew, {Tag::kClass});
      case 188: {
        const size_t element = reader_.U1() - size_t{4};
        if (element >= 8) Damaged("its code makes an array of an unknown type");
        return NewArray({'[', "ZCFDBSIJ"[element]}, 1);
      }
      case 189: return NewArray("[" + DescriptorOfClass(pool_.ClassName(reader_.U2())), 1);
      case 190: return {Op::kArrayLength};
      case 191: return {Op::kThrow};
      case 192: return with(Op::kCheckCast, {Tag::kClass});
      case 193: return with(Op::kInstanceOf, {Tag::kClass});
      case 194: return {Op::kMonitorEnter};
      case 195: return {Op::kMonitorExit};
      default: {
        const std::string name = pool_.ClassName(reader_.U2());
        return NewArray(name, reader_.U1());
      }
    }
  }

  static Instruction NewArray(const std::string& name, size_t lengths) {
    CheckClassName(name);
    if (lengths == 0 || lengths > name.find_first_not_of('[')) {
      Damaged("its code gives an array the wrong number of lengths");
    }
    Instruction instruction = OnClass(Op::kNewArray, name);
    instruction.number = static_cast<int>(lengths);
    return instruction;
  }

  ByteReader reader_;
  ConstantPool& pool_;
  size_t start_ = 0;                  // of the instruction at hand
  std::map<size_t, size_t> indices_;  // by offset
};

}  // namespace

void DecodeCode(std::string_view attribute, ConstantPool& pool, Method& method) {
  ByteReader reader(attribute);
  reader.Take(4);  // The sizes of the stack and of the locals follow from the code.
  const std::string_view bytes = reader.Take(reader.U4());
  if (bytes.empty() || bytes.size() > kMostCodeBytes) Damaged("a method is empty or too long");
  Decoder decoder(bytes, pool);
  method.code = decoder.DecodeAll();

  for (size_t count = reader.U2(); count > 0; --count) {
    const size_t start = decoder.IndexAt(reader.U2());
    const size_t end = decoder.IndexFrom(reader.U2());
    const size_t target = decoder.IndexAt(reader.U2());
    const size_t caught = reader.U2();
    method.handlers.push_back(
        {start, end, target, caught == 0 ? "java.lang.Throwable" : pool.ClassName(caught)});
  }
  ForEachAttribute(reader, pool, [&](const std::string& name, std::string_view content) {
    if (name != "LineNumberTable") return;
    ByteReader lines(content);
    for (size_t count = lines.U2(); count > 0; --count) {
      const size_t index = decoder.IndexFrom(lines.U2());
      const int line = lines.U2();
      if (index < method.code.size()) method.code[index].line = line;
    }
  });
  for (size_t i = 1; i < method.code.size(); ++i) {
    if (method.code[i].line == 0) method.code[i].line = method.code[i - 1].line;
  }
}

}  // namespace kiln::bytecode
