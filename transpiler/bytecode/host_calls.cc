#include "transpiler/bytecode/host_calls.h"

#include <algorithm>

#include "runtime/core/host/missing.h"
#include "runtime/core/subclass.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/runtime_vars.h"
#include "transpiler/tree/class_units.h"

namespace kiln::bytecode {
namespace {

using ast::Node;

Value Named(const std::string& name) { return NewSymbol(kNil, NewString(name)); }

SourceForm& SourceOf(const ClassUnit& unit) {
  const Value path = NewString(unit.source_path);
  return *GcNew<SourceForm>(kNil, GcNew<SourceFile>(path, path), Position{1, 1},
                            CurrentNamespace());
}

}  // namespace

InClassFiles::InClassFiles() : restore_(CurrentBindingFrame()) {
  PushBindingPairs({{&var_ns, NamespaceNamed(MakeSymbol(kClassFilesNamespace)), &var_unchecked_math,
                     kFalse, &var_warn_on_reflection, kFalse}});
}

HostCalls::HostCalls(ClassUnit& unit, ast::Fn* function)
    : unit_(unit), source_(SourceOf(unit)), analyzer_(*this, source_) {
  findings = &unit.findings;
  is_lenient = is_imported = true;
  if (function == nullptr) return;
  analyzer_.place_.function = GcNew<Analyzer::Function>(analyzer_.place_.function, function);
  next_slot() += static_cast<int>(function->arities[0]->parameters.size());
  position() = function->position;
}

void HostCalls::WillUse(Var* var) {
  if (IsHomeOfClass(StrText(var->ns_name))) unit_.required.insert(StrText(var->ns_name));
}

void HostCalls::WillUse(const TypeFacts& type) {
  if (IsHomeOfClass(StrText(type.ns))) unit_.required.insert(StrText(type.ns));
}

const Type* HostCalls::BaseOfSubclasses(const Type& type) {
  try {
    return analyzer_.ResolveSuperclass(ClassValue(type));
  } catch (const CompileError&) {
    return nullptr;  // It is final, or an interface.
  }
}

Node* HostCalls::NewBlank(const TypeFacts& facts) {
  return analyzer_.NewBlank(facts, facts.fields.size());
}

// What would be a mistake in Clojure code is a gap between the class and what it was compiled with.
Node* HostCalls::Attempt(const Type& type, const std::string& name,
                         const std::function<Node*()>& call) {
  const Analyzer::Nested nested(analyzer_);
  try {
    return call();
  } catch (const CompileError& error) {
    if (error.file != unit_.source_path) throw;
    return Fail(kNoSuchMethodErrorType, type.name + ("/" + name), error.message);
  }
}

Node* HostCalls::Construct(const Type& type, const ast::Nodes& arguments) {
  // Java tests the value of a Boolean, and never the object, so one will do for all.
  if (&type == &kBooleanType) return CallStatic(type, "valueOf", arguments);
  return Attempt(type, "new", [&] { return analyzer_.Construct(type, Named("new"), arguments); });
}

Node* HostCalls::Initialize(const Type& superclass, Node* blank, const ast::Nodes& arguments) {
  return Attempt(superclass, "new",
                 [&] { return analyzer_.Initialize(superclass, Named("new"), blank, arguments); });
}

Node* HostCalls::CallStatic(const Type& type, const std::string& name,
                            const ast::Nodes& arguments) {
  if (name == "currentTimeMillis" && std::string_view(type.name) == "java.lang.System") {
    return NewPrimitiveCall("CurrentTimeMillisForJava", arguments, position());
  }
  return Attempt(type, name,
                 [&] { return analyzer_.CallStatic(type, Named(name), name, arguments); });
}

Node* HostCalls::CallMethod(const Type& type, const std::string& name,
                            const ast::Nodes& arguments) {
  if (name == "clone" && arguments.size() == 1 && type.kind == TypeKind::kArray) {
    return NewPrimitiveCall("CloneArray", arguments, position());
  }
  if (name == "clone" && arguments.size() == 1 && &type == &kObjectType) {
    return NewPrimitiveCall("CloneObject", arguments, position());
  }
  const Type* known = type.kind == TypeKind::kArray ? &kObjectType : &type;
  arguments[0]->type = known;
  return Attempt(type, name,
                 [&] { return analyzer_.CallMethod(known, Named(name), name, arguments, false); });
}

Node* HostCalls::CallInherited(const Type& supertype, const std::string& name,
                               const ast::Nodes& arguments) {
  return Attempt(supertype, name, [&] {
    arguments[0]->type = &supertype;
    Signatures candidates = analyzer_.MembersNamed(&supertype, name);
    std::erase_if(candidates, [&](const HostMember* member) {
      return member->kind != MemberKind::kMethod || member->parameters.size != arguments.size();
    });
    if (!candidates.empty()) {
      return analyzer_.CallInherited(supertype, Analyzer::Choose(candidates, arguments),
                                     Named(name), arguments);
    }
    if (name == "finalize") return NewConstant(kNil, position());
    if (name == "clone") return NewPrimitiveCall("ShallowCopy", {arguments[0]}, position());
    const std::string base = BuiltInBase(&supertype)->name;
    return Fail(kNoSuchMethodErrorType, base + "/" + name,
                "Kiln has no member " + name + " of " + base + " for a subclass to inherit");
  });
}

Node* HostCalls::AccessField(const Type& type, const std::string& name, ast::Nodes operands) {
  Signatures members = analyzer_.MembersNamed(&type, name);
  std::erase_if(members, [](const HostMember* one) { return one->kind != MemberKind::kField; });
  std::ranges::copy(FindMembers(FindHostClass("kiln.lang.ProtectedFields"), name),
                    std::back_inserter(members));
  for (const HostMember* member : members) {
    if (member->parameters.size != operands.size() || !IsSubtype(&type, member->parameters[0]))
      continue;
    operands[0] = CastTo(operands[0], *member->parameters[0], false);
    return NewHostCall(*member, operands, position());
  }
  return nullptr;
}

Node* HostCalls::ChooseAtRunTime(const Signatures& overloads, const ast::Nodes& arguments) {
  return analyzer_.CallAtRunTime(overloads, MakeKeyword(overloads[0]->name), false, arguments);
}

Node* HostCalls::Fail(const Type& error, const std::string& subject, const std::string& message) {
  if (!subject.empty()) analyzer_.NoteUnsupported(kNil, subject, message);
  auto* node = NewNode<ast::Throw>(ast::Kind::kThrow, position());
  node->exception =
      analyzer_.Construct(error, Named("new"), {NewConstant(NewString(message), position())});
  return node;
}

}  // namespace kiln::bytecode
