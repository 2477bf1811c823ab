// Indexes the modules of modules.def. The transpiler starts once for every target, so each index is
// built when first asked for, and a signature is parsed only when its member is wanted.
#include "runtime/dynamic/host_table.h"

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/core/call.h"
#include "runtime/core/collections/array.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/reflection.h"
#include "runtime/core/state/var.h"
#include "runtime/core/sync.h"
#include "runtime/dynamic/class_loader.h"
#include "runtime/dynamic/clojure_members.h"
#include "runtime/dynamic/compiled_members.h"
#include "runtime/dynamic/name_index.h"

namespace kiln {

#define KILN_HOST_MODULE(name) extern const Span<HostClass> k##name##Module;
#include "runtime/dynamic/modules.def"
#undef KILN_HOST_MODULE

namespace {

constexpr const Span<HostClass>* kModules[] = {
#define KILN_HOST_MODULE(name) &k##name##Module,
#include "runtime/dynamic/modules.def"
#undef KILN_HOST_MODULE
};

using MemberList = std::vector<const HostMember*>;

// What follows the last `separator`, or all of `text`.
std::string_view After(std::string_view text, char separator) {
  return text.substr(text.rfind(separator) + 1);
}

// A member whose `result` is null until its signature has been parsed.
struct Entry {
  HostMember member;
  std::vector<const Type*> parameters;
  std::string name;  // of one written in Clojure
};

// A member as its module lists it.
struct Listed {
  const Member* native;
  const Type* owner;
  Entry* entry = nullptr;  // until it is wanted

  std::string_view name() const {
    const std::string_view signature = native->signature;
    return After(signature.substr(0, signature.find('(')), ' ');
  }
};

// The longest line of cold interfaces that starts at this one.
int ColdDepth(const Type* type) {
  if (!type->IsColdInterface()) return 0;
  int depth = 0;
  for (const Type* parent : type->listed_interfaces()) depth = std::max(depth, ColdDepth(parent));
  return depth + 1;
}

// Less for a class than for any of its ancestors.
std::pair<int, int> Generality(const Type* type) {
  int rank = __builtin_popcountll(static_cast<uint64_t>(type->interfaces)) +
             __builtin_popcountll(static_cast<uint64_t>(type->interfaces >> 64));
  for (const Type* each = type; each != nullptr; each = each->superclass)
    rank += each->kind == TypeKind::kInterface ? 1 : 2;
  return {-rank, -ColdDepth(type)};
}

bool Overrides(const HostMember& a, const HostMember& b) {
  return a.kind == b.kind && std::ranges::equal(DeclaredParameters(a), DeclaredParameters(b));
}

class Table {
 public:
  Table() {
    for (const Span<HostClass>* module : kModules) {
      for (const HostClass& listed : *module) AddClass(listed);
    }
  }

