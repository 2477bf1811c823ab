// A row is cut into lines when first asked for, and a line is parsed only when its member is
// wanted.
#include "runtime/dynamic/jvm_table.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <functional>
#include <span>
#include <unordered_map>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/lacking.h"
#include "runtime/core/sync.h"
#include "runtime/dynamic/name_index.h"

namespace kiln {
namespace {

// A literal whose length comes from its type, since counting so many would outrun the compiler.
struct LongText : std::string_view {
  constexpr LongText() = default;
  template <size_t kSize>
  // NOLINTNEXTLINE(google-explicit-constructor): the table has bare literals
  constexpr LongText(const char (&text)[kSize]) : std::string_view(text, kSize - 1) {}
};

struct Row {
  const char* name;
  const char* modifiers;
  const char* supertypes;
  LongText members = {};
};
// In the order of the names.
constexpr Row kRows[] = {
#define KILN_JVM_CLASS(...) {__VA_ARGS__},
#define KILN_JVM_NAME KILN_JVM_CLASS
#include "runtime/dynamic/jvm_members.def"
#undef KILN_JVM_NAME
#undef KILN_JVM_CLASS
};

constexpr std::pair<std::string_view, int> kModifiers[] = {
    {"public", modifier::kPublic},
    {"private", modifier::kPrivate},
    {"protected", modifier::kProtected},
    {"static", modifier::kStatic},
    {"final", modifier::kFinal},
    {"synchronized", modifier::kSynchronized},
    {"volatile", modifier::kVolatile},
    {"transient", modifier::kTransient},
    {"bridge", modifier::kBridge | modifier::kSynthetic},
    {"varargs", modifier::kVarargs},
    {"native", modifier::kNative},
    {"interface", modifier::kInterface},
    {"abstract", modifier::kAbstract},
    {"annotation", modifier::kAnnotation},
    {"enum", modifier::kEnum},
};

const Row* FindRow(std::string_view name) {
  const Row* row = std::ranges::lower_bound(
      kRows, name, {}, [](const Row& each) { return std::string_view(each.name); });
  return row != std::end(kRows) && row->name == name ? row : nullptr;
}

std::vector<std::string_view> Split(std::string_view text, std::string_view separators = " ,") {
  std::vector<std::string_view> parts;
  for (size_t end = 0, start; (start = text.find_first_not_of(separators, end)) != text.npos;) {
    end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
  }
  return parts;
}

// It skips the words that are no modifiers.
int ModifiersIn(std::string_view text) {
  int modifiers = 0;
  for (const std::string_view word : Split(text)) {
    for (const auto& [name, bits] : kModifiers) modifiers |= word == name ? bits : 0;
  }
  return modifiers;
}

const Type* TypeOfRow(const Row& row) {
  const Type* type = FindHostClass(row.name);
  return type != nullptr ? type : UnsupportedClass(row.name);
}

// A type as the table spells it.
const Type* TypeNamed(std::string_view name) {
  static const auto& by_simple_name = *[] {
    auto* rows = new std::unordered_map<std::string_view, const Row*>;
    for (const Row& row : kRows) rows->emplace(std::strrchr(row.name, '.') + 1, &row);
    return rows;
  }();
  if (name.ends_with("[]")) return ArrayTypeOf(*TypeNamed(name.substr(0, name.size() - 2)));
  if (const Type* primitive = PrimitiveNamed(name)) return primitive;
  const Row* row = FindRow(name);
  return TypeOfRow(row != nullptr ? *row : *by_simple_name.at(name));
}

void AddTypes(std::string_view names, std::vector<const Type*>& types) {
  for (const std::string_view name : Split(names)) types.push_back(TypeNamed(name));
}

class Line {
 public:
  Line(const Row& row, std::string_view text)
      : row_(row), text_(text), name_(head().substr(head().rfind(' ') + 1)) {}

  std::string_view name() const { return name_; }

  const JvmMember* member() {
    static constinit Mutex mutex;
    const Locked locked(mutex);
    if (parsed_ == nullptr) parsed_ = Parse();
    return &parsed_->member;
  }

 private:
  struct Parsed {
    JvmMember member;
    std::vector<const Type*> parameters;
    std::vector<const Type*> exceptions;
  };

