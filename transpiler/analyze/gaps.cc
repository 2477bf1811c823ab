// Uses of classes and members that Kiln lacks: a build error, or in lenient code a LinkageError.
#include <algorithm>

#include "runtime/core/host/functional.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/text/munge.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/java/lang/class.h"
#include "transpiler/analyze/advice.h"
#include "transpiler/analyze/analyzer.h"
#include "transpiler/analyze/recovery.h"

namespace kiln {
namespace {

using ast::Node;

// Null stands for any class.
std::vector<std::string> MemberNames(const Type* type) {
  std::vector<std::string> names;
  for (const HostMember* member : AllMembers()) {
    if (type == nullptr || IsSubtype(type, member->owner)) names.emplace_back(member->name);
  }
  return names;
}

struct Complaint {
  std::string subject;
  std::string message;
  std::string hint;
};

Complaint ComplaintAbout(const Type& type, const std::string& name, size_t argument_count) {
  const std::string class_name = type.name;
  const std::string subject = class_name + "/" + name;
  if (type.kind == TypeKind::kUnsupported) {
    return {subject, "Kiln does not support the class " + class_name, AdviseOnClass(class_name)};
  }
  const std::string taking = " that takes " + std::to_string(argument_count) +
                             (argument_count == 1 ? " argument" : " arguments");
  if (name == "new") return {subject, "Kiln has no constructor of " + class_name + taking};
  const std::string message = "Kiln has no member " + name + " of " + class_name;
  if (!FindMembers(&type, name).empty()) return {subject, message + taking};
  return {subject, message, SuggestName(name, MemberNames(&type))};
}

// A public member of the JVM's class that takes this many arguments, the receiver included, or
// null.
const JvmMember* FindOnJvm(const Type& type, const std::string& name, bool has_receiver,
                           size_t count) {
  for (const JvmMember* member : FindJvmMembers(type, name)) {
    if (member->Has(modifier::kPublic) && HasReceiver(*member) == has_receiver &&
        member->parameters.size == count) {
      return member;
    }
  }
  return nullptr;
}

// Whether the JVM's class may have any member at all, as far as Kiln can tell.
bool IsUnknown(const Type& type) {
  return type.kind == TypeKind::kUnsupported ||
         (!HasJvmMembers(type) && std::string_view(type.name).starts_with("java."));
}

// Whether this is an interface that no built-in class implements.
bool IsLeftToOthers(const Type& type) {
  return type.kind == TypeKind::kInterface &&
         std::ranges::none_of(AllHostClasses(), [&](const Type* other) {
           return other->kind != TypeKind::kInterface && IsSubtype(other, &type);
         });
}

const Type& ErrorFor(const Type& type, bool is_field) {
  if (type.kind == TypeKind::kUnsupported) return kNoClassDefFoundErrorType;
  return is_field ? kNoSuchFieldErrorType : kNoSuchMethodErrorType;
}

// The complaint for a build that stops here, which tells a gap in Kiln from a mistake in the code.
// `known` is the JVM's member.
Complaint ComplaintInBuild(const Type& type, const std::string& name, size_t argument_count,
                           const JvmMember* known, Recovery& recovery) {
  Complaint complaint = ComplaintAbout(type, name, argument_count);
  const std::string class_name = type.name;
  if (recovery.damage().excuses.CoversClass(class_name) && !IsPlatformName(class_name)) {
    recovery.ExcuseNext();
  } else if (type.kind == TypeKind::kUnsupported) {
    recovery.BlameNextOn(class_name);
    if (!JvmMayHaveClass(class_name)) complaint.message = "cannot find the class " + class_name;
  } else if (known != nullptr) {
    recovery.BlameNextOn(complaint.message);
    complaint.hint = IsField(*known) ? "You can supply it with kiln.class/extend-class."
                                     : AdviseOnMember(class_name, name, HasReceiver(*known));
  } else if (complaint.hint.empty()) {
    complaint.hint = AdviseOnCall(type, name);
  }
  return complaint;
}

}  // namespace

Node* Analyzer::NoSuchStaticMember(const Type& type, Value symbol, const std::string& name,
                                   const ast::Nodes& arguments) {
  const size_t count = arguments.size();
  const JvmMember* known = FindOnJvm(type, name, false, count);
  Recovery* recovery = environment_.is_lenient ? nullptr : RecoveryOf(environment_);
  const auto [subject, message, hint] = recovery != nullptr
                                            ? ComplaintInBuild(type, name, count, known, *recovery)
                                            : ComplaintAbout(type, name, count);
  if (environment_.is_eval && !environment_.is_lenient && known == nullptr && !IsUnknown(type)) {
    FailWith(kIllegalArgumentExceptionType, symbol, message, hint);
  }
  const bool is_field =
      known != nullptr ? IsField(*known) : arguments.empty() && name[0] >= 'A' && name[0] <= 'Z';
  return Unsupported(ErrorFor(type, is_field), symbol, subject, message, arguments, hint);
}

// Null if the JVM lacks the member too, and the call is left to throw as its reflection does.
Node* Analyzer::NoSuchInstanceMember(const Type& type, Value symbol, const std::string& name,
                                     const ast::Nodes& arguments) {
  const size_t count = arguments.size() - 1;
  const JvmMember* known = FindOnJvm(type, name, true, arguments.size());
  const bool is_gap = known != nullptr || IsUnknown(type);
  const bool is_error = is_gap ? !environment_.is_lenient : !IsForgiving();
  Recovery* recovery = is_error ? RecoveryOf(environment_) : nullptr;
  const auto [subject, message, hint] = recovery != nullptr
                                            ? ComplaintInBuild(type, name, count, known, *recovery)
                                            : ComplaintAbout(type, name, count);
  if (is_gap) {
    const bool is_field = known != nullptr && IsField(*known);
    return Unsupported(ErrorFor(type, is_field), symbol, subject, message, arguments, hint);
  }
  if (is_error && !environment_.is_eval) Fail(symbol, message, hint);
  NoteUnsupported(symbol, subject, message);
  return nullptr;
}

// `signature` is the overload that the JVM would call.
Node* Analyzer::NoSuchOverload(const Type& type, const HostMember& signature, Value symbol,
                               const ast::Nodes& arguments) {
  const std::string name(signature.name);
  std::string types;
  for (const Type* parameter : DeclaredParameters(signature)) {
    types += (types.empty() ? "" : ", ") + ToUtf8(ClassTypeName(ClassValue(*parameter)));
  }
  const std::string what = name == "new" ? "constructor" : "member " + name;
  return Unsupported(kNoSuchMethodErrorType, symbol, type.name + ("/" + name),
                     "Kiln has no " + what + " of " + type.name + " that takes (" + types + ")",
                     arguments, AdviseOnMember(type.name, name, HasReceiver(signature)));
}

// Only a warning, since a type that is defined later may have the member.
void Analyzer::WarnOfUnknownMember(Value symbol, const std::string& name, size_t argument_count) {
  // Any function can come to implement a functional interface, and a driver in another target those
  // of java.sql.
  bool is_left_to_others = false;
  for (const JvmMember* member : JvmMembersNamed(name)) {
    if (!member->is_abstract || member->parameters.size != argument_count + 1) continue;
    if (IsFunctionalInterface(*member->owner)) return;
    is_left_to_others |= IsLeftToOthers(*member->owner);
  }
  const std::string message = "no known class has a member " + name + " that takes these arguments";
  if (!is_left_to_others &&
      (!place_.is_in_try || *LackingInstanceText(name, argument_count + 1, false) != '\0')) {
    Warn(symbol, message, SuggestName(name, MemberNames(nullptr)));
  }
  NoteUnsupported(symbol, "." + name, message, Munge(name));
}

// Code that `eval` gets has no build to fail, so a `try` in it may catch the error.
void Analyzer::AdmitGap(const Type& error, Value form, const std::string& subject,
                        const std::string& message, std::string hint) {
  if (!environment_.is_lenient && !(environment_.is_eval && place_.is_in_try)) {
    FailWith(error, form, message, std::move(hint));
  }
  NoteUnsupported(form, subject, message);
}

Node* Analyzer::Unsupported(const Type& error, Value form, const std::string& subject,
                            const std::string& message, const ast::Nodes& arguments,
                            std::string hint) {
  AdmitGap(error, form, subject, message, std::move(hint));
  return NewDo(arguments, NewThrow(error, message, place_.position), place_.position);
}

}  // namespace kiln
