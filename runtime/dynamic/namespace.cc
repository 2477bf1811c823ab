// The primitives under core's namespace functions, and the members of Namespace.
#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/state/loaded_libs.h"
#include "runtime/core/state/namespace_list.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/state/var_observer.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/class_loader.h"
#include "runtime/dynamic/directives.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/removed_namespaces.h"

namespace kiln {

namespace {

class RunTimeDirectives final : public Directives {
  bool LoadLibrary(Value name) override { return LoadNamespace(name); }
  bool LoadPath(const std::string& path) override {
    if (evaluator_hooks != nullptr) return evaluator_hooks->load_path(path);
    for (const CompiledUnit* unit : CompiledUnits()) {
      if (unit->load == nullptr || NamespacePath(unit->ns_name) != path) continue;
      const Requirement requirement(MakeSymbol(unit->ns_name), Reload::kOne);
      unit->load();
      return true;
    }
    return false;
  }
};

void RunDirective(const auto& directive) {
  try {
    directive();
  } catch (const DirectiveError& error) {
    Throw(NewThrowable(*error.exception, NewString(error.message)));
  }
}

// A compiled namespace has all its vars from the start, so finding one does not show that the
// forms before it have run.
void Await(Value name, bool (*load)(Value name)) {
  if (evaluator_hooks != nullptr) return;
  const Requirement requirement(name, Reload::kNo);
  load(name);
}

// In the order of their hashes, as on the JVM, whatever else has been filled in.
Value InternsOf(Value ns) {
  ObserveListing(ns);
  const NamespaceLock lock;
  GcVector<Value> entries;
  for (const Value entry : Each(AsNamespace(ns)->mappings)) {
    if (Val(entry).Is(kVarType) && IsInternedIn(Val(entry).As<Var>(), ns)) {
      entries.insert(entries.end(), {Key(entry), Val(entry)});
    }
  }
  const Value hashed = NewHashMap(entries);
  entries.clear();
  for (const Value entry : Each(hashed)) entries.insert(entries.end(), {Key(entry), Val(entry)});
  return NewMapLiteral(entries);
}

}  // namespace

void DirectiveInNs(Value name) {
  RunDirective([&] { Directives::InNs(name); });
}
void DirectiveRequire(Value arguments) {
  RunDirective([&] { RunTimeDirectives().Require(arguments); });
}
void DirectiveUse(Value arguments) {
  RunDirective([&] { RunTimeDirectives().Use(arguments); });
}
void DirectiveRefer(Value name, Value filters) {
  RunDirective([&] { Directives::Refer(name, filters); });
}
void DirectiveAlias(Value alias, Value name) {
  RunDirective([&] { Directives::Alias(alias, name); });
}
void DirectiveLoad(Value paths) {
  RunDirective([&] { RunTimeDirectives().Load(paths); });
}

// Takes the names of namespaces, and the flags :reload and :reload-all.
void RequireQuoted(Value arguments) {
  for (const Value name : Each(arguments)) {
    if (IsKeyword(name)) continue;
    const Requirement requirement(name, ReloadAmong(arguments));
    if (LoadQuotedNamespace(name) || !FindNamespace(name).IsNil()) continue;
    Throw(NewThrowable(kFileNotFoundExceptionType, NewString(MissingNamespaceMessage(name))));
  }
}

void NamespaceAwait(Value name) { Await(name, LoadNamespace); }
void NamespaceAwaitQuoted(Value name) { Await(name, LoadQuotedNamespace); }

void NamespaceAddAlias(Value ns, Value alias, Value target) {
  AddAlias(ns, CheckReceiver(alias, kSymbolType), CheckReceiver(target, kNamespaceType));
}

// `target` is a var or a class.
Value NamespaceMap(Value ns, Value name, Value target) {
  AddMapping(ns, CheckReceiver(name, kSymbolType), CheckReceiver(target, kObjectType));
  return target;
}

Value NamespaceImport(Value ns, Value type) {
  const std::string_view name = AsClass(CheckReceiver(type, kClassType))->name;
  return NamespaceMap(ns, MakeSymbol(name.substr(name.rfind('.') + 1)), type);
}

Value NamespaceAliases(Value ns) {
  FindAlias(ns, kNil);  // fills the table
  const Value aliases = ns.As<Namespace>()->aliases;
  return aliases.IsNil() ? NewArrayMap({}) : aliases;
}

Value NamespaceInterns(Value ns) {
  FillNamespaces();
  return InternsOf(ns);
}

Value NamespaceQuotedInterns(Value ns) {
  FillQuotedNames();
  return InternsOf(ns);
}

Value NamespaceFindQuotedVar(Value ns, Value name) { return FindQuotedVar(ns, name); }
Value NamespaceFindInternedVar(Value ns, Value name) { return FindInternedVar(ns, name); }
Value NamespaceIntern(Value ns, Value name) { return InternVar(ns, name); }

// Compiled code defines a var whose name an `ns-unmap` has freed.
void RestoreMapping(Value var) {
  const Var& own = *var.As<Var>();
  AddMapping(CreateNamespace(NewSymbol(kNil, own.ns_name)), NewSymbol(kNil, own.name), var);
}

Value NamespaceInternWithRoot(Value ns, Value name, Value root) {
  Var* var = InternVar(ns, name);
  ChangeRoot(*var, root);
  return var;
}

Value VarInternIn(Value ns, Value name) {
  return InternVar(IsSymbol(ns) ? CreateNamespace(ns) : CheckReceiver(ns, kNamespaceType),
                   CheckReceiver(name, kSymbolType));
}
Value VarInternWithRoot(Value ns, Value name, Value root) {
  return NamespaceInternWithRoot(CheckReceiver(ns, kNamespaceType),
                                 CheckReceiver(name, kSymbolType), root);
}

Value VarFind(Value qualified) {
  const Symbol& symbol = *Expect<Symbol>(qualified, kSymbolType);
  if (symbol.ns.IsNil()) {
    ThrowNew(kIllegalArgumentExceptionType, "Symbol must be namespace-qualified");
  }
  const Value ns = FindNamespace(NewSymbol(kNil, symbol.ns));
  if (ns.IsNil()) {
    ThrowNew(kIllegalArgumentExceptionType, "No such namespace: %s", ToUtf8(symbol.ns).c_str());
  }
  return FindInternedVar(ns, NewSymbol(kNil, symbol.name));
}

extern const Type kNamespacesType;
constinit const Type kNamespacesType{.name = "kiln.lang.Namespaces"};

namespace {

constexpr Member kNamespacesMembers[] = {
    KILN_MEMBER("static Object expandNs(Object)", ExpandNsForm),
    KILN_MEMBER("static Object expandImport(Object)", ExpandImportForm),
    KILN_MEMBER("static void inNs(Object)", DirectiveInNs),
    KILN_MEMBER("static void require(Object)", DirectiveRequire),
    KILN_MEMBER("static void use(Object)", DirectiveUse),
    KILN_MEMBER("static void refer(Object, Object)", DirectiveRefer),
    KILN_MEMBER("static void alias(Object, Object)", DirectiveAlias),
    KILN_MEMBER("static void load(Object)", DirectiveLoad),
    KILN_MEMBER("static void noteLoaded(Object)", NoteLoadedLib),
    KILN_MEMBER("static Object handOverLoaded(Object, Object)", HandOverLoadedLibs),
    KILN_MEMBER("static void await(Object)", NamespaceAwait),
    KILN_MEMBER("static Object interns(Object)", NamespaceInterns),
    KILN_MEMBER("static Object resolve(Object, Object)", ResolveSymbol),
    KILN_MEMBER("static Var intern(Object, Object, Object)", NamespaceInternWithRoot),
    KILN_MEMBER("static void restoreMapping(Var)", RestoreMapping),
    KILN_MEMBER("static void requireQuoted(Object)", RequireQuoted),
    KILN_MEMBER("static void awaitQuoted(Object)", NamespaceAwaitQuoted),
    KILN_MEMBER("static Object quotedInterns(Object)", NamespaceQuotedInterns),
    KILN_MEMBER("static Object resolveQuoted(Object, Object)", ResolveQuotedSymbol),
    KILN_MEMBER("static Var findQuotedVar(Object, Object)", NamespaceFindQuotedVar),
    KILN_MEMBER("static Class classForQuotedName(String)", ClassForQuotedName),
};

constexpr Member kNamespaceMembers[] = {
    KILN_MEMBER("static clojure.lang.Namespace find(Symbol)", FindNamespace),
    KILN_MEMBER("static clojure.lang.Namespace findOrCreate(Symbol)", CreateNamespace),
    KILN_MEMBER("static clojure.lang.Namespace remove(Symbol)", NamespaceRemove),
    KILN_MEMBER("static ISeq all()", AllNamespaces),
    KILN_MEMBER("Symbol name", NamespaceName),
    KILN_MEMBER("Symbol getName()", NamespaceName),
    KILN_MEMBER("IPersistentMap getMappings()", AllMappings),
    KILN_MEMBER("Object getMapping(Symbol)", FindMapping),
    KILN_MEMBER("Var findInternedVar(Symbol)", NamespaceFindInternedVar),
    KILN_MEMBER("Var intern(Symbol)", NamespaceIntern),
    KILN_MEMBER("void unmap(Symbol)", RemoveMapping),
    KILN_MEMBER("IPersistentMap getAliases()", NamespaceAliases),
    KILN_MEMBER("clojure.lang.Namespace lookupAlias(Symbol)", FindAlias),
    KILN_MEMBER("void addAlias(Symbol, clojure.lang.Namespace)", NamespaceAddAlias),
    KILN_MEMBER("Var refer(Symbol, Var)", NamespaceMap),
    KILN_MEMBER("Class importClass(Symbol, Class)", NamespaceMap),
    KILN_MEMBER("Class importClass(Class)", NamespaceImport),
    KILN_MEMBER("void removeAlias(Symbol)", RemoveAlias),
};

constexpr Member kVarMembers[] = {
    KILN_MEMBER("static Var intern(clojure.lang.Namespace, Symbol)", VarInternIn),
    KILN_MEMBER("static Var intern(Symbol, Symbol)", VarInternIn),
    KILN_MEMBER("static Var intern(clojure.lang.Namespace, Symbol, Object)", VarInternWithRoot),
    KILN_MEMBER("static Var find(Symbol)", VarFind),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kNamespacesType, kNamespacesMembers),
                                  KILN_CLASS(kNamespaceType, kNamespaceMembers),
                                  KILN_CLASS(kVarType, kVarMembers)};

}  // namespace

KILN_MODULE(Namespaces, kClasses);

}  // namespace kiln
