// The calls of the JDK whose meaning depends on the code that makes them.
#include <map>

#include "runtime/core/host/missing.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/bytecode/assembler.h"
#include "transpiler/bytecode/simplify.h"

namespace kiln::bytecode {
namespace {

constexpr int kHelper = kStatic | kPrivate | kSynthetic;
constexpr char kObject[] = "Ljava.lang.Object;";
constexpr char kHandles[] = "java.lang.invoke.MethodHandles";
constexpr char kLookup[] = "java.lang.invoke.MethodHandles$Lookup";

// The result that is declared by a method which takes any arguments, or else nothing.
std::string ResultIfPolymorphic(const Constant& call) {
  const std::string& name = call.name;
  if (call.owner == "java.lang.invoke.MethodHandle") {
    return name == "invoke" || name == "invokeExact" ? kObject : "";
  }
  if (call.owner != "java.lang.invoke.VarHandle" || name == "getClass") return "";
  if (name.starts_with("set")) return "V";
  if (name == "compareAndSet" || name.starts_with("weakCompareAndSet")) return "Z";
  return name.starts_with("get") || name.starts_with("compareAndExchange") ? kObject : "";
}

// It takes the handle first, and passes the rest in an array.
Method PolymorphicCall(const std::string& name, const Constant& call) {
  MethodType type = ParseMethodType(call.descriptor);
  type.parameters.insert(type.parameters.begin(), DescriptorOfClass(call.owner));
  const std::string array = std::string("[") + kObject;
  Assembler code(kHelper, name, type.Descriptor());
  code.LoadParameter(0);
  code.PushInt(std::ssize(type.parameters) - 1);
  Instruction make_array = OnClass(Op::kNewArray, array);
  make_array.number = 1;
  code.Add(make_array);
  for (size_t i = 1; i < type.parameters.size(); ++i) {
    code.Duplicate();
    code.PushInt(static_cast<int64_t>(i) - 1);
    code.LoadParameter(i);
    code.Convert(type.parameters[i], kObject);
    code.Add({Op::kArrayStore, 'L'});
  }
  const std::string result = ResultIfPolymorphic(call);
  code.Add(OnMember(Op::kInvokeVirtual, call.owner, call.name, "(" + array + ")" + result));
  code.Convert(result, type.result);
  return code.Finish();
}

Method LookupOfCaller(const std::string& name, const std::string& caller) {
  const std::string lookup = DescriptorOfClass(kLookup);
  Assembler code(kHelper, name, "()" + lookup);
  code.Add(OnMember(Op::kInvokeStatic, kHandles, "publicLookup", "()" + lookup));
  code.Add(Push({.tag = Constant::Tag::kClass, .owner = caller}));
  code.Add(OnMember(Op::kInvokeVirtual, kLookup, "in", "(Ljava.lang.Class;)" + lookup));
  return code.Finish();
}

}  // namespace

void LinkHandleCalls(ClassFile& file) {
  std::vector<Method> helpers;
  std::map<ConstantPointer, ConstantPointer> linked;
  for (Method& method : file.methods) {
    for (Instruction& instruction : method.code) {
      const ConstantPointer call = instruction.constant;
      const bool is_lookup =
          instruction.op == Op::kInvokeStatic && call->owner == kHandles && call->name == "lookup";
      if (!is_lookup &&
          (instruction.op != Op::kInvokeVirtual || ResultIfPolymorphic(*call).empty())) {
        continue;
      }
      if (!linked.contains(call)) {
        const std::string name = "$handle-" + std::to_string(helpers.size() + 1);
        helpers.push_back(is_lookup ? LookupOfCaller(name, file.name)
                                    : PolymorphicCall(name, *call));
        linked[call] =
            OnMember(Op::kInvokeStatic, file.name, name, helpers.back().descriptor).constant;
      }
      instruction.op = Op::kInvokeStatic;
      instruction.constant = linked[call];
    }
  }
  std::ranges::move(helpers, std::back_inserter(file.methods));
}

void AnswerProbes(Method& method) {
  std::set<size_t> joins;  // where the name may come from elsewhere
  for (const Instruction& each : method.code)
    joins.insert(each.targets.begin(), each.targets.end());
  for (size_t i = 1; i < method.code.size(); ++i) {
    const Instruction& before = method.code[i - 1];
    Instruction& call = method.code[i];
    if (call.op != Op::kInvokeStatic || call.constant->owner != "java.lang.Class" ||
        call.constant->name != "forName" || before.op != Op::kConstant ||
        before.constant->tag != Constant::Tag::kString || joins.contains(i)) {
      continue;
    }
    const std::string name = ToUtf8(NewString(before.constant->text));
    if (!JvmMayHaveClass(name) || FindClass(name) != nullptr) continue;
    const int line = call.line;
    call = Failure("ClassNotFoundException", name, "Kiln does not support the class " + name);
    call.line = line;
  }
}

}  // namespace kiln::bytecode