  const Type* FindClass(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

  const char* Symbol(const Type* type) const {
    const auto found = symbols_.find(type);
    return found == symbols_.end() ? nullptr : found->second;
  }

  Span<const Type*> classes() const { return classes_; }

  const Type* Unsupported(std::string_view name) {
    auto [place, added] = unsupported_.try_emplace(std::string(name));
    if (added) place->second = {.name = place->first.c_str(), .kind = TypeKind::kUnsupported};
    return &place->second;
  }

  // A null `type` stands for any receiver.
  HostMembers Members(const Type* type, std::string_view name) {
    Namesakes* namesakes = FindNamesakes(name);
    if (namesakes == nullptr) return {};
    auto [place, added] = namesakes->by_type.try_emplace(type);
    if (added) place->second = lists_.emplace_back(Select(type, namesakes->entries));
    return place->second;
  }

  const HostMember& Add(const HostMember& given) {
    FindNamesakes(given.name);  // so that those in C++ come first
    // The table is not in collected memory.
    *static_cast<Var**>(AllocateRoot(sizeof(Var*))) = given.function;
    auto& [member, parameters, name] = added_.emplace_back(
        Entry{given, {given.parameters.begin(), given.parameters.end()}, std::string(given.name)});
    member.parameters = parameters;
    member.name = name;
    Namesakes& namesakes = by_member_name_[member.name];
    std::erase_if(namesakes.entries,
                  [&](const Entry* entry) { return entry->member.function == given.function; });
    namesakes.entries.push_back(&added_.back());
    namesakes.by_type.clear();
    all_ = {};
    return member;
  }

  const HostMember* MemberBySymbol(std::string_view symbol) {
    ListMembers();
    if (by_symbol_.empty()) {
      for (const Listed& listed : listed_) by_symbol_.Add(listed.native->symbol);
    }
    Listed* first = nullptr;
    for (const uint32_t number : by_symbol_.Candidates(symbol)) {
      Listed& listed = listed_[number];
      if (listed.native->symbol != symbol) continue;
      if (std::string_view(listed.owner->name).starts_with("kiln.lang.")) {
        return &Parsed(EntryOf(listed));
      }
      if (first == nullptr) first = &listed;
    }
    return first == nullptr ? nullptr : &Parsed(EntryOf(*first));
  }

  HostMembers All() {
    ListMembers();
    if (!all_.empty()) return all_;
    MemberList& all = lists_.emplace_back();
    for (Listed& listed : listed_) all.push_back(&Parsed(EntryOf(listed)));
    for (Entry& entry : added_) {
      if (std::ranges::count(by_member_name_[entry.name].entries, &entry) != 0)
        all.push_back(&entry.member);
    }
    return all_ = all;
  }

 private:
  struct Namesakes {
    std::vector<Entry*> entries;
    std::map<const Type*, HostMembers> by_type;
  };

  void AddClass(const HostClass& listed) {
    if (!symbols_.emplace(listed.type, listed.symbol).second) return;
    classes_.push_back(listed.type);
    const std::string_view name = listed.type->name;
    by_name_.emplace(name, listed.type);
    // Signatures cannot use a simple name that two classes share.
    const auto [place, added] = by_simple_name_.emplace(After(name, '.'), listed.type);
    if (!added) place->second = nullptr;
  }

  void ListMembers() {
    if (!listed_.empty()) return;
    for (const Span<HostClass>* module : kModules) {
      for (const HostClass& host : *module) {
        for (const Member& native : host.members) {
          listed_by_name_.Add(listed_.emplace_back(Listed{&native, host.type}).name());
        }
      }
    }
  }

  Entry& EntryOf(Listed& listed) {
    if (listed.entry == nullptr) {
      listed.entry = &entries_.emplace_back(
          Entry{{.native = listed.native, .owner = listed.owner, .name = listed.name()}});
    }
    return *listed.entry;
  }

  // Null if no member has the name.
  Namesakes* FindNamesakes(std::string_view name) {
    if (const auto known = by_member_name_.find(name); known != by_member_name_.end()) {
      return &known->second;
    }
    ListMembers();
    Namesakes* namesakes = nullptr;
    for (const uint32_t number : listed_by_name_.Candidates(name)) {
      Entry& entry = EntryOf(listed_[number]);
      if (entry.member.name != name) continue;
      if (namesakes == nullptr) namesakes = &by_member_name_[entry.member.name];
      namesakes->entries.push_back(&entry);
    }
    return namesakes;
  }

  const Type* SignatureType(std::string_view name) {
    if (name.ends_with("[]")) return ArrayTypeOf(*SignatureType(name.substr(0, name.size() - 2)));
    const auto simple = by_simple_name_.find(name);
    const Type* type = simple != by_simple_name_.end() ? simple->second : FindClass(name);
    return type != nullptr ? type : Unsupported(name);
  }

  void AddParameters(std::string_view signature, std::vector<const Type*>& parameters) {
    size_t start = signature.find_first_not_of("(, )", signature.find('('));
    while (start != std::string_view::npos) {
      const size_t end = signature.find_first_of(",)", start);
      parameters.push_back(SignatureType(signature.substr(start, end - start)));
      start = signature.find_first_not_of(", )", end);
    }
  }

  const HostMember& Parsed(Entry& entry) {
    HostMember& member = entry.member;
    if (member.result != nullptr) return member;
    std::string_view text = member.native->signature;
    constexpr std::string_view kStatic = "static ";
    const bool is_static = text.starts_with(kStatic);
    if (is_static) text.remove_prefix(kStatic.size());
    const size_t open = text.find('(');
    if (open == std::string_view::npos) {
      member.kind = is_static ? MemberKind::kStaticField : MemberKind::kField;
    } else if (member.name == "new") {
      member.kind = MemberKind::kConstructor;
    } else {
      member.kind = is_static ? MemberKind::kStaticMethod : MemberKind::kMethod;
    }
    if (HasReceiver(member)) entry.parameters.push_back(member.owner);
    AddParameters(text, entry.parameters);
    member.parameters = entry.parameters;
    member.result = member.kind == MemberKind::kConstructor
                        ? member.owner
                        : SignatureType(text.substr(0, text.find(' ')));
    return member;
  }

  MemberList Select(const Type* type, const std::vector<Entry*>& entries) {
    MemberList candidates;
    for (Entry* entry : entries) {
      const Type* owner = entry->member.owner;
      const bool is_constructor = entry->member.name == "new";
      const bool is_own = entry->member.function != nullptr && !entry->member.is_supplied;
      const bool wanted = type == nullptr
                              ? !is_constructor && !is_own && HasReceiver(Parsed(*entry))
                          : is_constructor ? type == owner
                                           : IsSubtype(type, owner);
      if (wanted) candidates.push_back(&Parsed(*entry));
    }
    std::ranges::stable_sort(candidates, {},
                             [](const HostMember* one) { return Generality(one->owner); });
    if (type == nullptr) return candidates;
    MemberList visible;
    for (const HostMember* candidate : candidates) {
      const auto hides = [&](const HostMember* earlier) { return Overrides(*earlier, *candidate); };
      if (std::none_of(visible.begin(), visible.end(), hides)) visible.push_back(candidate);
    }
    return visible;
  }

  std::vector<const Type*> classes_;
  std::unordered_map<const Type*, const char*> symbols_;
  std::unordered_map<std::string_view, const Type*> by_name_;
  std::unordered_map<std::string_view, const Type*> by_simple_name_;
  std::map<std::string, Type> unsupported_;
  std::deque<Listed> listed_;
  NameIndex listed_by_name_;
  NameIndex by_symbol_;
  std::deque<Entry> entries_;
  std::list<Entry> added_;
  std::list<MemberList> lists_;  // all that were ever handed out
  std::unordered_map<std::string_view, Namesakes> by_member_name_;
  HostMembers all_;
};

// Guards what the table fills in lazily. Its classes never change.
constinit Mutex table_mutex;

Table& TheTable() {
  static Table& table = *new Table;
  return table;
}

// Adapters take every integer as a Long and every floating-point number as a Double.
Value Widened(Value argument, const Type* parameter) {
  if (parameter->kind != TypeKind::kPrimitive || !argument.IsSmall() || argument.IsChar()) {
    return argument;
  }
  return argument.IsSmall(SmallKind::kFloat) ? BoxDouble(argument.AsFloat())
                                             : Fixnum(argument.AsSmallInteger());
}

Value Narrowed(Value result, const Type* declared) {
  if (declared == &kPrimitiveInt) return BoxInt(UnboxLong(result));
  if (declared == &kPrimitiveShort) return BoxShort(UnboxLong(result));
  if (declared == &kPrimitiveByte) return BoxByte(UnboxLong(result));
  if (declared == &kPrimitiveFloat) return BoxFloat(result.AsDouble());
  return result;
}

}  // namespace

const Type* FindHostClass(std::string_view name) {
  if (name.starts_with('[')) return FindClassOrArray(name, FindHostClass);
  const Type* type = TheTable().FindClass(name);
  return type != nullptr && type->kind == TypeKind::kPrimitive ? nullptr : type;
}

const Type* UnsupportedClass(std::string_view name) {
  const Locked locked(table_mutex);
  return TheTable().Unsupported(name);
}

const char* HostClassSymbol(const Type* type) { return TheTable().Symbol(type); }

Span<const Type*> AllHostClasses() { return TheTable().classes(); }

HostMembers FindMembers(const Type* type, std::string_view name) {
  AddCompiledMembers(type, name);
  const Locked locked(table_mutex);
  return TheTable().Members(type, name);
}

HostMembers FindInstanceMembers(std::string_view name) { return FindMembers(nullptr, name); }

const HostMember* FindMemberBySymbol(std::string_view symbol) {
  const Locked locked(table_mutex);
  return TheTable().MemberBySymbol(symbol);
}

const HostMember& AddMember(const HostMember& member) {
  // A compiled member that came later would displace its own new definition.
  AddCompiledMembers(member.owner, member.name);
  const Locked locked(table_mutex);
  return TheTable().Add(member);
}

HostMembers AllMembers() {
  AddCompiledMembers();
  const Locked locked(table_mutex);
  return TheTable().All();
}

Value CallMember(const HostMember& member, Value* arguments) {
  if (member.function != nullptr) {
    return InvokeTaking(DerefVar(*member.function), arguments, member.parameters.size);
  }
  for (size_t i = 0; i < member.parameters.size; ++i) {
    arguments[i] = Widened(arguments[i], member.parameters[i]);
  }
  return Narrowed(member.native->adapter(arguments), member.result);
}

Value CallBestMember(HostMembers members, Value name, bool has_receiver, Values arguments,
                     const char* lacking) {
  GcVector<Overload> overloads;
  overloads.reserve(members.size);
  for (const HostMember* member : members) {
    overloads.push_back({member->parameters, nullptr, member->function != nullptr});
  }
  const OverloadSet set{name, has_receiver, overloads, lacking};
  if (const Value result = CallUserMember(set, arguments); result != kAbsent) return result;
  Value coerced[kMaxMemberParameters];
  return CallMember(*members[ChooseOverload(set, arguments, coerced)], coerced);
}

}  // namespace kiln