  // What comes before the parameters.
  std::string_view head() const { return text_.substr(0, text_.find('(')); }

  MemberKind KindOf(bool is_static) const {
    if (head() == text_) return is_static ? MemberKind::kStaticField : MemberKind::kField;
    if (name() == "new") return MemberKind::kConstructor;
    return is_static ? MemberKind::kStaticMethod : MemberKind::kMethod;
  }

  const Parsed* Parse() const {
    auto* parsed = new Parsed{};
    JvmMember& member = parsed->member;
    member.owner = TypeOfRow(row_);
    member.name = name();
    member.modifiers = ModifiersIn(head());
    if (!member.Has(modifier::kProtected)) member.modifiers |= modifier::kPublic;
    member.is_abstract = member.Has(modifier::kAbstract);
    member.is_final = member.Has(modifier::kFinal);
    member.kind = KindOf(member.Has(modifier::kStatic));
    member.result = member.kind == MemberKind::kConstructor ? member.owner
                                                            : TypeNamed(Split(head()).rbegin()[1]);
    if (HasReceiver(member)) parsed->parameters.push_back(member.owner);
    if (const size_t close = text_.find(')'); close != text_.npos) {
      AddTypes(text_.substr(0, close).substr(head().size() + 1), parsed->parameters);
      constexpr std::string_view kThrows = ") throws";
      AddTypes(text_.substr(std::min(text_.size(), close + kThrows.size())), parsed->exceptions);
    }
    member.parameters = parsed->parameters;
    member.exceptions = parsed->exceptions;
    return parsed;
  }

  const Row& row_;
  std::string_view text_;
  std::string_view name_;
  const Parsed* parsed_ = nullptr;
};

// None for a null row.
std::span<Line> LinesOf(const Row* row) {
  if (row == nullptr) return {};
  static constinit Mutex mutex;
  static constinit std::vector<Line>* by_row[std::size(kRows)];
  const Locked locked(mutex);
  std::vector<Line>*& lines = by_row[row - kRows];
  if (lines != nullptr) return *lines;
  std::string_view rest = row->members;
  lines = new std::vector<Line>;
  lines->reserve(std::ranges::count(rest, '\n'));
  while (!rest.empty()) {
    const size_t end = rest.find('\n');
    lines->emplace_back(*row, rest.substr(0, end));
    rest.remove_prefix(end + 1);
  }
  return *lines;
}

// Whether the text of a row has the name where that of a member would end.
bool MayDeclare(const Row& row, std::string_view name) {
  for (std::string_view rest = row.members; !rest.empty();) {
    const void* found = memmem(rest.data(), rest.size(), name.data(), name.size());
    if (found == nullptr) return false;
    rest.remove_prefix(static_cast<const char*>(found) - rest.data() + name.size());
    if (rest.starts_with('(') || rest.starts_with('\n')) return true;
  }
  return false;
}

struct AllLines {
  std::vector<Line*> lines;
  NameIndex by_name;

