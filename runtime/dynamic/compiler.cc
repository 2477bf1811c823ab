// The parts of the JVM's compiler and of RT that libraries reach into.
#include "runtime/dynamic/compiler.h"

#include "runtime/clojure/core/arrays.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/printer/printer.h"
#include "runtime/core/state/namespace.h"
#include "runtime/core/text/gensym.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/reader/reader.h"
#include "runtime/edn/data_reader.h"
#include "runtime/java/io/readers.h"
#include "runtime/macros/compiler_exception.h"
#include "runtime/macros/compiler_vars.h"

namespace kiln {

extern const Type kCompilerType, kCompilationType, kStringLiteralReaderType, kRtType;

namespace {

bool checks_spec_asserts = false;

// Reads the rest of a string literal, whose opening quote has been taken.
Value ReadRestOfString(Value self, Values arguments) {
  if (arguments.size != 4) ThrowArity(self, arguments.size);
  const Value reader = CheckReceiver(arguments[0], kReaderType);
  std::u16string literal = u"\"";
  for (bool is_escaped = false;;) {
    const int64_t unit = StreamReadUnit(reader);
    if (unit >= 0) literal += static_cast<char16_t>(unit);
    if (unit < 0 || (unit == '"' && !is_escaped)) {
      // The reader of code would link every var and member, for `#=`.
      return DataReader(Scanner::OfString(NewString(literal)), kNil).ReadOne(kAbsent);
    }
    is_escaped = unit == '\\' && !is_escaped;
  }
}

}  // namespace

constinit const Type kCompilerType = JvmClass({.name = "clojure.lang.Compiler"});
constinit const Type kCompilationType{.name = "kiln.lang.Compilation"};
constinit const Type kStringLiteralReaderType = JvmClass(
    {.name = "clojure.lang.LispReader$StringReader", .calls = {.invoke_many = ReadRestOfString}});

// Compiler

[[gnu::weak]] Value EvalInCompiledProgram(Value /*form*/) {
  ThrowNew(kLinkageErrorType,
           "This program has no evaluator. One is linked only if the program's code names eval, "
           "load-string, load-reader or load-file, or quotes such a name with its namespace.");
}

Value EvaluateForm(Value form) {
  return evaluator_hooks != nullptr ? evaluator_hooks->eval(form) : EvalInCompiledProgram(form);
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
Value CompilerColumn() { return &var_compiler_column; }
Value CompilerLocalEnv() { return &var_local_env; }
Value CompilerLoopLocals() { return &var_loop_locals; }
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

void CheckMacroSpecs(Value macro, Value form) {
  // At build time the registry of specs may be unknown, and loading it is slow.
  const Value spec =
      outside_world_guard == nullptr ? FindNamespace(KILN_SYMBOL("clojure.spec.alpha")) : kNil;
  Var* check = spec.IsNil() ? nullptr : FindInternedVar(spec, KILN_SYMBOL("macroexpand-check"));
  if (check == nullptr || !HasRoot(check)) return;
  try {
    Invoke(DerefVar(*check), macro, Next(form));
  } catch (const Thrown& thrown) {
    const Value name = NewSymbol(macro.As<Var>()->ns_name, macro.As<Var>()->name);
    ThrowCompilerFailure({KILN_KEYWORD("macro-syntax-check"), thrown.value(), name},
                         {static_cast<int>(ToInt(DerefVar(var_compiler_line))), 0},
                         "the call of " + StrText(name) + " does not conform to its spec");
  }
}

bool HasClassNamed(Value name) { return FindLoadedClass(ToUtf8(name)) != nullptr; }

// CompilerException, as a program makes one

Value CompilerExceptionInPhase(Value source, int64_t line, int64_t column, Value symbol,
                               Value phase, Value cause) {
  const std::string name = StrText(phase);
  std::string message = name == ":macroexpansion" ? "Unexpected error " : "Syntax error ";
  message += name == ":read-source"        ? "reading source "
             : name.starts_with(":compil") ? "compiling "
                                           : "macroexpanding ";
  if (!symbol.IsNil()) message += StrText(symbol) + " ";
  message += "at (" + (source.IsNil() ? "" : StrText(source) + ":") + std::to_string(line) + ":" +
             std::to_string(column) + ").";
  return NewCompilerException({phase, cause, symbol}, source,
                              {static_cast<int>(line), static_cast<int>(column)}, message);
}
Value CompilerExceptionFor(Value source, int64_t line, int64_t column, Value symbol, Value cause) {
  return CompilerExceptionInPhase(source, line, column, symbol,
                                  KILN_KEYWORD("compile-syntax-check"), cause);
}
Value CompilerExceptionAt(Value source, int64_t line, int64_t column, Value cause) {
  return CompilerExceptionFor(source, line, column, kNil, cause);
}

// RT and LispReader

bool RtChecksSpecAsserts() { return __atomic_load_n(&checks_spec_asserts, __ATOMIC_RELAXED); }

bool RtSetChecksSpecAsserts(bool checks) {
  __atomic_store_n(&checks_spec_asserts, checks, __ATOMIC_RELAXED);
  return checks;
}

// The ids of a macro that runs in a build are wider than an int.
int64_t RtNextId() { return NextGensymId() & INT32_MAX; }

Value RtVar(Value ns, Value name) {
  return InternVar(CreateNamespace(MakeSymbol(ToUtf8(ns))),
                   NewSymbol(kNil, CheckReceiver(name, kStringType)));
}

Value RtReadString(Value text) { return ReadString(ToUtf8(text)); }
Value NewStringLiteralReader() { return New<Object>(kStringLiteralReaderType); }

namespace {

constexpr Member kCompilerMembers[] = {
    KILN_MEMBER("static Object eval(Object)", EvaluateForm),
    KILN_MEMBER("static IPersistentMap specials", CompilerSpecials),
    KILN_MEMBER("static IPersistentMap CHAR_MAP", CompilerCharMap),
    KILN_MEMBER("static Var LINE", CompilerLine),
    KILN_MEMBER("static Var COLUMN", CompilerColumn),
    KILN_MEMBER("static Var LOCAL_ENV", CompilerLocalEnv),
    KILN_MEMBER("static Var LOOP_LOCALS", CompilerLoopLocals),
    KILN_MEMBER("static void checkSpecs(Var, ISeq)", CheckMacroSpecs),
    KILN_MEMBER("static String munge(String)", CompilerMunge),
    KILN_MEMBER("static String demunge(String)", CompilerDemunge),
};
constexpr Member kCompilationMembers[] = {
    KILN_MEMBER("static boolean hasClass(String)", HasClassNamed)};
constexpr Member kCompilerExceptionMembers[] = {
    KILN_MEMBER("new(String, int, int, Throwable)", CompilerExceptionAt),
    KILN_MEMBER("new(String, int, int, Symbol, Throwable)", CompilerExceptionFor),
    KILN_MEMBER("new(String, int, int, Symbol, Keyword, Throwable)", CompilerExceptionInPhase),
};
constexpr Member kRtMembers[] = {
    KILN_MEMBER("static boolean checkSpecAsserts", RtChecksSpecAsserts),
    KILN_MEMBER("static boolean checkSpecAsserts(boolean)", RtSetChecksSpecAsserts),  // for `set!`
    KILN_MEMBER("static int nextID()", RtNextId),
    KILN_MEMBER("static Var var(String, String)", RtVar),
    KILN_MEMBER("static Object readString(String)", RtReadString),
    KILN_MEMBER("static String printString(Object)", PrintToString),
    KILN_MEMBER("static Object[] toArray(Object)", ToObjectArray),
    KILN_MEMBER("static boolean booleanCast(Object)", ToBoolean),
    KILN_MEMBER("static char charCast(Object)", ToChar),
    KILN_MEMBER("static Object[] seqToArray(ISeq)", ToObjectArray),
    KILN_MEMBER("static byte byteCast(Object)", ToByte),
    KILN_MEMBER("static short shortCast(Object)", ToShort),
    KILN_MEMBER("static float floatCast(Object)", ToFloat),
    KILN_MEMBER("static byte uncheckedByteCast(Object)", UncheckedToByte),
    KILN_MEMBER("static short uncheckedShortCast(Object)", UncheckedToShort),
    KILN_MEMBER("static char uncheckedCharCast(Object)", UncheckedToChar),
    KILN_MEMBER("static int uncheckedIntCast(Object)", UncheckedToInt),
    KILN_MEMBER("static long uncheckedLongCast(Object)", UncheckedToLong),
    KILN_MEMBER("static int intCast(Object)", ToInt),
    KILN_MEMBER("static long longCast(Object)", ToLong),
    KILN_MEMBER("static double doubleCast(Object)", ToDouble),
};
constexpr Member kStringLiteralReaderMembers[] = {KILN_MEMBER("new()", NewStringLiteralReader)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kCompilerType, kCompilerMembers),
    KILN_CLASS(kCompilationType, kCompilationMembers),
    KILN_CLASS(kCompilerExceptionType, kCompilerExceptionMembers),
    KILN_CLASS(kRtType, kRtMembers),
    KILN_CLASS(kStringLiteralReaderType, kStringLiteralReaderMembers),
};

}  // namespace

KILN_MODULE(Compiler, kClasses);

}  // namespace kiln
