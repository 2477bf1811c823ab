#include "runtime/dynamic/clojure_members.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "runtime/core/state/namespace_list.h"
#include "runtime/core/state/registry.h"
#include "runtime/dynamic/class_loader.h"
#include "runtime/dynamic/compiled_members.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/name_index.h"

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

std::string_view NameIn(std::string_view text) {
  TakeWord(text);
  while (text.starts_with(':')) TakeWord(text);
  return TakeWord(text);
}

// Most classes have a constructor, so those go by the name of the class.
std::string_view KeyOf(const Type* owner, std::string_view name) {
  return name == "new" && owner != nullptr ? owner->name : name;
}

// The JDK alone has thousands, and parsing them all would be most of a script's start-up.
struct WaitingMembers {
  std::vector<const CompiledMember*> members;  // null once it is in the table
  NameIndex by_key;
  bool is_entering = false;

  WaitingMembers() {
    for (const CompiledUnit* unit : CompiledUnits()) {
      for (const CompiledMember& member : unit->members) members.push_back(&member);
    }
    // The linker scatters the texts, so most of the time goes in waiting for memory.
    constexpr size_t kAhead = 16;
    for (size_t i = 0; i < members.size(); ++i) {
      if (i + kAhead < members.size()) __builtin_prefetch(members[i + kAhead]->text);
      by_key.Add(KeyOf(members[i]->owner, NameIn(members[i]->text)));
    }
  }
};

// The caller holds the NamespaceLock, which finding a member's classes takes anyway.
WaitingMembers& Waiting() {
  static WaitingMembers& waiting = *new WaitingMembers;
  return waiting;
}

void Enter(const CompiledMember*& waiting) {
  const CompiledMember* member = std::exchange(waiting, nullptr);
  if (member == nullptr) return;
  Waiting().is_entering = true;
  AddMemberFromText(*member->owner, member->text, member->function);
  Waiting().is_entering = false;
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
  const NamespaceLock lock;
  std::ranges::for_each(Waiting().members, Enter);
}

void AddCompiledMembers(const Type* type, std::string_view name) {
  const NamespaceLock lock;
  WaitingMembers& waiting = Waiting();
  if (waiting.is_entering) return;  // AddMember asks again, and they must keep their order
  for (const uint32_t number : waiting.by_key.Candidates(KeyOf(type, name))) {
    Enter(waiting.members[number]);
  }
}

}  // namespace kiln
