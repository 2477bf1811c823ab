// The bootstraps that compilers use: lambdas, string concatenation, records and pattern switches.
#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "transpiler/bytecode/assembler.h"
#include "transpiler/bytecode/simplify.h"

namespace kiln::bytecode {
namespace {

using Tag = Constant::Tag;

constexpr char kObject[] = "Ljava.lang.Object;";
constexpr char kString[] = "Ljava.lang.String;";
constexpr char kBuilder[] = "java.lang.StringBuilder";
constexpr int kHelper = kStatic | kPrivate | kSynthetic;

enum HandleKind : uint8_t { kReadsField = 1, kCallsStatic = 6, kCallsSpecial, kConstructs };
enum LambdaFlag : uint8_t { kIsSerializable = 1, kHasMarkers = 2, kHasBridges = 4 };

class Arguments {
 public:
  Arguments(const ClassFile& file, const Constant& site) {
    if (site.integer >= std::ssize(file.bootstraps)) Damaged("a bootstrap method is missing");
    const Bootstrap& bootstrap = file.bootstraps[site.integer];
    rest_ = bootstrap.arguments;
    method_ = bootstrap.method->owner + "/" + bootstrap.method->name;
  }

  const std::string& method() const { return method_; }
  bool empty() const { return rest_.empty(); }
  const Constant& Take() {
    if (empty()) Damaged(method_ + " gets too few arguments");
    const Constant& first = *rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }
  const Constant& Take(Tag tag) {
    const Constant& first = Take();
    if (first.tag != tag) Damaged(method_ + " gets an argument of the wrong kind");
    return first;
  }

