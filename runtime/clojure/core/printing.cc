// What clojure.core calls to print, and its two multimethods.
#include "runtime/clojure/lang/multi_fn.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collector.h"
#include "runtime/core/compiled_code.h"
#include "runtime/core/host/member.h"
#include "runtime/core/printer/print_methods.h"
#include "runtime/core/printer/printer.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/stream_vars.h"

namespace kiln {
namespace {

// The frames that last while a long seq is printed, and must hold no stale copy of its head.
constexpr size_t kPrintingBytes = 512;

Value CheckWriter(Value writer) { return CheckReceiver(writer, kWriterType); }
Value CurrentWriter() { return CheckWriter(DerefVar(var_out)); }

// A built-in method as a Clojure function.
struct MethodFunction : Object {
  PrintFunction print;
};

Value InvokeMethod(Value self, Value value, Value writer) {
  CheckStack();
  Hold(value);
  CheckWriter(writer);
  SweepStack(kPrintingBytes);
  self.As<MethodFunction>()->print(Release(value), writer);
  return kNil;
}

constinit const Type kMethodFunctionType =
    FunctionType("clojure.core$print_method$fn", {.invoke2 = InvokeMethod});

Value NewMethodFunction(PrintFunction print) {
  auto* function = New<MethodFunction>(kMethodFunctionType);
  function->print = print;
  return function;
}

// Of two interfaces that one class may have, the first decides how it prints.
constexpr const Type* kPreferences[][2] = {
    {&kIRecordType, &kIPersistentMapType},
    {&kIRecordType, &kIPersistentCollectionType},
    {&kIRecordType, &kMapType},
    {&kISeqType, &kIPersistentCollectionType},
    {&kISeqType, &kCollectionType},
    {&kIPersistentCollectionType, &kCollectionType},
    {&kIPersistentCollectionType, &kRandomAccessType},
    {&kIPersistentCollectionType, &kMapType},
    {&kRandomAccessType, &kListType},
};

void AddBuiltInMethods(const PrintDispatch& dispatch, Value multimethod) {
  MultiFnAddMethod(multimethod, kNil, NewMethodFunction(PrintNil));
  for (const auto& [type, print] : dispatch.methods) {
    MultiFnAddMethod(multimethod, ClassValue(*type), NewMethodFunction(print));
  }
  for (const auto& [preferred, other] : kPreferences) {
    MultiFnPreferMethod(multimethod, ClassValue(*preferred), ClassValue(*other));
  }
}

void PreparePrintMethod(Value multimethod, Value draft) {
  AddBuiltInMethods(plain_printing, draft);
  MultiFnAddMethod(draft, KILN_KEYWORD("default"), NewMethodFunction(PrintWithoutType));
  StoreShared(plain_printing.multimethod, multimethod);
}

void PreparePrintDup(Value multimethod, Value draft) {
  AddBuiltInMethods(duplicate_printing, draft);
  StoreShared(duplicate_printing.multimethod, multimethod);
}

constinit const Type kPlainDispatchType =
    FunctionType("clojure.core$print_method$dispatch",
                 {.invoke2 = [](Value /*self*/, Value value, Value /*writer*/) {
                   return PrintDispatchValue(value);
                 }});
constinit const Type kDuplicateDispatchType =
    FunctionType("clojure.core$print_dup$dispatch",
                 {.invoke2 = [](Value /*self*/, Value value, Value /*writer*/) {
                   return value.IsNil() ? kNil : ClassValue(*ClassOf(value));
                 }});
constexpr Object kPlainDispatch{&kPlainDispatchType};
constexpr Object kDuplicateDispatch{&kDuplicateDispatchType};

constinit StaticString print_method_name("print-method");
constinit StaticString print_dup_name("print-dup");

}  // namespace

Value PrinterPrintMethod(Value hierarchy) {
  return NewDeferredMultiFn(&print_method_name, &kPlainDispatch, hierarchy, PreparePrintMethod);
}
Value PrinterPrintDup(Value hierarchy) {
  return NewDeferredMultiFn(&print_dup_name, &kDuplicateDispatch, hierarchy, PreparePrintDup);
}

void PrinterPrint(Value value) {
  Hold(value);
  const Value writer = CurrentWriter();
  PrintValue(Release(value), writer);
}
void PrinterPrintAll(Value values) {
  for (Value rest = Seq(values); !rest.IsNil();) {
    Value value = First(rest);
    Hold(value);
    rest = Next(rest);
    SweepStack(kPrintingBytes);
    PrinterPrint(Release(value));
    if (!rest.IsNil()) WriteAscii(CurrentWriter(), " ");
  }
}
void PrinterPrintMeta(Value value, Value writer) { PrintMeta(value, CheckWriter(writer)); }
void PrinterNewline() { WriteAscii(CurrentWriter(), "\n"); }
void PrinterFlush() { StreamFlush(CurrentWriter()); }

extern const Type kPrinterType;
constinit const Type kPrinterType{.name = "kiln.lang.Printer"};

namespace {

constexpr Member kPrinterMembers[] = {
    KILN_MEMBER("static Object printMethod(Object)", PrinterPrintMethod),
    KILN_MEMBER("static Object printDup(Object)", PrinterPrintDup),
    KILN_MEMBER("static void print(Object)", PrinterPrint),
    KILN_MEMBER("static void printAll(Object)", PrinterPrintAll),
    KILN_MEMBER("static void printMeta(Object, Object)", PrinterPrintMeta),
    KILN_MEMBER("static void newline()", PrinterNewline),
    KILN_MEMBER("static void flush()", PrinterFlush),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kPrinterType, kPrinterMembers)};

}  // namespace

KILN_MODULE(Printer, kClasses);

}  // namespace kiln
