#include "runtime/dynamic/filling.h"

#include <string>

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/literal.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/runtime_vars.h"

namespace kiln::filling {

Value default_imports;
const Type* (*volatile find_any_class)(std::string_view name) = nullptr;

namespace {

constexpr std::string_view kJavaLangImports =
    " AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException"
    " ArrayStoreException AssertionError Boolean Byte CharSequence Character Class"
    " ClassCastException ClassCircularityError ClassFormatError ClassLoader ClassNotFoundException"
    " CloneNotSupportedException Cloneable Comparable Deprecated Double Enum"
    " EnumConstantNotPresentException Error Exception ExceptionInInitializerError Float"
    " IllegalAccessError IllegalAccessException IllegalArgumentException"
    " IllegalMonitorStateException IllegalStateException IllegalThreadStateException"
    " IncompatibleClassChangeError IndexOutOfBoundsException InheritableThreadLocal"
    " InstantiationError InstantiationException Integer InternalError InterruptedException Iterable"
    " LinkageError Long Math NegativeArraySizeException NoClassDefFoundError NoSuchFieldError"
    " NoSuchFieldException NoSuchMethodError NoSuchMethodException NullPointerException Number"
    " NumberFormatException Object OutOfMemoryError Override Package Process ProcessBuilder"
    " Readable Runnable Runtime RuntimeException RuntimePermission SecurityException"
    " SecurityManager Short StackOverflowError StackTraceElement StrictMath String StringBuffer"
    " StringBuilder StringIndexOutOfBoundsException SuppressWarnings System Thread Thread$State"
    " Thread$UncaughtExceptionHandler ThreadDeath ThreadGroup ThreadLocal Throwable"
    " TypeNotPresentException UnknownError UnsatisfiedLinkError UnsupportedClassVersionError"
    " UnsupportedOperationException VerifyError VirtualMachineError Void ";
constexpr std::string_view kOtherImports[] = {"java.math.BigDecimal", "java.math.BigInteger",
                                              "java.util.concurrent.Callable",
                                              "clojure.lang.Compiler"};

enum class Filled : uint8_t { kNothing, kOutlines, kQuotedNames, kEverything };
Filled filled = Filled::kNothing;

Value filled_homes;  // how far each home of classes has been filled, as a Filled
void (*volatile fill_whole_home)(Value ns) = nullptr;  // volatile like `find_any_class`

void MapVar(Value ns, Var* var) { Map(ns, NewSymbol(kNil, var->name), var); }

void ListDefaultImports() {
  const auto add = [](std::string_view name) {
    default_imports =
        Assoc(default_imports, MakeSymbol(name.substr(name.rfind('.') + 1)), NewString(name));
  };
  for (size_t start = 1; start < kJavaLangImports.size();) {
    const size_t end = kJavaLangImports.find(' ', start);
    add("java.lang." + std::string(kJavaLangImports.substr(start, end - start)));
    start = end + 1;
  }
  for (const std::string_view name : kOtherImports) add(name);
}

Value NamespaceOf(const NamespaceOutline& outline) {
  return NamespaceNamed(MakeSymbol(outline.name));
}

Value DirectoryEntry(const NamespaceOutline& outline, Value key) {
  return Get(ValueOfStatic(outline.directory), key);
}

void FillOutline(const NamespaceOutline& outline) {
  Namespace& ns = *AsNamespace(NamespaceOf(outline));
  // Top-level forms may have added to the metadata before anything filled the table.
  const Value declared = DirectoryEntry(outline, KILN_KEYWORD("meta"));
  if (!declared.IsNil()) StateOf(&ns).meta = Conj(declared, StateOf(&ns).meta);
  ns.refers_core = DirectoryEntry(outline, KILN_KEYWORD("refers-core")).IsTruthy();
  for (const Value alias : Each(DirectoryEntry(outline, KILN_KEYWORD("aliases")))) {
    ns.aliases = Assoc(ns.aliases, Key(alias), NamespaceNamed(Val(alias)));
  }
}

void FillOutlines() {
  filled = Filled::kOutlines;
  CreateNamespace(KILN_SYMBOL("clojure.core"));
  AsNamespace(CreateNamespace(KILN_SYMBOL("user")))->refers_core = true;
  for (const NamespaceOutline* outline : NamespaceOutlines()) {
    if (!IsPlatformName(outline->name)) FillOutline(*outline);
  }
}

// Nothing can have changed a mapping yet, so it does no harm to map a var twice.
void FillVars(const CompiledUnit& unit) {
  const Value ns = NamespaceNamed(MakeSymbol(unit.ns_name));
  for (Var* var : unit.vars) {
    MapVar(IsInternedIn(var, ns) ? ns : NamespaceNamed(NewSymbol(kNil, var->ns_name)), var);
  }
}

void FillRuntimeVars() {
#define KILN_CORE_VAR(symbol, name, flags, root) MapVar(CoreNamespace(), &symbol);
#include "runtime/dynamic/runtime_vars.def"
#undef KILN_CORE_VAR
}

void FillRefers(const NamespaceOutline& outline) {
  const Value ns = NamespaceOf(outline);
  for (const Value name : Each(DirectoryEntry(outline, KILN_KEYWORD("hidden")))) {
    Map(ns, name, kFalse);
  }
  for (const Value refer : Each(DirectoryEntry(outline, KILN_KEYWORD("refers")))) {
    const auto* target = Val(refer).As<Symbol>();
    const Value home = NamespaceNamed(NewSymbol(kNil, target->ns));
    if (Var* var = InternedVar(home, NewSymbol(kNil, target->name))) Map(ns, Key(refer), var);
  }
}

void FillImports(const NamespaceOutline& outline) {
  const Value ns = NamespaceOf(outline);
  for (const Value import : Each(DirectoryEntry(outline, KILN_KEYWORD("imports")))) {
    Map(ns, Key(import), ClassValue(*ClassNamed(ToUtf8(Val(import)))));
  }
}

void FillQuoted() {
  filled = Filled::kQuotedNames;
  const Span<const CompiledUnit*> units = QuotedUnits();
  if (filled == Filled::kEverything) return;  // as listing them may have done
  FillRuntimeVars();
  for (const CompiledUnit* unit : units) FillVars(*unit);
  for (const NamespaceOutline* outline : NamespaceOutlines()) FillRefers(*outline);
}

// Fills the namespaces whose names it is told to.
void FillWholly(const auto& is_wanted) {
  for (const CompiledUnit* unit : CompiledUnits()) {
    if (is_wanted(unit->ns_name)) FillVars(*unit);
  }
  for (const NamespaceOutline* outline : NamespaceOutlines()) {
    if (!is_wanted(outline->name)) continue;
    FillRefers(*outline);
    FillImports(*outline);
  }
}

void FillEverything() {
  filled = Filled::kEverything;
  find_any_class = FindClass;
  fill_whole_home = [](Value ns) {
    const std::string home = StrText(NamespaceName(ns));
    FillWholly([&](std::string_view name) { return name == home; });
  };
  ListDefaultImports();
  FillRuntimeVars();
  FillWholly([](std::string_view name) { return !IsPlatformName(name); });
  // One that has some mappings already would pass for filled.
  for (const Value begun : Each(filled_homes)) FillIfHomeOfClasses(Key(begun));
}

}  // namespace

OutlinedTable::OutlinedTable() {
  if (filled < Filled::kOutlines) FillOutlines();
}

QuotedTable::QuotedTable() {
  if (filled < Filled::kQuotedNames) FillQuoted();
}

FilledTable::FilledTable() {
  if (filled < Filled::kEverything) FillEverything();
}

void FillIfHomeOfClasses(Value ns) {
  const Value wanted = Fixnum(static_cast<int64_t>(filled));
  const Value reached = Get(filled_homes, ns);
  if (reached == wanted) return;
  const std::string name = StrText(NamespaceName(ns));
  if (!IsPlatformName(name)) return;
  filled_homes = Assoc(filled_homes, ns, wanted);
  for (const NamespaceOutline* outline : NamespaceOutlines()) {
    if (reached.IsNil() && outline->name == name) FillOutline(*outline);
  }
  if (filled == Filled::kEverything) fill_whole_home(ns);
}

Value& MappingsOf(Value ns) {
  if (AsNamespace(ns)->mappings.IsNil()) FillIfHomeOfClasses(ns);
  return AsNamespace(ns)->mappings;
}

Var* InternedVar(Value ns, Value name) {
  const Value mapped = Get(MappingsOf(ns), name);
  return mapped.Is(kVarType) && IsInternedIn(mapped.As<Var>(), ns) ? mapped.As<Var>() : nullptr;
}

Value BareSymbol(Value symbol) {
  const auto* name = Expect<Symbol>(symbol, kSymbolType);
  return name->meta.IsNil() ? symbol : NewSymbol(name->ns, name->name);
}

void Map(Value ns, Value name, Value target) {
  Value& mappings = MappingsOf(ns);
  mappings = Assoc(mappings, BareSymbol(name), target);
}

}  // namespace kiln::filling
