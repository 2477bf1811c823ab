#include "runtime/dynamic/clojure_members.h"

#include <algorithm>
#include <mutex>
#include <vector>

#include "runtime/core/state/registry.h"
#include "runtime/dynamic/class_loader.h"
#include "runtime/dynamic/mappings.h"

namespace kiln {
namespace {

// By MemberKind.
constexpr std::string_view kKindWords[] = {"constructor", "method", "static-method", "field",
                                           "static-field"};

constexpr std::pair<std::string_view, bool HostMember::*> kModifiers[] = {
    {":private", &HostMember::is_private},
    {":final", &HostMember::is_final},
    {":supplied", &HostMember::is_supplied}};

std::string_view TakeWord(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(text.size(), word.size() + 1));
  return word;
}

}  // namespace

const Type* TypeOfJvmName(std::string_view name) {
  for (const Type* primitive :
       {&kPrimitiveLong, &kPrimitiveInt, &kPrimitiveShort, &kPrimitiveByte, &kPrimitiveDouble,
        &kPrimitiveFloat, &kPrimitiveChar, &kPrimitiveBoolean, &kPrimitiveVoid}) {
    if (name == primitive->name) return primitive;
  }
  const Type* array = name.starts_with('[') ? FindClassOrArray(name, ClassNamed) : nullptr;
  return array != nullptr ? array : ClassNamed(name);
}

std::string MemberText(const HostMember& member) {
  std::string text(kKindWords[static_cast<size_t>(member.kind)]);
  for (const auto& [word, flag] : kModifiers) {
    if (member.*flag) text += " " + std::string(word);
  }
  text += " " + std::string(member.name) + " " + member.result->name;
  for (const Type* type : member.parameters.From(HasReceiver(member) ? 1 : 0)) {
    text += " " + std::string(type->name);
  }
  return text;
}

const HostMember& AddMemberFromText(const Type& owner, std::string_view text, Var* function) {
  HostMember member{.owner = &owner, .function = function};
  member.kind = static_cast<MemberKind>(std::ranges::find(kKindWords, TakeWord(text)) - kKindWords);
  member.name = TakeWord(text);
  for (const auto& [word, flag] : kModifiers) {
    member.*flag = member.name == word;
    if (member.*flag) member.name = TakeWord(text);
  }
  member.result = TypeOfJvmName(TakeWord(text));
  std::vector<const Type*> parameters;
  if (HasReceiver(member)) parameters.push_back(&owner);
  while (!text.empty()) parameters.push_back(TypeOfJvmName(TakeWord(text)));
  member.parameters = parameters;
  return AddMember(member);
}

void AddCompiledMembers() {
  static std::once_flag once;
  std::call_once(once, [] {
    for (const CompiledUnit* unit : CompiledUnits()) {
      for (const CompiledMember& member : unit->members) {
        AddMemberFromText(*member.owner, member.text, member.function);
      }
    }
  });
}

}  // namespace kiln
