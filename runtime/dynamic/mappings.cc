// The names in namespaces, and the classes of users.
#include "runtime/dynamic/mappings.h"

#include <algorithm>
#include <vector>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/state/namespace_list.h"
#include "runtime/core/state/var_observer.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/filling.h"
#include "runtime/dynamic/host_table.h"
#include "runtime/dynamic/name_index.h"

namespace kiln {

using namespace filling;

namespace {

constexpr std::string_view kPreloadedNamespaces[] = {
    "clojure.core", "clojure.core.protocols", "clojure.edn",  "clojure.instant", "clojure.java.io",
    "clojure.main", "clojure.string",         "clojure.uuid", "clojure.walk"};

Value user_classes;  // by name

bool IsPublic(const Var* var) { return var != nullptr && (var->flags & kVarPrivate) == 0; }

// A mapping other than a default import. False if the name is hidden.
Value ListedOrCoreMapping(Value ns, Value name) {
  ObserveLookup(ns, name);
  const Value mapped = Get(MappingsOf(ns), name);
  if (!mapped.IsNil()) return mapped;
  // Even an empty namespace has a way out.
  const bool sees_core = AsNamespace(ns)->refers_core || Equiv(name, KILN_SYMBOL("ns")) ||
                         Equiv(name, KILN_SYMBOL("in-ns"));
  Var* var = sees_core ? InternedVar(CoreNamespace(), name) : nullptr;
  return IsPublic(var) ? Value(var) : kNil;
}

// The last of the compiled units' types with this name, or null.
const Type* FindCompiledClass(std::string_view name) {
  static auto& types = *new std::vector<const Type*>;
  static auto& by_name = *new NameIndex;
  if (types.empty()) {
    for (const CompiledUnit* unit : CompiledUnits()) {
      types.insert(types.end(), unit->types.begin(), unit->types.end());
    }
    for (const Type* type : types) by_name.Add(type->name);
  }
  const Type* found = nullptr;
  for (const uint32_t number : by_name.Candidates(name)) {
    if (types[number]->name == name) found = types[number];
  }
  return found;
}

// The first call of QuotedUnits may fill the table, so the lock must come before it.
Span<const CompiledUnit*> LockedQuotedUnits() {
  const NamespaceLock lock;
  return QuotedUnits();
}

using Load = void (*)();

Load FindLoad(Span<const CompiledUnit*> units, Value name) {
  const std::string text = StrText(name);
  for (const CompiledUnit* unit : units) {
    if (unit->load != nullptr && unit->ns_name == text) return unit->load;
  }
  return nullptr;
}

Load FindPreload(std::string_view name) {
  for (const NamespaceOutline* outline : NamespaceOutlines()) {
    if (outline->name == name) return outline->preload;
  }
  return nullptr;
}

bool LoadBy(Load compiled, Value name) {
  if (evaluator_hooks != nullptr) return evaluator_hooks->load_namespace(name);
  if (compiled == nullptr) return false;
  compiled();
  CreateNamespace(name);
  return true;
}

// The namespace that the first part of a qualified symbol means in `ns`, or nil.
Value FindQualifier(Value ns, const Symbol& symbol) {
  const Value qualifier = NewSymbol(kNil, symbol.ns);
  const Value aliased = FindAlias(ns, qualifier);
  return aliased.IsNil() ? FindNamespace(qualifier) : aliased;
}

// The class that a symbol such as `String/1` or `long/2` names, or nil.
Value ResolveArrayClass(Value ns, const Symbol& symbol) {
  const auto* rank = symbol.name.As<String>();
  if (rank->length != 1 || rank->At(0) < '1' || rank->At(0) > '9') return kNil;
  const Type* type = nullptr;
  for (const Type* primitive :
       {&kPrimitiveLong, &kPrimitiveInt, &kPrimitiveShort, &kPrimitiveByte, &kPrimitiveDouble,
        &kPrimitiveFloat, &kPrimitiveChar, &kPrimitiveBoolean}) {
    if (ToUtf8(symbol.ns) == primitive->name) type = primitive;
  }
  if (type == nullptr) {
    const Value component = ResolveSymbol(ns, NewSymbol(kNil, symbol.ns));
    if (!component.Is(kClassType)) return kNil;
    type = AsClass(component);
  }
  for (char16_t level = '0'; level < rank->At(0); ++level) type = ArrayTypeOf(*type);
  return ClassValue(*type);
}

}  // namespace

constinit const EvaluatorHooks* evaluator_hooks = nullptr;

void FillNamespaces() {
  const FilledTable table;
  FillIfHomeOfClasses(CurrentNamespace());
}
void FillQuotedNames() { const QuotedTable table; }

Value AllNamespaces() {
  const OutlinedTable table;
  Value all = NewList({});
  for (Namespace* ns = first_namespace; ns != nullptr; ns = ns->next) {
    if (!ns->exists) continue;
    FillIfHomeOfClasses(ns);
    all = Conj(all, ns);
  }
  return all;
}

bool IsPreloadedNamespace(std::string_view name) {
  for (const std::string_view preloaded : kPreloadedNamespaces) {
    if (name == preloaded) return true;
  }
  return false;
}

bool LoadNamespace(Value name) { return LoadBy(FindLoad(CompiledUnits(), name), name); }

Value FindNamespace(Value name) {
  {
    const OutlinedTable table;
    if (Namespace* ns = FindListedNamespace(name); ns != nullptr && ns->exists) {
      FillIfHomeOfClasses(ns);
      return ns;
    }
  }
  const std::string text = StrText(name);
  return IsPreloadedNamespace(text) && LoadBy(FindPreload(text), name) ? NamespaceNamed(name)
                                                                       : kNil;
}

Value FindAlias(Value ns, Value alias) {
  const OutlinedTable table;
  FillIfHomeOfClasses(ns);
  return Get(AsNamespace(ns)->aliases, alias);
}

Value FindMapping(Value ns, Value name) {
  Value class_name;
  {
    const FilledTable table;
    const Value mapped = ListedOrCoreMapping(ns, name);
    if (!mapped.IsNil()) return mapped == kFalse ? kNil : mapped;
    class_name = Get(default_imports, name);
  }
  return class_name.IsNil() ? kNil : ClassValue(*ClassNamed(ToUtf8(class_name)));
}

bool IsInternedIn(const Var* var, Value ns) {
  return Equiv(var->ns_name, NamespaceName(ns).As<Symbol>()->name);
}

Var* FindInternedVar(Value ns, Value name) {
  const FilledTable table;
  ObserveLookup(ns, name);
  return InternedVar(ns, name);
}

Value ResolveSymbol(Value ns, Value symbol) {
  const auto* parts = Expect<Symbol>(symbol, kSymbolType);
  if (!parts->ns.IsNil()) {
    const Value home = FindQualifier(ns, *parts);
    if (home.IsNil()) return ResolveArrayClass(ns, *parts);
    return FindInternedVar(home, NewSymbol(kNil, parts->name));
  }
  if (const Value mapped = FindMapping(ns, symbol); !mapped.IsNil()) return mapped;
  const std::string text = ToUtf8(parts->name);
  if (text.find('.', 1) == std::string::npos && !text.starts_with('[')) return kNil;
  const Type* type = FindClass(text);
  return type == nullptr ? kNil : ClassValue(*type);
}

Var* InternVar(Value ns, Value name) {
  if (!Expect<Symbol>(name, kSymbolType)->ns.IsNil()) {
    ThrowNew(kIllegalArgumentExceptionType, "Can't intern the namespace-qualified symbol %s",
             StrText(name).c_str());
  }
  const FilledTable table;
  if (Var* var = FindInternedVar(ns, name)) return var;
  Var* var = NewVar(NamespaceName(ns).As<Symbol>()->name, name.As<Symbol>()->name);
  Map(ns, name, var);
  return var;
}

void AddMapping(Value ns, Value name, Value target) {
  const FilledTable table;
  // Code that is already compiled uses a namespace's own var, so a refer cannot displace it.
  if (target.Is(kVarType) && InternedVar(ns, name) != nullptr) return;
  Map(ns, name, target);
}

void RemoveMapping(Value ns, Value name) {
  const FilledTable table;
  Value& mappings = MappingsOf(ns);
  mappings = Dissoc(mappings, name);
  const bool is_implied =
      Contains(default_imports, name) || IsPublic(FindInternedVar(CoreNamespace(), name));
  if (is_implied) Map(ns, name, kFalse);
}

Value AllMappings(Value ns) {
  ObserveListing(ns);
  GcVector<Value> names;
  {
    const FilledTable table;
    for (const Value source : {default_imports, MappingsOf(CoreNamespace()), MappingsOf(ns)}) {
      for (const Value entry : Each(source)) names.push_back(Key(entry));
    }
  }
  GcVector<Value> entries;
  for (const Value name : names) {
    const Value target = FindMapping(ns, name);
    if (!target.IsNil()) entries.insert(entries.end(), {name, target});
  }
  return NewHashMap(entries);
}

void AddAlias(Value ns, Value alias, Value target) {
  const FilledTable table;
  Value& aliases = AsNamespace(ns)->aliases;
  if (const Value old = Get(aliases, alias); !old.IsNil() && old != target) {
    ThrowNew(kIllegalStateExceptionType, "Alias %s already exists in namespace %s, aliasing %s",
             StrText(alias).c_str(), StrText(ns).c_str(), StrText(old).c_str());
  }
  aliases = Assoc(aliases, BareSymbol(alias), target);
}

void RemoveAlias(Value ns, Value alias) {
  const FilledTable table;
  AsNamespace(ns)->aliases = Dissoc(AsNamespace(ns)->aliases, alias);
}

void RegisterClass(const Type& type) {
  const NamespaceLock lock;
  user_classes = Assoc(user_classes, NewString(type.name), ClassValue(type));
}

const Type* FindLoadedClass(std::string_view name) {
  if (const Type* built_in = FindHostClass(name)) return built_in;
  const FilledTable table;
  const Type* defined = AsClass(Get(user_classes, NewString(name)));
  return defined != nullptr ? defined : FindCompiledClass(name);
}

const Type* FindClass(std::string_view name) {
  if (const Type* built_in = FindHostClass(name)) return built_in;
  if (evaluator_hooks != nullptr) evaluator_hooks->define_class(name);
  return FindLoadedClass(name);
}

const Type* ClassNamed(std::string_view name) {
  const Type* type = FindClass(name);
  return type != nullptr ? type : UnsupportedClass(name);
}

const Type* FindClassAmong(Span<const Type*> compiled, std::string_view name) {
  const auto find = [] {
    const NamespaceLock lock;
    return find_any_class;
  }();
  if (find != nullptr) return find(name);
  const auto* found = std::ranges::find(compiled, name, &Type::name);
  return found == compiled.end() ? nullptr : *found;
}

Var* FindQuotedVar(Value ns, Value name) {
  const QuotedTable table;
  ObserveLookup(ns, name);
  return InternedVar(ns, name);
}

Value ResolveQuotedSymbol(Value ns, Value symbol) {
  if (const Symbol& parts = *Expect<Symbol>(symbol, kSymbolType); !parts.ns.IsNil()) {
    const Value home = FindQualifier(ns, parts);
    return home.IsNil() ? kNil : FindQuotedVar(home, NewSymbol(kNil, parts.name));
  }
  const QuotedTable table;
  const Value mapped = ListedOrCoreMapping(ns, symbol);
  return mapped == kFalse ? kNil : mapped;
}

bool LoadQuotedNamespace(Value name) { return LoadBy(FindLoad(LockedQuotedUnits(), name), name); }

const Type* FindQuotedClass(std::string_view name) {
  std::vector<const Type*> types;
  for (const CompiledUnit* unit : LockedQuotedUnits()) {
    types.insert(types.end(), unit->types.begin(), unit->types.end());
  }
  return FindClassAmong(types, name);
}

Span<const CompiledUnit*> FillAndListAllUnits() {
  FillNamespaces();
  return CompiledUnits();
}

Value DirectoryOf(Value ns) {
  const FilledTable table;
  Value hidden, aliases, refers, imports;
  for (const Value entry : Each(MappingsOf(ns))) {
    const Value target = Val(entry);
    if (target == kFalse) {
      hidden = Conj(hidden.IsNil() ? NewVector({}) : hidden, Key(entry));
    } else if (target.Is(kClassType)) {
      imports = Assoc(imports, Key(entry), NewString(AsClass(target)->name));
    } else if (const Var* var = target.As<Var>(); !IsInternedIn(var, ns)) {
      refers = Assoc(refers, Key(entry), NewSymbol(var->ns_name, var->name));
    }
  }
  for (const Value entry : Each(AsNamespace(ns)->aliases)) {
    aliases = Assoc(aliases, Key(entry), BareSymbol(NamespaceName(Val(entry))));
  }
  Value directory = NewArrayMap({});
  const auto add = [&](const char* key, Value value) {
    if (value.IsTruthy()) directory = Assoc(directory, MakeKeyword(key), value);
  };
  add("meta", AsNamespace(ns)->declared_meta);
  add("refers-core", BoxBoolean(AsNamespace(ns)->refers_core));
  add("hidden", hidden);
  add("aliases", aliases);
  add("refers", refers);
  add("imports", imports);
  return directory;
}

}  // namespace kiln
