#include "runtime/dynamic/reflect/class_files.h"

#include <map>
#include <mutex>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/host/selector.h"
#include "runtime/core/state/registry.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"
#include "runtime/dynamic/clojure_members.h"
#include "runtime/dynamic/reflector.h"
#include "runtime/edn/data_reader.h"
#include "runtime/java/lang/reflect/fields.h"

namespace kiln {

extern const Type kClassFilesType;
constinit const Type kClassFilesType{.name = "kiln.lang.ClassFiles"};

namespace {

enum Column : uint8_t { kName, kModifiers, kPlace, kDetails, kResult, kFirstParameter };

constinit Mutex mutex;
constinit Value descriptions;  // by class

// By the name of the class and then of the var. The caller holds the mutex.
std::map<std::pair<std::string, std::string>, Var*>& Vars() {
  static auto& vars = *new std::map<std::pair<std::string, std::string>, Var*>;
  return vars;
}

Var* FindVar(const Type& type, Value name) {
  static std::once_flag once;
  std::call_once(once, [] {
    for (const CompiledUnit* unit : CompiledUnits()) {
      for (Var* var : unit->vars) AddClassFileVar(var);
    }
  });
  const Locked locked(mutex);
  const auto found = Vars().find({type.name, ToUtf8(name)});
  return found != Vars().end() ? found->second : nullptr;
}

// Nil unless the class comes from a class file.
Value DescriptionOf(const Type& type) {
  if (!HasUserMethods(&type) && !type.IsUserInterface()) return kNil;
  if (const Value known = Get(LoadShared(descriptions), ClassValue(type)); !known.IsNil()) {
    return known;
  }
  Var* var = FindVar(type, NewString("$description"));
  if (var == nullptr) return kNil;
  const Value description =
      DataReader(Scanner::OfString(Invoke(DerefVar(*var))), kNil).ReadOne(kAbsent);
  // Of two threads that race, one reads its text again later.
  StoreShared(descriptions, Assoc(LoadShared(descriptions), ClassValue(type), description));
  return description;
}

// Nil if the class has no such var.
Value CallHelper(const Type& type, Value key) {
  const Value name = Get(DescriptionOf(type), key);
  return name.IsNil() ? kNil : Invoke(DerefVar(*FindVar(type, name)));
}

Value& PlaceOf(const Reflected& field, Value receiver) {
  const int64_t index = field.place.AsSmallInteger();
  if (field.HasReceiver()) return FieldAt(receiver, index);
  return CallHelper(*field.owner, KILN_KEYWORD("start")).As<Instance>()->fields()[index];
}

Value SelectorOf(const Reflected& method) {
  const Value of_package = Get(method.details, KILN_KEYWORD("selector"));
  if (!of_package.IsNil()) return InternKeyword(kNil, of_package);
  GcVector<const Type*> parameters;
  for (const Value each : Each(method.parameters)) parameters.push_back(AsClass(each));
  return parameters.empty() ? InternKeyword(kNil, method.name)
                            : OverloadSelector(ToUtf8(method.name), parameters);
}

Value Use(const Reflected& member, Values given) {
  if (member.type == &kFieldType) {
    return LoadShared(PlaceOf(member, given.empty() ? kNil : given[0]));
  }
  GcVector<Value> arguments(given.begin(), given.end());
  if (member.kind == MemberKind::kConstructor) {
    arguments.insert(arguments.begin(), CallHelper(*member.owner, KILN_KEYWORD("blank")));
  } else if (member.HasReceiver() && !member.Has(modifier::kPrivate)) {
    const Value own = FindOwnMethod(given[0], SelectorOf(member), std::ssize(arguments));
    if (!own.IsNil()) return InvokeWith(own, arguments);
    // A built-in superclass may have it.
    if (member.Has(modifier::kAbstract)) return CallMethodReflectively(ToUtf8(member.name), given);
  }
  return InvokeWith(DerefVar(*FindVar(*member.owner, member.place)), arguments);
}

Value ClassesNamed(Value names, int64_t first) {
  GcVector<Value> classes;
  for (int64_t i = first; i < Count(names); ++i) {
    classes.push_back(ClassValue(*TypeOfJvmName(ToUtf8(Nth(names, i)))));
  }
  return NewVector(classes);
}

const Reflected* MemberOfRow(const Type& owner, Value row) {
  const bool is_field = !IsString(Nth(row, kPlace));
  const bool is_constructor = !is_field && ToUtf8(Nth(row, kName)) == kInitializerName;
  auto* member = New<Reflected>(is_field         ? kFieldType
                                : is_constructor ? kConstructorType
                                                 : kMethodType);
  member->owner = &owner;
  member->modifiers = static_cast<int>(Nth(row, kModifiers).AsSmallInteger());
  const bool is_static = member->Has(modifier::kStatic);
  member->kind = is_constructor ? MemberKind::kConstructor
                 : is_field     ? (is_static ? MemberKind::kStaticField : MemberKind::kField)
                                : (is_static ? MemberKind::kStaticMethod : MemberKind::kMethod);
  member->name = is_constructor ? NewString("new") : Nth(row, kName);
  member->place = Nth(row, kPlace);
  member->details = Nth(row, kDetails);
  member->parameters = ClassesNamed(row, kFirstParameter);
  member->exceptions = ClassesNamed(Get(member->details, KILN_KEYWORD("throws")), 0);
  member->result = is_constructor ? &owner : TypeOfJvmName(ToUtf8(Nth(row, kResult)));
  member->use = Use;
  return member;
}

}  // namespace

// Only the unit of a class has a colon in its name, before that of the class.
void AddClassFileVar(Var* var) {
  const std::string unit = ToUtf8(var->ns_name);
  const size_t colon = unit.find(':');
  if (colon == unit.npos) return;
  const Locked locked(mutex);
  Vars()[{unit.substr(colon + 1), ToUtf8(var->name)}] = var;
}

std::optional<ReflectedMembers> MembersFromClassFile(const Type& type) {
  const Value description = DescriptionOf(type);
  if (description.IsNil()) return std::nullopt;
  ReflectedMembers members;
  for (const Value row : Each(Get(description, KILN_KEYWORD("members")))) {
    members.push_back(MemberOfRow(type, row));
  }
  return members;
}

void StoreClassFileField(const Reflected& field, Value receiver, Value value) {
  StoreField(PlaceOf(field, receiver), value);
}

// Of a class or a member: a map, or nil if it comes from no class file.
Value DetailsOfElement(Value element) {
  if (element.Is(kClassType)) return DescriptionOf(*AsClass(element));
  const bool is_member =
      element.Is(kFieldType) || element.Is(kMethodType) || element.Is(kConstructorType);
  return is_member ? element.As<Reflected>()->details : kNil;
}

// For a class that the program lacks, this is a stand-in that has only its name.
Value ClassOrStandIn(Value name) { return ClassValue(*TypeOfJvmName(ToUtf8(ExpectString(name)))); }
bool IsStandIn(Value type) {
  return AsClass(CheckReceiver(type, kClassType))->kind == TypeKind::kUnsupported;
}

namespace {

constexpr Member kClassFilesMembers[] = {
    KILN_MEMBER("static Object details(Object)", DetailsOfElement),
    KILN_MEMBER("static Class classNamed(String)", ClassOrStandIn),
    KILN_MEMBER("static boolean isStandIn(Class)", IsStandIn),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kClassFilesType, kClassFilesMembers)};

}  // namespace

KILN_MODULE(ClassFiles, kClasses);

}  // namespace kiln
