#include "runtime/dynamic/jvm_overloads.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "runtime/core/errors.h"
#include "runtime/core/host/lacking.h"
#include "runtime/core/sync.h"

namespace kiln {
namespace {

using Members = std::vector<const HostMember*>;

bool IsPrimitiveType(const Type* type) { return type->kind == TypeKind::kPrimitive; }

// The public overloads, as clojure.lang.Reflector lists them. For each list of parameters it keeps
// the narrowest result, and it keeps a bridge only if there is nothing else.
JvmMembers CallableOnJvm(const JvmMembers& members) {
  JvmMembers callable;
  for (const JvmMember* member : members) {
    if (!member->Has(modifier::kPublic)) continue;
    const auto same = std::ranges::find_if(
        callable, [&](const JvmMember* earlier) { return TakesSameClasses(*earlier, *member); });
    if (same == callable.end()) {
      callable.push_back(member);
    } else if (!IsSubtypeOnJvm((*same)->result, member->result)) {
      *same = member;
    }
  }
  if (!std::ranges::all_of(callable, &JvmMember::IsBridge)) {
    std::erase_if(callable, std::mem_fn(&JvmMember::IsBridge));
  }
  return callable;
}

// Whether `parameter` takes all that `other` takes.
bool IsAsWideAs(const Type* parameter, const Type* other) {
  if (parameter == &kObjectType) return true;
  if (parameter == &kPrimitiveLong && other == &kPrimitiveInt) return true;
  return IsSubtypeOnJvm(other, parameter);
}

// Whether `wanted` is there only to spare `own` its boxes, as print(int) is beside print(Object).
// List.remove(int) is not, as its result shows.
bool OnlyUnboxes(const HostMember& wanted, const HostMember& own) {
  const auto is_same_or_unboxed = [](const Type* type, const Type* boxed) {
    return IsSameClass(type, boxed) ||
           (IsPrimitiveType(type) && (boxed == &kObjectType || boxed == &kNumberType));
  };
  return is_same_or_unboxed(wanted.result, own.result) &&
         std::ranges::equal(DeclaredParameters(wanted), DeclaredParameters(own),
                            is_same_or_unboxed);
}

// A member that is itself one of the JVM's overloads does not stand in for a narrower one, which
// may differ from it as append(char[]) does from append(Object).
const HostMember* ImplementationOf(const JvmMember& wanted, HostMembers own,
                                   const JvmMembers& callable) {
  for (const HostMember* member : own) {
    if (TakesSameClasses(*member, wanted)) return member;
  }
  for (const HostMember* member : own) {
    const auto is_twin = [&](const JvmMember* other) { return TakesSameClasses(*member, *other); };
    const bool serves = std::ranges::any_of(callable, is_twin)
                            ? OnlyUnboxes(wanted, *member)
                            : std::ranges::equal(DeclaredParameters(*member),
                                                 DeclaredParameters(wanted), IsAsWideAs);
    if (serves) return member;
  }
  return nullptr;
}

Members OwnMembers(const Type& type, std::string_view name, MemberKind kind, size_t count) {
  Members own;
  for (const HostMember* member : FindMembers(&type, name)) {
    if (member->kind == kind && member->parameters.size == count && !member->is_private) {
      own.push_back(member);
    }
  }
  return own;
}

// It leaves out the members that are written in Clojure, since which are known depends on what has
// been loaded so far.
bool IsLackingInCpp(const JvmMember& member) {
  if (!member.Has(modifier::kPublic) || member.IsBridge()) return false;
  Members own = OwnMembers(*member.owner, member.name, member.kind, member.parameters.size);
  std::erase_if(own, [](const HostMember* each) { return each->native == nullptr; });
  const auto is_twin = [&](const HostMember* each) { return TakesSameClasses(*each, member); };
  if (own.empty() || std::ranges::any_of(own, is_twin)) return own.empty();
  const auto is_implemented = [&](const JvmOverload& overload) {
    return overload.implementation != nullptr && is_twin(overload.signature);
  };
  return std::ranges::none_of(
      PairWithJvm(*member.owner, member.name, member.kind, member.parameters.size, own),
      is_implemented);
}

// Whether a call that suits both would mean `lacking`.
bool IsRival(const HostMember& lacking, const HostMember& own) {
  return lacking.kind == own.kind && own.native != nullptr && !TakesSameClasses(lacking, own) &&
         std::ranges::equal(DeclaredParameters(lacking), DeclaredParameters(own), IsSubtypeOnJvm) &&
         (IsSubtypeOnJvm(lacking.owner, own.owner) || IsSubtypeOnJvm(own.owner, lacking.owner));
}

constinit Mutex texts_mutex;

const char* TextOf(const Members& lacking, HostMembers own) {
  std::string rivals;
  std::string others;
  for (const HostMember* member : lacking) {
    std::string line = member->owner->name;
    for (const Type* type : DeclaredParameters(*member)) line += std::string(" ") + type->name;
    if (std::ranges::any_of(own, [&](const HostMember* one) { return IsRival(*member, *one); })) {
      rivals += kRivalMark + line + "\n";
    } else {
      others += (IsField(*member) ? kFieldMark + line : line) + "\n";
    }
  }
  static auto& texts = *new std::set<std::string>;
  const Locked locked(texts_mutex);
  return texts.insert(rivals + others).first->c_str();
}

Members LackingInstanceMembers(std::string_view name, size_t count, bool only_fields) {
  Members lacking;
  for (const JvmMember* member : JvmMembersNamed(name)) {
    if (HasReceiver(*member) && member->parameters.size == count &&
        (!only_fields || IsField(*member)) && IsLackingInCpp(*member)) {
      lacking.push_back(member);
    }
  }
  // The line of a supertype speaks for its subtypes.
  std::erase_if(lacking, [all = lacking](const HostMember* member) {
    return std::ranges::any_of(all, [&](const HostMember* other) {
      return other->owner != member->owner && other->kind == member->kind &&
             TakesSameClasses(*member, *other) && IsSubtype(member->owner, other->owner);
    });
  });
  return lacking;
}

}  // namespace

JvmOverloads PairWithJvm(const Type& type, std::string_view name, MemberKind kind, size_t count,
                         HostMembers own) {
  JvmMembers members = FindJvmMembers(type, name);
  const bool is_known_name = !members.empty();
  std::erase_if(members, [&](const JvmMember* member) {
    return member->kind != kind || member->parameters.size != count;
  });
  const JvmMembers callable = CallableOnJvm(members);
  JvmOverloads overloads;
  for (const JvmMember* member : callable) {
    overloads.push_back({member, ImplementationOf(*member, own, callable)});
  }
  for (const HostMember* member : own) {
    const auto is_paired = [&](const JvmOverload& one) { return one.implementation == member; };
    const auto is_protected_twin = [&](const JvmMember* other) {
      return other->Has(modifier::kProtected) && TakesSameClasses(*member, *other);
    };
    // C++ gives every exception the same constructors, of which the JVM's class may have only some.
    const bool is_surplus = member->native != nullptr && kind == MemberKind::kConstructor &&
                            is_known_name && IsSubtype(&type, &kThrowableType) &&
                            std::ranges::none_of(members, is_protected_twin);
    if (!is_surplus && IsMemberOf(type, *member) && std::ranges::none_of(overloads, is_paired)) {
      overloads.push_back({member, member});
    }
  }
  return overloads;
}

JvmOverloads FindJvmOverloads(const Type& type, std::string_view name, MemberKind kind,
                              size_t count) {
  return PairWithJvm(type, name, kind, count, OwnMembers(type, name, kind, count));
}

Members ImplementationsOf(const JvmOverloads& overloads) {
  Members members;
  for (const auto& [signature, member] : overloads) {
    if (member != nullptr && std::ranges::count(members, member) == 0) members.push_back(member);
  }
  return members;
}

const char* LackingText(const JvmOverloads& overloads) {
  Members lacking;
  for (const auto& [signature, implementation] : overloads) {
    if (implementation == nullptr) lacking.push_back(signature);
  }
  return TextOf(lacking, ImplementationsOf(overloads));
}

const char* LackingInstanceText(std::string_view name, size_t count, bool only_fields) {
  static auto& known = *new std::map<std::tuple<std::string, size_t, bool>, const char*>;
  const std::tuple key(std::string(name), count, only_fields);
  {
    const Locked locked(texts_mutex);
    if (const auto found = known.find(key); found != known.end()) return found->second;
  }
  const char* text =
      TextOf(LackingInstanceMembers(name, count, only_fields), FindInstanceMembers(name));
  // A program may ask for any number of names that no class has.
  if (JvmMembersNamed(name).empty()) return text;
  const Locked locked(texts_mutex);
  return known[key] = text;
}

std::vector<std::string> ClassesThatLack(std::string_view name) {
  std::vector<std::string> classes;
  for (const JvmMember* member : JvmMembersNamed(name)) {
    const Type& owner = *member->owner;
    const bool is_listed = !classes.empty() && classes.back() == owner.name;
    if (!is_listed && IsLackingInCpp(*member)) {
      classes.emplace_back(owner.name);
    }
  }
  return classes;
}

}  // namespace kiln
