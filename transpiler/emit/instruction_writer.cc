#include "transpiler/emit/instruction_writer.h"

#include <algorithm>

#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"
#include "transpiler/emit/counter_table.h"
#include "transpiler/emit/short_paths.h"
#include "transpiler/emit/spelling.h"
#include "transpiler/ir/class_facts.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/java_methods.h"
#include "transpiler/tree/facts.h"

namespace kiln::emit {
namespace {

using ir::Instruction;
using ir::Op;
using ir::ValueType;

bool IsRelease(const Instruction* instruction) { return instruction->op == Op::kRelease; }

// Whether the fields are stored only as an instance is made. A class's constructor sets them later.
bool HasFixedFields(const UserType& type) {
  return type.form == ClassForm::kPlain &&
         std::ranges::none_of(FactsOfType(&type)->fields, &FieldFacts::is_mutable);
}

// A longer vector is made by a call.
constexpr size_t kMaxItemsInLine = 6;

// What follows a value to test for a class whose instances are immediates; else empty.
std::string_view ImmediateTest(const Type* type) {
  if (type == &kCharacterType) return ".IsChar()";
  if (type == &kBooleanType) return ".IsBoolean()";
  if (type == &kDoubleType) return ".IsDouble()";
  return type == &kIntegerType ? ".IsSmall(SmallKind::kInteger)" : "";
}

// An `instance?` that makes no call, or else empty. `type` is the C++ for `tested`.
std::string InstanceTestInLine(const std::string& value, const Type* tested,
                               const std::string& type) {
  if (tested == &kLongType) return "IsLong(" + value + ")";
  if (tested == &kObjectType) return "!" + value + ".IsNil()";
  if (const std::string_view test = ImmediateTest(tested); !test.empty()) {
    return value + std::string(test);
  }
  if (tested->interface != Interface::kNone) {
    return "Implements(" + value + ", Interface::" + type.substr(0, type.rfind("Type")) + ")";
  }
  return ir::HasNoSubclass(tested) ? value + ".Is(" + type + ")" : "";
}

// Whether no value is of exactly this class.
bool IsAbstract(const Type* type) {
  return type->kind == TypeKind::kInterface || type == &kInputStreamType ||
         type == &kOutputStreamType ||
         (HasUserMethods(type) && static_cast<const UserType*>(type)->form >= ClassForm::kAbstract);
}

// Whether a call searches for a method, and its result depends only on the receiver's type.
bool SeeksFixedMethod(const Instruction& call) {
  using enum ir::Intrinsic;
  const auto is_constant = [](const Instruction* value) { return value->op == Op::kConstant; };
  return (CallsAny(call, {kFindOwnMethod, kRequireOwnMethod, kFindOverride}) ||
          SeeksJavaMethod(call)) &&
         std::all_of(call.operands.begin() + 1, call.operands.end(), is_constant);
}

// Whether a call converts to int what may be a method's argument or result.
bool MayUnboxInteger(const Instruction& call) {
  return CallsMember(call, ir::Intrinsic::kUncheckedToInt) ||
         (CallsMember(call, ir::Intrinsic::kToInt) && MayRunClojure(*call.operands[0]));
}

// A match is a boolean to the IR, and in C++ also says where the fields are.
std::string_view DeclaredType(const Instruction& value) {
  if (IsShownObject(value)) return "debug::Local";
  return value.op == Op::kMatchLayout ? "const FieldIndices*" : CppType(value.type);
}

}  // namespace

bool IsWrittenAtItsUse(const Instruction& value) {
  // Boxing a long may allocate.
  return value.op == Op::kWiden ||
         (value.op == Op::kBox && value.operands[0]->type != ValueType::kLong);
}

InstructionWriter::InstructionWriter(const ir::Function& function, Symbols& symbols,
                                     ConstantPool& pool, const SiteTable& sites, CodeWriter& code)
    : function_(function),
      symbols_(symbols),
      pool_(pool),
      sites_(sites),
      code_(code),
      prefers_small_code_(symbols.unit().is_for_debugger || IsCold(function)),
      lookup_groups_(function),
      is_used_(function.instruction_limit()),
      variables_(function.instruction_limit()) {
  ForEachInstruction(function, [&](Instruction& instruction) {
    ForEachUse(instruction, [&](const Instruction* value) { is_used_[value->id] = true; });
    for (const Instruction* operand : instruction.operands) {
      if (IsConstruction(instruction) && IsRelease(operand)) awaits_allocation_.insert(operand);
    }
  });
  if (!symbols.unit().is_for_debugger) return;
  const LocalViews& views = views_.emplace(function);
  for (const Instruction* parameter : function.entry()->parameters) {
    variables_[parameter->id] = views.ParameterName(*parameter);
  }
}

void InstructionWriter::DeclareViews() {
  if (views_) views_->Declare(code_);
}

std::string InstructionWriter::Declarator(std::string_view type) const {
  return (views_ ? "KILN_UNSHOWN " : "") + std::string(type) + " ";
}

std::string InstructionWriter::Variable(const Instruction& value) {
  std::string& variable = variables_[value.id];
  if (variable.empty()) variable = Stem(value.name) + "_" + std::to_string(++variable_count_);
  return variable;
}

std::string InstructionWriter::Constant(const Instruction& constant) {
  const Value value = constant.constant;
  if (IsIntegerType(constant.type)) {
    return LongLiteral(value.IsSmall() ? value.AsSmallInteger() : UnboxLong(value));
  }
  switch (constant.type) {
    case ValueType::kDouble: return DoubleLiteral(value.AsDouble());
    case ValueType::kFloat: return DoubleLiteral(value.AsFloat());
    case ValueType::kChar: return "char16_t{" + std::to_string(value.AsChar()) + "}";
    case ValueType::kBoolean: return value.IsTruthy() ? "true" : "false";
    default: break;
  }
  const std::string text =
      pool_.Expression(value, constant.line ? constant.line.number : function_.line);
  return text.front() == '&' ? "Value(" + text + ")" : text;
}

std::string InstructionWriter::Operand(const Instruction& value) {
  switch (value.op) {
    case Op::kConstant: return Constant(value);
    case Op::kFunctionObject: return "Value(&" + symbols_.FunctionObject(*value.family) + ")";
    case Op::kBind: return Variable(value) + (IsShownObject(value) ? ".value" : "");
    default: return IsWrittenAtItsUse(value) ? Expression(value) : Variable(value);
  }
}

std::vector<std::string> InstructionWriter::Operands(const Instruction& instruction, size_t first) {
  std::vector<std::string> operands;
  for (size_t i = first; i < instruction.operands.size(); ++i) {
    operands.push_back(Operand(*instruction.operands[i]));
  }
  return operands;
}

std::string InstructionWriter::Call(const std::string& function, const Instruction& instruction) {
  return function + "(" + CommaSeparated(Operands(instruction)) + ")";
}

std::string InstructionWriter::Items(const Instruction& instruction, size_t first) {
  // A temporary would stay in the frame, and keep what has been released.
  if (first == instruction.operands.size() ||
      std::ranges::any_of(instruction.operands, IsRelease)) {
    return ScratchItems(instruction, first);
  }
  return "Items({" + CommaSeparated(Operands(instruction, first)) + "})";
}

// Items in an array that the callee may clear.
std::string InstructionWriter::ScratchItems(const Instruction& instruction, size_t first) {
  if (first == instruction.operands.size()) return "{}";
  const std::string items = CommaSeparated(Operands(instruction, first));
  std::string array = "items_" + std::to_string(++variable_count_);
  code_.Statement(Declarator("Value") + array + "[] = {" + items + "};", instruction.line);
  if (std::ranges::any_of(instruction.operands, IsRelease)) array_to_release_ = array;
  return array;
}

std::string InstructionWriter::ClosureOf(const Instruction& instruction,
                                         const Instruction& closure) {
  return Operand(closure) + ".As<" + symbols_.ClosureLayout(*instruction.family) + ">()->";
}

// Whether the instruction allocates in line, and then stores its operands.
bool InstructionWriter::IsConstruction(const Instruction& instruction) const {
  if (instruction.op == Op::kVector) {
    return !prefers_small_code_ && !instruction.operands.empty() &&
           instruction.operands.size() <= kMaxItemsInLine;
  }
  return instruction.op == Op::kClosure || instruction.op == Op::kNewInstance ||
         instruction.op == Op::kShapedMap;
}

std::string InstructionWriter::LookUp(const Instruction& lookup) {
  const bool has_fallback = lookup.operands.size() > 1;
  const std::string collection = Operand(*lookup.operands[0]);
  const std::string arguments =
      CommaSeparated({collection, pool_.Initializer(lookup.constant, 0),
                      has_fallback ? Operand(*lookup.operands[1]) : "kAbsent"});
  LookUpGroups::Group* group = prefers_small_code_ ? nullptr : lookup_groups_.Of(lookup);
  if (group == nullptr) {
    return (has_fallback ? "LookUpOr(" : "LookUp(") + pool_.NewSite("KeywordSite") + ", " +
           arguments + ")";
  }
  if (group->variable.empty()) {
    std::vector<std::string> keywords;
    keywords.reserve(group->keywords.size());
    for (const Value keyword : group->keywords) keywords.push_back(pool_.Initializer(keyword, 0));
    group->variable = "places_" + std::to_string(++variable_count_);
    code_.Statement("KeyPlaces " + group->variable + " = FindKeyPlaces(" + collection + ", " +
                        pool_.Array("Value", keywords) + ");",
                    lookup.line);
  }
  const auto index = std::ranges::find(group->keywords, lookup.constant) - group->keywords.begin();
  return "LookUpAt(" + group->variable + ".Of(" + std::to_string(index) + "), " + arguments + ")";
}

std::string InstructionWriter::ClassTest(const Instruction& test) {
  const std::string operand = Operand(*test.operands[0]);
  const std::string type = pool_.TypeReference(test.tested);
  if (test.op == Op::kHasType) return operand + ".Is(" + type + ")";
  std::string in_line = InstanceTestInLine(operand, test.tested, type);
  if (IsJavaMethod(function_.family) && IsPrimitive(test.tested->component)) {
    in_line = operand + ".Is(" + type + ")";
  }
  if (in_line.empty() && test.op == Op::kInstanceOf && !prefers_small_code_) {
    std::string at_site =
        "IsInstanceAt(" + CommaSeparated({pool_.NewSite("InstanceSite"), operand, type}) + ")";
    if (test.tested != &kNumberType) return at_site;
    return operand + ".IsFixnum() || " + operand + ".IsDouble() || " + operand +
           std::string(ImmediateTest(&kIntegerType)) + " || " + at_site;
  }
  // Java code often holds an object by its superclass.
  const bool is_likely_subclass =
      IsAbstract(test.tested) ||
      (IsJavaMethod(function_.family) && test.tested->kind != TypeKind::kArray);
  if (in_line.empty() && test.op != Op::kInstanceOf && is_likely_subclass && !prefers_small_code_) {
    return (test.op == Op::kCast ? "CastToAt(" : "CheckReceiverAt(") +
           CommaSeparated({pool_.NewSite("CastSite"), operand, type}) + ")";
  }
  if (in_line.empty()) {
    const char* function = test.op == Op::kInstanceOf ? "IsInstance("
                           : test.op == Op::kCast     ? "CastTo("
                                                      : "CheckReceiver(";
    return function + operand + ", " + type + ")";
  }
  if (test.op == Op::kInstanceOf) return in_line;
  const std::string or_nil = test.op == Op::kCast ? " || " + operand + ".IsNil()" : "";
  return "CastIf(" + CommaSeparated({operand, in_line + or_nil, type}) + ")";
}

std::string InstructionWriter::HostCall(const Instruction& call) {
  const std::string function = symbols_.Member(*call.member);
  if (prefers_small_code_) return Call(function, call);
  if (SeeksFixedMethod(call)) {
    std::vector<std::string> arguments = Operands(call);
    arguments.insert(arguments.begin(), pool_.NewSite("OwnMethodSite"));
    return function + "At(" + CommaSeparated(arguments) + ")";
  }
  return Call(MayUnboxInteger(call) ? "IntegerOr<" + function + ">" : InLineForm(call, function),
              call);
}

std::string InstructionWriter::Expression(const Instruction& instruction) {
  const auto operand = [&](size_t index) { return Operand(*instruction.operands[index]); };
  const auto var_call = [&](const std::string& function) {
    std::vector<std::string> arguments = Operands(instruction);
    arguments.insert(arguments.begin(), pool_.VarReference(instruction.var));
    return function + "(" + CommaSeparated(arguments) + ")";
  };
  const auto field = [&] {
    return "FieldOf(" + operand(0) + ", " + std::to_string(instruction.index) + ")";
  };

  if (const std::string_view path = sites_.ShortPath(instruction); !path.empty()) {
    return std::string(path) + "(" + CommaSeparated(Operands(instruction)) + ", " +
           sites_.Marking(instruction) + ")";
  }
  switch (instruction.op) {
    case Op::kBox: return BoxExpression(instruction.operands[0]->type, operand(0));
    case Op::kWiden: return Call("LongToDouble", instruction);
    case Op::kLiteral: return operand(0);
    case Op::kUnbox:
      if (instruction.type == ValueType::kInt &&
          (instruction.operands[0]->op == Op::kGetField || IsJavaMethod(function_.family))) {
        return Call("IntegerOr<ToInt>", instruction);
      }
      if (instruction.type == ValueType::kLong && !prefers_small_code_) {
        return Call("AnyLongOrConverted", instruction);
      }
      return UnboxExpression(instruction.type, operand(0));
    case Op::kHolds:
      return instruction.tested == &kLongType ? Call("IsLong", instruction)
                                              : operand(0) + ".IsDouble()";
    case Op::kSame: {
      const std::vector<std::string> sides = Operands(instruction);
      return sides[0] + " == " + sides[1];
    }
    case Op::kRelease: return "Release(" + Variable(*instruction.operands[0]) + ")";
    case Op::kStop: return "debug::Stop()";
    case Op::kBind: return IsShownObject(instruction) ? "{" + operand(0) + "}" : operand(0);
    case Op::kShow:
      if (!views_) return "";
      return views_->Show(instruction, instruction.shown ? Variable(*instruction.shown) : "");
    case Op::kCount: return CountExpression(instruction.index);
    case Op::kReadVar: return var_call("DerefVar");
    case Op::kDefineRoot: return var_call("DefineRoot");
    case Op::kDefineMeta: return var_call("DefineMeta");
    case Op::kAssignVar: return var_call("AssignVar");
    case Op::kClosure: {
      const ir::Function* variant = instruction.variant;
      const std::string layout = symbols_.ClosureLayout(*instruction.family);
      return "NewTracked<" + layout + ">(" +
             symbols_.FunctionClass(variant != nullptr ? *variant->family : *instruction.family) +
             ")";
    }
    case Op::kCapture:
      return ClosureOf(instruction, *instruction.operands[0]) +
             Symbols::CaptureField(*instruction.family, instruction.index);
    case Op::kCall: return Call(symbols_.Function(*instruction.callee), instruction);
    case Op::kInvoke: {
      if (instruction.operands.size() <= 1 + kMaxDirectArguments)
        return Call("Invoke", instruction);
      const std::string function = operand(0);
      return "InvokeMany(" + function + ", " + ScratchItems(instruction, 1) + ")";
    }
    case Op::kMethodAt:
      return "MethodAt(" + pool_.NewMethodSite(instruction.var) + ", " + operand(0) + ")";
    case Op::kCountTailCall: return Call("CountTailCall", instruction);
    case Op::kLoad: return symbols_.Load(ToUtf8(instruction.constant)) + "()";
    case Op::kLookUp: return LookUp(instruction);
    case Op::kMatchLayout:
      return "MatchLayout(" + pool_.NewLayoutSite("LayoutSite", instruction.constant) + ", " +
             operand(0) + ")";
    case Op::kMatchPlaces:
      return "MatchPlaces(" + pool_.NewLayoutSite("PlacesSite", instruction.constant) + ", " +
             operand(0) + ")";
    case Op::kMatchedField:
      return "MatchedField(" + CommaSeparated(Operands(instruction)) + ", " +
             std::to_string(instruction.index) + ")";
    case Op::kVector:
      if (!IsConstruction(instruction)) return "NewVector(" + Items(instruction) + ")";
      return "NewUnfilledVector(" + std::to_string(instruction.operands.size()) + ")";
    case Op::kMap: return "NewMapLiteral(" + Items(instruction) + ")";
    case Op::kSet: return "NewSetLiteral(" + Items(instruction) + ")";
    case Op::kRestArguments: return "NewArraySeq(" + Items(instruction) + ")";
    case Op::kShapedMap:
      return "NewTracked<Instance>(" + pool_.Shape(instruction.constant) + ", " +
             std::to_string(instruction.operands.size()) + " * sizeof(Value))";
    case Op::kHostCall: return HostCall(instruction);
    case Op::kCppCall: return Call(instruction.glue->name, instruction);
    case Op::kCppSlot: {
      const std::string slot = Variable(instruction) + "_slot";
      code_.Line(Declarator("interop::Slot<" + std::to_string(instruction.index) + ", " +
                            PrText(instruction.constant) + ">") +
                 slot + ";");
      return "&" + slot;
    }
    case Op::kDynamicHostCall: {
      const std::string set = pool_.OverloadSet(*instruction.dynamic_call);
      return "CallOverloaded(" + set + ", " + ScratchItems(instruction) + ")";
    }
    case Op::kCast:
    case Op::kCastReceiver:
    case Op::kHasType:
    case Op::kInstanceOf: return ClassTest(instruction);
    case Op::kNewInstance: {
      const auto& type = static_cast<const UserType&>(*instruction.tested);
      const size_t hidden = type.kind == TypeKind::kRecord ? kHiddenRecordFields : 0;
      return (HasFixedFields(type) ? "NewFixedInstance(" : "NewInstance(") +
             symbols_.UserType(&type) + ", " + std::to_string(type.field_names.size + hidden) + ")";
    }
    case Op::kGetField: return instruction.is_volatile ? "LoadVolatile(" + field() + ")" : field();
    case Op::kSetField: {
      const std::string place = field();
      return instruction.is_volatile ? "StoreVolatile(" + place + ", " + operand(1) + ")"
                                     : place + " = Published(" + operand(1) + ")";
    }
    // These consist of stores.
    case Op::kFillClosure:
    case Op::kDropCaptures:
    // These are written elsewhere.
    case Op::kParameter:
    case Op::kConstant:
    case Op::kFunctionObject:
#define KILN_OP(...)
#define KILN_TERMINATOR(name, edn_name) case Op::k##name:
#include "transpiler/ir/ops.def"
      break;
  }
  return "";
}

// Fills in an object that has just been made, or empties a closure.
void InstructionWriter::WriteStores(const Instruction& instruction) {
  const auto store = [&](const std::string& place, const std::string& value) {
    code_.Line(place + " = " + value + ";");
  };
  const ir::Instructions& operands = instruction.operands;
  if (IsConstruction(instruction) && instruction.op != Op::kClosure) {
    const std::string part = instruction.op == Op::kVector ? "ItemOf(" : "FieldOf(";
    for (size_t i = 0; i < operands.size(); ++i) {
      store(part + Variable(instruction) + ", " + std::to_string(i) + ")", Operand(*operands[i]));
    }
  } else if (instruction.op == Op::kClosure || instruction.op == Op::kFillClosure) {
    const size_t first = instruction.op == Op::kFillClosure ? 1 : 0;
    const std::string closure = ClosureOf(instruction, first == 1 ? *operands[0] : instruction);
    for (size_t i = first; i < operands.size(); ++i) {
      store(closure + Symbols::CaptureField(*instruction.family, i - first), Operand(*operands[i]));
    }
  } else if (instruction.op == Op::kDropCaptures) {
    const ir::Family& family = *instruction.family;
    for (size_t i = 0; i < family.captures.size(); ++i) {
      const bool stays = std::ranges::any_of(operands, [&](const Instruction* kept) {
        return kept->op == Op::kCapture && kept->operands[0] == operands[0] && kept->index == i;
      });
      if (stays || family.captures[i].type != ValueType::kObject) continue;
      store(ClosureOf(instruction, *operands[0]) + Symbols::CaptureField(family, i), "kNil");
    }
  }
}

void InstructionWriter::Write(const Instruction& instruction) {
  if (IsWrittenAtItsUse(instruction) || awaits_allocation_.contains(&instruction)) return;
  std::string statement = Expression(instruction);
  if (is_used_[instruction.id] || IsConstruction(instruction) || instruction.op == Op::kBind) {
    statement = Declarator(DeclaredType(instruction)) + Variable(instruction) + " = " + statement;
  }
  if (!array_to_release_.empty())
    statement += "; Release(" + std::exchange(array_to_release_, "") + ")";
  if (!statement.empty()) code_.Statement(statement + ";", instruction.line);
  for (const Instruction* operand : instruction.operands) {
    if (awaits_allocation_.erase(operand) != 0) Write(*operand);
  }
  WriteStores(instruction);
  Hold(instruction);
}

void InstructionWriter::Hold(const Instruction& value) {
  if (value.is_held && !IsShownObject(value)) code_.Line("Hold(" + Variable(value) + ");");
}

}  // namespace kiln::emit