 private:
  std::span<const ConstantPointer> rest_;
  std::string method_;
};

// Text

void StartText(Assembler& code) {
  code.Add(OnClass(Op::kNew, kBuilder));
  code.Duplicate();
  code.Add(OnMember(Op::kInvokeSpecial, kBuilder, kConstructorName, "()V"));
}

void Append(Assembler& code, std::string type) {
  if (type == "B" || type == "S") type = "I";
  if (IsReference(type) && type != kString) type = kObject;
  code.Add(OnMember(Op::kInvokeVirtual, kBuilder, "append",
                    "(" + type + ")" + DescriptorOfClass(kBuilder)));
}

void AppendText(Assembler& code, const std::u16string& text) {
  if (text.empty()) return;
  code.Add(Push({.tag = Tag::kString, .text = text}));
  Append(code, kString);
}

void EndText(Assembler& code) {
  code.Add(OnMember(Op::kInvokeVirtual, kBuilder, "toString", std::string("()") + kString));
}

// In the recipe, the unit 1 stands for the next parameter and 2 for the next constant.
void Concatenate(Assembler& code, const std::u16string& recipe, Arguments& constants) {
  StartText(code);
  std::u16string text;
  size_t next = 0;
  for (const char16_t unit : recipe) {
    if (unit != 1) {
      text += unit == 2 ? constants.Take(Tag::kString).text : std::u16string(1, unit);
      continue;
    }
    if (next == code.type().parameters.size()) Damaged("a concatenation lacks an operand");
    AppendText(code, std::exchange(text, {}));
    code.LoadParameter(next);
    Append(code, code.type().parameters[next++]);
  }
  AppendText(code, text);
  EndText(code);
}

// Records

void ReadComponent(Assembler& code, size_t parameter, const Constant& getter) {
  if (getter.integer != kReadsField || parameter >= code.type().parameters.size()) {
    Damaged("a method of a record is declared wrongly");
  }
  code.LoadParameter(parameter);
  code.Add(OnMember(Op::kGetField, getter.owner, getter.name, getter.descriptor));
  code.Convert(getter.descriptor, kObject);
}

void DescribeRecord(Assembler& code, const std::string& record, std::u16string_view names,
                    Arguments& getters) {
  StartText(code);
  code.Add(OnClass(Op::kConstant, record));
  code.Add(OnMember(Op::kInvokeVirtual, "java.lang.Class", "getSimpleName",
                    std::string("()") + kString));
  Append(code, kString);
  AppendText(code, u"[");
  while (!getters.empty()) {
    const std::u16string_view name = names.substr(0, names.find(u';'));
    names.remove_prefix(std::min(names.size(), name.size() + 1));
    AppendText(code, std::u16string(name) + u"=");
    ReadComponent(code, 0, getters.Take(Tag::kMethodHandle));
    Append(code, kObject);
    if (!getters.empty()) AppendText(code, u", ");
  }
  AppendText(code, u"]");
  EndText(code);
}

void HashRecord(Assembler& code, Arguments& getters) {
  code.PushInt(0);
  while (!getters.empty()) {
    code.PushInt(31);
    code.Add({Op::kArithmetic, 'I', static_cast<int>(Arithmetic::kMultiply)});
    ReadComponent(code, 0, getters.Take(Tag::kMethodHandle));
    code.Add(OnMember(Op::kInvokeStatic, "java.util.Objects", "hashCode",
                      MethodType{{kObject}, "I"}.Descriptor()));
    code.Add({Op::kArithmetic, 'I', static_cast<int>(Arithmetic::kAdd)});
  }
}

void RequireEqual(Assembler& code) {
  code.Add(OnMember(Op::kInvokeStatic, "java.util.Objects", "equals",
                    MethodType{{kObject, kObject}, "Z"}.Descriptor()));
  code.BranchAhead(Op::kIfZero, 'I', Condition::kEqual);
}

void RequireInstance(Assembler& code, size_t parameter, const std::string& class_name) {
  code.LoadParameter(parameter);
  code.Add(OnClass(Op::kInstanceOf, class_name));
  code.BranchAhead(Op::kIfZero, 'I', Condition::kEqual);
}

void CompareRecords(Assembler& code, const std::string& record, Arguments& getters) {
  if (code.type().parameters.size() != 2) Damaged("a method of a record is declared wrongly");
  RequireInstance(code, 1, record);
  while (!getters.empty()) {
    const Constant& getter = getters.Take(Tag::kMethodHandle);
    ReadComponent(code, 0, getter);
    ReadComponent(code, 1, getter);
    RequireEqual(code);
  }
  code.PushInt(1);
  code.Return();
  code.Land();
  code.PushInt(0);
}

void WriteRecordMethod(Assembler& code, const std::string& name, Arguments& arguments) {
  const std::string& record = arguments.Take(Tag::kClass).owner;
  const std::u16string& names = arguments.Take(Tag::kString).text;
  if (name == "toString") return DescribeRecord(code, record, names, arguments);
  if (name == "hashCode") return HashRecord(code, arguments);
  CompareRecords(code, record, arguments);
}

// Switches

void RequireEnumName(Assembler& code, const Constant& name) {
  code.LoadParameter(0);
  code.Add(OnMember(Op::kInvokeVirtual, "java.lang.Enum", "name", std::string("()") + kString));
  code.Add(Push(name));
  RequireEqual(code);
}

// The label is EnumDesc.of(ClassDesc.of(class), name).
void RequireEnumConstant(Assembler& code, const ClassFile& file, const Constant& label) {
  Arguments constant(file, label);
  constant.Take(Tag::kMethodHandle);
  Arguments owner(file, constant.Take(Tag::kDynamic));
  owner.Take(Tag::kMethodHandle);
  const std::u16string& name = owner.Take(Tag::kString).text;
  const std::string class_name(name.begin(), name.end());
  CheckClassName(class_name);
  RequireInstance(code, 0, class_name);
  RequireEnumName(code, constant.Take(Tag::kString));
}

// The subject is a Character or a Number.
void RequireInteger(Assembler& code, const Constant& label) {
  code.LoadParameter(0);
  code.Add(Push(label));
  code.Add(OnMember(Op::kInvokeStatic, "kiln.lang.Bytecode", "matchesInteger",
                    MethodType{{kObject, "I"}, "Z"}.Descriptor()));
  code.BranchAhead(Op::kIfZero, 'I', Condition::kEqual);
}

// Yields the index of the first label that fits, from the one that the second parameter gives.
void ChooseLabel(Assembler& code, const ClassFile& file, bool is_enum, Arguments& labels) {
  if (code.type().parameters.size() != 2) Damaged("a switch is declared wrongly");
  code.LoadParameter(0);
  code.BranchAhead(Op::kIfZero, 'L', Condition::kUnequal);
  code.PushInt(-1);
  int index = 0;
  for (; !labels.empty(); ++index) {
    code.Return();
    code.Land();
    code.LoadParameter(1);
    code.PushInt(index);
    code.BranchAhead(Op::kIf, 'I', Condition::kGreater);
    const Constant& label = labels.Take();
    if (label.tag == Tag::kClass) {
      RequireInstance(code, 0, label.owner);
    } else if (label.tag == Tag::kInt) {
      RequireInteger(code, label);
    } else if (label.tag == Tag::kDynamic) {
      RequireEnumConstant(code, file, label);
    } else if (is_enum) {
      RequireEnumName(code, label);
    } else {
      code.Add(Push(label));
      code.LoadParameter(0);
      RequireEqual(code);
    }
    code.PushInt(index);
  }
  code.Return();
  code.Land();
  code.PushInt(index);
}

// Lambdas

Method LambdaFactory(const ClassFile& lambda, const Constant& site) {
  Assembler code(kHelper, "$make", site.descriptor);
  code.Add(OnClass(Op::kNew, lambda.name));
  code.Duplicate();
  code.LoadParameters();
  code.Add(OnMember(Op::kInvokeSpecial, lambda.name, kConstructorName,
                    MethodType{code.type().parameters, "V"}.Descriptor()));
  return code.Finish();
}

Method LambdaConstructor(const ClassFile& lambda, const MethodType& site) {
  Assembler code(kPrivate, std::string(kConstructorName),
                 MethodType{site.parameters, "V"}.Descriptor());
  code.LoadThis();
  code.Add(OnMember(Op::kInvokeSpecial, kObjectClass, kConstructorName, "()V"));
  for (size_t i = 0; i < lambda.fields.size(); ++i) {
    code.LoadThis();
    code.LoadParameter(i);
    code.Add(OnMember(Op::kPutField, lambda.name, lambda.fields[i].name, site.parameters[i]));
  }
  return code.Finish();
}

// `exact` is the type of the method once the interface's type variables have their values.
void CallTarget(Assembler& code, const ClassFile& lambda, const Constant& target,
                const MethodType& exact) {
  if (target.descriptor[0] != '(') Damaged("the body of a lambda is a field");
  MethodType wanted = ParseMethodType(target.descriptor);
  if (target.integer == kConstructs) {
    code.Add(OnClass(Op::kNew, target.owner));
    code.Duplicate();
    wanted.result = DescriptorOfClass(target.owner);
  } else if (target.integer != kCallsStatic) {
    wanted.parameters.insert(wanted.parameters.begin(), DescriptorOfClass(target.owner));
  }
  const std::vector<std::string>& given = code.type().parameters;
  if (given.size() != exact.parameters.size() ||
      lambda.fields.size() + given.size() != wanted.parameters.size()) {
    Damaged("a lambda and its body differ in their parameters");
  }
  for (const Field& field : lambda.fields) {
    code.LoadThis();
    code.Add(OnMember(Op::kGetField, lambda.name, field.name, field.descriptor));
  }
  for (size_t i = 0; i < given.size(); ++i) {
    code.LoadParameter(i);
    code.Convert(given[i], exact.parameters[i]);
    code.Convert(exact.parameters[i], wanted.parameters[lambda.fields.size() + i]);
  }
  const bool is_special = target.integer == kCallsSpecial || target.integer == kConstructs;
  const Op call = target.integer == kCallsStatic ? Op::kInvokeStatic
                  : is_special                   ? Op::kInvokeSpecial
                                                 : Op::kInvokeVirtual;
  code.Add(OnMember(call, target.owner, target.name, target.descriptor));
  code.Convert(wanted.result, code.type().result);
}

ClassFile MakeLambda(const std::string& name, const Constant& site, Arguments& arguments) {
  const MethodType type = ParseMethodType(site.descriptor);
  if (type.result[0] != 'L') Damaged("a lambda has no interface");
  ClassFile lambda{{kFinal | kSynthetic, name}, kObjectClass, {NameOfDescriptor(type.result)}};
  for (const std::string& captured : type.parameters) {
    const std::string field = "captured" + std::to_string(lambda.fields.size());
    lambda.fields.push_back({{kPrivate | kFinal, field}, captured, nullptr});
  }
  std::vector<std::string> descriptors{arguments.Take(Tag::kMethodType).descriptor};
  const Constant& target = arguments.Take(Tag::kMethodHandle);
  const MethodType exact = ParseMethodType(arguments.Take(Tag::kMethodType).descriptor);

  const int64_t flags = arguments.empty() ? 0 : arguments.Take(Tag::kInt).integer;
  const auto count_of = [&](LambdaFlag flag) {
    return (flags & flag) != 0 ? arguments.Take(Tag::kInt).integer : 0;
  };
  if ((flags & kIsSerializable) != 0) lambda.interfaces.emplace_back("java.io.Serializable");
  for (int64_t count = count_of(kHasMarkers); count > 0; --count) {
    lambda.interfaces.push_back(arguments.Take(Tag::kClass).owner);
  }
  for (int64_t count = count_of(kHasBridges); count > 0; --count) {
    descriptors.push_back(arguments.Take(Tag::kMethodType).descriptor);
  }

  lambda.methods = {LambdaFactory(lambda, site), LambdaConstructor(lambda, type)};
  if (site.name.starts_with('<')) Damaged("the method of a lambda is misnamed");
  for (const std::string& descriptor : descriptors) {
    Assembler code(kPublic, site.name, descriptor);
    CallTarget(code, lambda, target, exact);
    lambda.methods.push_back(code.Finish());
  }
  return lambda;
}

class Linker {
 public:
  explicit Linker(ClassFile& file) : file_(file) {}