  AllLines() {
    for (const Row& row : kRows) {
      for (Line& line : LinesOf(&row)) {
        lines.push_back(&line);
        by_name.Add(line.name());
      }
    }
  }
};

bool IsInterfaceOnJvm(const Type* type) {
  if (type->kind != TypeKind::kUnsupported) return type->kind == TypeKind::kInterface;
  return (JvmModifiersOf(*type).value_or(0) & modifier::kInterface) != 0;
}

std::vector<const Type*> ParentsOf(const Type& type) {
  std::vector<const Type*> parents;
  if (const Row* row = FindRow(type.name)) {
    AddTypes(row->supertypes, parents);
  } else {
#define KILN_INTERFACE(name, jvm_name, hot_parents) \
  if (type.Implements(Interface::k##name)) parents.push_back(&k##name##Type);
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
  }
  if (type.superclass != nullptr) parents.insert(parents.begin(), type.superclass);
  parents.insert(parents.end(), type.listed_interfaces().begin(), type.listed_interfaces().end());
  return parents;
}

// Adds the type after all of its ancestors.
void AddLineage(const Type* type, std::vector<const Type*>& lineage) {
  const auto is_same = [&](const Type* other) { return IsSameClass(type, other); };
  if (std::ranges::any_of(lineage, is_same)) return;
  for (const Type* parent : ParentsOf(*type)) {
    if (!is_same(parent)) AddLineage(parent, lineage);
  }
  lineage.push_back(type);
}

}  // namespace

bool IsSameClass(const Type* one, const Type* other) {
  return one == other || std::strcmp(one->name, other->name) == 0;
}

bool TakesSameClasses(const HostMember& one, const HostMember& other) {
  return std::ranges::equal(DeclaredParameters(one), DeclaredParameters(other), IsSameClass);
}

bool IsSubtypeOnJvm(const Type* type, const Type* ancestor) {
  if (IsSubtype(type, ancestor)) return true;
  if (type->kind == TypeKind::kArray && ancestor->kind == TypeKind::kArray) {
    return IsSubtypeOnJvm(type->component, ancestor->component);
  }
  return (type->kind == TypeKind::kUnsupported || ancestor->kind == TypeKind::kUnsupported) &&
         std::ranges::any_of(AncestorsOnJvm(*type),
                             [&](const Type* each) { return IsSameClass(each, ancestor); });
}

std::vector<const Type*> AncestorsOnJvm(const Type& type) {
  std::vector<const Type*> ancestors;
  AddLineage(&type, ancestors);
  std::ranges::reverse(ancestors);
  if (!IsInterfaceOnJvm(&type)) {
    std::ranges::stable_partition(ancestors, std::not_fn(IsInterfaceOnJvm));
  }
  return ancestors;
}

std::optional<int> JvmModifiersOf(const Type& type) {
  const Row* row = FindRow(type.name);
  return row != nullptr ? std::optional(ModifiersIn(row->modifiers)) : std::nullopt;
}

bool HasJvmMembers(const Type& type) {
  const Row* row = FindRow(type.name);
  return row != nullptr && row->members.data() != nullptr;
}

JvmMembers DeclaredJvmMembers(const Type& type) {
  JvmMembers members;
  for (Line& line : LinesOf(FindRow(type.name))) members.push_back(line.member());
  return members;
}

JvmMembers JvmMembersNamed(std::string_view name) {
  JvmMembers members;
  const auto consider = [&](Line& line) {
    if (line.name() == name) members.push_back(line.member());
  };
  // A script asks for few names, and the index costs as much as this many searches.
  constexpr int kSearchesBeforeIndex = 16;
  static constinit std::atomic<int> searches = 0;
  if (searches < kSearchesBeforeIndex && !name.empty()) {
    ++searches;
    for (const Row& row : kRows) {
      if (MayDeclare(row, name)) std::ranges::for_each(LinesOf(&row), consider);
    }
  } else {
    static const AllLines& all = *new AllLines;
    for (const uint32_t number : all.by_name.Candidates(name)) consider(*all.lines[number]);
  }
  return members;
}

JvmMembers FindJvmMembers(const Type& type, std::string_view name) {
  if (name == "new") {
    JvmMembers declared = DeclaredJvmMembers(type);
    std::erase_if(declared, [&](const JvmMember* member) { return member->name != name; });
    return declared;
  }
  JvmMembers members;
  for (const Type* ancestor : AncestorsOnJvm(type)) {
    for (Line& line : LinesOf(FindRow(ancestor->name))) {
      if (line.name() == name && IsMemberOf(type, *line.member())) members.push_back(line.member());
    }
  }
  return members;
}

bool IsMemberOf(const Type& type, const HostMember& member) {
  const bool is_inherited =
      member.kind != MemberKind::kConstructor &&
      (member.kind != MemberKind::kStaticMethod || !IsInterfaceOnJvm(member.owner));
  return is_inherited || IsSameClass(&type, member.owner);
}

JvmMembers FindJvmMethods(const Type* type, std::string_view name) {
  JvmMembers methods;
  for (const JvmMember* member : FindJvmMembers(*type, name)) {
    const auto hides = [&](const JvmMember* earlier) {
      return TakesSameClasses(*earlier, *member);
    };
    if (member->kind == MemberKind::kMethod && !member->IsBridge() &&
        std::ranges::none_of(methods, hides)) {
      methods.push_back(member);
    }
  }
  std::erase_if(methods, [](const JvmMember* method) { return method->is_final; });
  return methods;
}

}  // namespace kiln
