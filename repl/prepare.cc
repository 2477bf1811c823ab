// Ties kiln.repl.native to its C++, and `eval`, `require` and `load` to the REPL.
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <set>

#include "repl/natives.h"
#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/state/registry.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/host_table.h"
#include "runtime/dynamic/mappings.h"
#include "transpiler/interpret/eval.h"

namespace kiln {
namespace repl {
namespace {

Var& NativeVar(const char* name) {
  return *InternVar(NamespaceNamed(KILN_SYMBOL("kiln.repl.native")), MakeSymbol(name));
}

// Namespaces

Value CompiledNamespaces() {
  Value names = NewVector({});
  for (const CompiledUnit* unit : CompiledUnits()) {
    if (unit->load != nullptr) names = Conj(names, MakeSymbol(unit->ns_name));
  }
  return names;
}

bool LoadCompiled(Value name) {
  const std::string text = StrText(name);
  for (const CompiledUnit* unit : CompiledUnits()) {
    if (unit->load == nullptr || unit->ns_name != text) continue;
    unit->load();
    return true;
  }
  return false;
}

constinit Value namespace_loader;
constinit Value path_loader;

constexpr EvaluatorHooks kHooks{
    .eval =
        [](Value form) {
          return EvalOverRegistry(form, DerefVar(NativeVar("*lenient*")).IsTruthy());
        },
    .load_namespace =
        [](Value name) {
          // `find-ns` loads these, and the loader calls `find-ns`.
          if (IsPreloadedNamespace(StrText(name))) return LoadCompiled(name);
          return Invoke(namespace_loader, name).IsTruthy();
        },
    .load_path =
        [](const std::string& path) { return Invoke(path_loader, NewString(path)).IsTruthy(); },
    .define_class = [](std::string_view /*name*/) {}};

void SetLoaders(Value for_namespaces, Value for_paths) {
  namespace_loader = for_namespaces;
  path_loader = for_paths;
  evaluator_hooks = &kHooks;
}

Value MemberNames(Value static_in) {
  std::set<std::string_view> names;
  for (const HostMember* member : AllMembers()) {
    const bool is_static =
        member->kind == MemberKind::kStaticMethod || member->kind == MemberKind::kStaticField;
    if (static_in.IsNil() ? member->kind == MemberKind::kMethod
                          : is_static && member->owner == AsClass(static_in)) {
      names.insert(member->name);
    }
  }
  Value all = NewVector({});
  for (const std::string_view name : names) all = Conj(all, NewString(name));
  return all;
}

Value ClassNames() {
  Value names = NewVector({});
  for (const Type* type : CompiledClasses()) names = Conj(names, NewString(type->name));
  return names;
}

bool ChangeFolder(Value path) {
  const std::string text = ToUtf8(path);
  return chdir(text.c_str()) == 0 && setenv("PWD", text.c_str(), 1) == 0;
}

// Functions

// In place of a signature, each has the name of its var.
constexpr Member kNatives[] = {
    KILN_MEMBER("compiled-namespaces", CompiledNamespaces),
    KILN_MEMBER("load-compiled", LoadCompiled),
    KILN_MEMBER("set-loaders", SetLoaders),
    KILN_MEMBER("member-names", MemberNames),
    KILN_MEMBER("class-names", ClassNames),
    KILN_MEMBER("change-folder", ChangeFolder),
    KILN_MEMBER("new-job", NewJob),
    KILN_MEMBER("run-job", RunJob),
    KILN_MEMBER("interrupt", InterruptJob),
    KILN_MEMBER("interrupted?", IsJobInterrupted),
    KILN_MEMBER("catch-ctrl-c", CatchCtrlC),
    KILN_MEMBER("await-ctrl-c", AwaitCtrlC),
    KILN_MEMBER("standard-input", StandardInput),
    KILN_MEMBER("can-edit-lines?", CanEditLines),
    KILN_MEMBER("edit-line", EditLine),
    KILN_MEMBER("add-to-history", AddToHistory),
    KILN_MEMBER("terminal-columns", TerminalColumns),
};

struct NativeFunction : Object {
  const Member* member;
};

Value CallNative(Value self, Values arguments) {
  const Member& member = *self.As<NativeFunction>()->member;
  if (arguments.size != std::strlen(member.native_types) - 1) ThrowArity(self, arguments.size);
  return member.adapter(Scratch(arguments));
}

constinit const Type kNativeFunctionType =
    FunctionType("kiln.repl.native$function", {.invoke_many = CallNative});

}  // namespace
}  // namespace repl

void PrepareRepl() {
  // Only the bundled namespaces link vars here, and as on the JVM they see no redefinition.
  for (const CompiledUnit* unit : CompiledUnits()) {
    // Writing to the vars of the JDK's members would copy megabytes at each start.
    if (IsPlatformName(unit->ns_name)) continue;
    for (Var* var : unit->vars) var->flags &= ~kVarLinked;
  }
  for (const Member& member : repl::kNatives) {
    auto* function = New<repl::NativeFunction>(repl::kNativeFunctionType);
    function->member = &member;
    DefineRoot(repl::NativeVar(member.signature), function);
  }
}

}  // namespace kiln