  std::vector<ClassFile> LinkAll() {
    // Only serialization calls it, and it would make every serializable lambda a second time.
    std::erase_if(file_.methods,
                  [](const Method& one) { return one.name == "$deserializeLambda$"; });
    std::map<ConstantPointer, Instruction> linked;
    for (Method& method : file_.methods) {
      for (Instruction& instruction : method.code) {
        if (instruction.op != Op::kInvokeDynamic) continue;
        const ConstantPointer site = instruction.constant;
        if (!linked.contains(site)) linked.emplace(site, Link(*site));
        instruction.op = linked.at(site).op;
        instruction.constant = linked.at(site).constant;
      }
    }
    std::ranges::move(helpers_, std::back_inserter(file_.methods));
    return std::move(lambdas_);
  }

 private:
  Instruction Link(const Constant& site) {
    Arguments arguments(file_, site);
    const std::string& bootstrap = arguments.method();
    if (bootstrap.starts_with("java.lang.invoke.LambdaMetafactory/")) {
      const std::string name = file_.name + "$$Lambda$" + std::to_string(lambdas_.size() + 1);
      lambdas_.push_back(MakeLambda(name, site, arguments));
      return OnMember(Op::kInvokeStatic, name, "$make", site.descriptor);
    }
    const std::string name = "$site-" + std::to_string(helpers_.size() + 1);
    Assembler code(kHelper, name, site.descriptor);
    if (bootstrap == "java.lang.invoke.StringConcatFactory/makeConcatWithConstants") {
      Concatenate(code, arguments.Take(Tag::kString).text, arguments);
    } else if (bootstrap == "java.lang.invoke.StringConcatFactory/makeConcat") {
      Concatenate(code, std::u16string(code.type().parameters.size(), 1), arguments);
    } else if (bootstrap == "java.lang.runtime.ObjectMethods/bootstrap") {
      WriteRecordMethod(code, site.name, arguments);
    } else if (bootstrap.starts_with("java.lang.runtime.SwitchBootstraps/")) {
      ChooseLabel(code, file_, bootstrap.ends_with("/enumSwitch"), arguments);
    } else {
      return Failure("BootstrapMethodError", bootstrap,
                     "Kiln cannot link a call with the bootstrap " + bootstrap);
    }
    helpers_.push_back(code.Finish());
    return OnMember(Op::kInvokeStatic, file_.name, name, site.descriptor);
  }

  ClassFile& file_;
  std::vector<Method> helpers_;
  std::vector<ClassFile> lambdas_;
};

}  // namespace

std::vector<ClassFile> LinkCallSites(ClassFile& file) { return Linker(file).LinkAll(); }

}  // namespace kiln::bytecode
