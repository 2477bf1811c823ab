// The primitives under core's namespace functions, and the members of Namespace and Compiler.
#include "runtime/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/throwable.h"
#include "runtime/host/member.h"
#include "runtime/state/compiler_vars.h"
#include "runtime/state/directives.h"
#include "runtime/state/namespace.h"
#include "runtime/state/var_changes.h"
#include "runtime/text/munge.h"
#include "runtime/text/utf8.h"

namespace kiln {

constinit Var var_compiler_line{{&kVarType}, Fixnum(0), kNil, kNil, kNil, kVarDynamic};

namespace {

class RunTimeDirectives final : public Directives {
  bool LoadLibrary(Value name) override { return LoadNamespace(name); }
  bool LoadPath(const std::string& path) override {
    return evaluator_hooks != nullptr && evaluator_hooks->load_path(path);
  }
};

template <typename... Arguments>
void RunDirective(void (Directives::*directive)(Arguments...), Arguments... arguments) {
  try {
    RunTimeDirectives directives;
    (directives.*directive)(arguments...);
  } catch (const DirectiveError& error) {
    Throw(NewThrowable(*error.exception, NewString(error.message)));
  }
}

}  // namespace

void DirectiveInNs(Value name) { RunDirective(&Directives::InNs, name); }
void DirectiveRequire(Value arguments) { RunDirective(&Directives::Require, arguments); }
void DirectiveUse(Value arguments) { RunDirective(&Directives::Use, arguments); }
void DirectiveRefer(Value name, Value filters) { RunDirective(&Directives::Refer, name, filters); }
void DirectiveAlias(Value alias, Value name) { RunDirective(&Directives::Alias, alias, name); }
void DirectiveLoad(Value paths) { RunDirective(&Directives::Load, paths); }

Value NamespaceRemove(Value name) {
  const Value ns = FindNamespace(name);
  if (ns == CoreNamespace()) ThrowNew(kIllegalArgumentExceptionType, "Cannot remove clojure.core");
  if (auto* removed = ns.As<Namespace>()) {
    removed->exists = removed->refers_core = false;
    removed->mappings = removed->aliases = kNil;
  }
  return ns;
}

Value NamespaceAliases(Value ns) {
  FindAlias(ns, kNil);  // fills the table
  const Value aliases = ns.As<Namespace>()->aliases;
  return aliases.IsNil() ? NewArrayMap({}) : aliases;
}

Value NamespaceInterns(Value ns) {
  FindAlias(ns, kNil);  // fills the table
  GcVector<Value> entries;
  for (const Value entry : Each(ns.As<Namespace>()->mappings)) {
    if (Var* var = FindInternedVar(ns, Key(entry)))
      entries.insert(entries.end(), {Key(entry), var});
  }
  return NewMapLiteral(entries);
}

Value NamespaceFindInternedVar(Value ns, Value name) { return FindInternedVar(ns, name); }
Value NamespaceIntern(Value ns, Value name) { return InternVar(ns, name); }

Value NamespaceInternWithRoot(Value ns, Value name, Value root) {
  Var* var = InternVar(ns, name);
  ChangeRoot(*var, root);
  return var;
}

[[gnu::weak]] Value EvalInCompiledProgram(Value /*form*/) {
  ThrowNew(kUnsupportedOperationExceptionType,
           "This program has no evaluator. One is linked only if the program's code names eval, "
           "load-string, load-reader or load-file, or quotes such a name with its namespace.");
}

Value EvaluateForm(Value form) {
  return evaluator_hooks != nullptr ? evaluator_hooks->eval(form) : EvalInCompiledProgram(form);
}

Value ClassForName(Value name) {
  const Type* type = FindClass(ToUtf8(name));
  if (type == nullptr) Throw(NewThrowable(kClassNotFoundExceptionType, name));
  return ClassValue(*type);
}

Value CompilerSpecials() {
  static const Value specials = [] {
    Value map = NewHashMap({});
    for (const char* name : {"def",   "loop*",   "recur",         "if",
                             "case*", "let*",    "letfn*",        "do",
                             "fn*",   "quote",   "var",           "clojure.core/import*",
                             ".",     "set!",    "deftype*",      "reify*",
                             "try",   "throw",   "monitor-enter", "monitor-exit",
                             "catch", "finally", "new",           "&"}) {
      map = Assoc(map, MakeSymbol(name), kNil);
    }
    return map;
  }();
  return specials;
}

Value CompilerLine() { return &var_compiler_line; }
Value CompilerMunge(Value name) { return NewString(Munge(ToUtf8(name))); }
Value CompilerDemunge(Value name) { return NewString(Demunge(ToUtf8(name))); }

Value CompilerCharMap() {
  Value map = NewHashMap({});
  for (char letter = '!'; letter <= '~'; ++letter) {
    const char* spelling = MungedSpelling(letter);
    if (spelling != nullptr) map = Assoc(map, BoxChar(letter), NewString(spelling));
  }
  return map;
}

extern const Type kNamespacesType, kCompilerType;
constinit const Type kNamespacesType{.name = "kiln.lang.Namespaces"};
constinit const Type kCompilerType{.name = "clojure.lang.Compiler"};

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
    KILN_MEMBER("static Object interns(Object)", NamespaceInterns),
    KILN_MEMBER("static Object resolve(Object, Object)", ResolveSymbol),
    KILN_MEMBER("static Var intern(Object, Object, Object)", NamespaceInternWithRoot),
};

constexpr Member kNamespaceMembers[] = {
    KILN_MEMBER("static Namespace find(Symbol)", FindNamespace),
    KILN_MEMBER("static Namespace findOrCreate(Symbol)", CreateNamespace),
    KILN_MEMBER("static Namespace remove(Symbol)", NamespaceRemove),
    KILN_MEMBER("static ISeq all()", AllNamespaces),
    KILN_MEMBER("Symbol name", NamespaceName),
    KILN_MEMBER("Symbol getName()", NamespaceName),
    KILN_MEMBER("IPersistentMap getMappings()", AllMappings),
    KILN_MEMBER("Object getMapping(Symbol)", FindMapping),
    KILN_MEMBER("Var findInternedVar(Symbol)", NamespaceFindInternedVar),
    KILN_MEMBER("Var intern(Symbol)", NamespaceIntern),
    KILN_MEMBER("void unmap(Symbol)", RemoveMapping),
    KILN_MEMBER("IPersistentMap getAliases()", NamespaceAliases),
    KILN_MEMBER("Namespace lookupAlias(Symbol)", FindAlias),
    KILN_MEMBER("void removeAlias(Symbol)", RemoveAlias),
};

constexpr Member kCompilerMembers[] = {
    KILN_MEMBER("static Object eval(Object)", EvaluateForm),
    KILN_MEMBER("static IPersistentMap specials", CompilerSpecials),
    KILN_MEMBER("static IPersistentMap CHAR_MAP", CompilerCharMap),
    KILN_MEMBER("static Var LINE", CompilerLine),
    KILN_MEMBER("static String munge(String)", CompilerMunge),
    KILN_MEMBER("static String demunge(String)", CompilerDemunge),
};

constexpr Member kClassMembers[] = {KILN_MEMBER("static Class forName(String)", ClassForName)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kNamespacesType, kNamespacesMembers), KILN_CLASS(kNamespaceType, kNamespaceMembers),
    KILN_CLASS(kCompilerType, kCompilerMembers), KILN_CLASS(kCompilerExceptionType),
    KILN_CLASS(kClassType, kClassMembers)};

}  // namespace

KILN_MODULE(Namespaces, kClasses);

}  // namespace kiln
