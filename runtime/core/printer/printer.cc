// Choosing how a value prints, and printing the values that contain others. Collections are known
// by their interfaces, so those of users print too.
#include "runtime/core/printer/printer.h"

#include <cstring>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/equality.h"
#include "runtime/core/function.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/own_method.h"
#include "runtime/core/printer/print_methods.h"
#include "runtime/core/printer/tagged_literal.h"
#include "runtime/core/stack_trace.h"
#include "runtime/core/state/agent.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/streams/output.h"
#include "runtime/core/text/pattern.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/text/uuid.h"
#include "runtime/core/throwable.h"
#include "runtime/core/time/calendar.h"

namespace kiln {
namespace {

// Printing a lazy seq must not keep its head, so each function on the way to PrintWithinLength
// holds the value in a slot, and releases it. This is the stack that their frames take.
constexpr size_t kPrintingBytes = 384;

bool Duplicates() { return DerefVar(var_print_dup).IsTruthy(); }

void WriteClassName(Value value, Value writer) {
  PrintText(NewString(ClassOf(value)->name), writer);
}

// The tail is realised before the head is printed, as on the JVM, where output shows the order.
void PrintWithinLength(Value items, PrintFunction print, std::string_view separator, Value writer) {
  Hold(items);
  const Value limit = Duplicates() ? kNil : DerefVar(var_print_length);
  int64_t remaining = limit.IsTruthy() ? ToLong(limit) : -1;
  for (Value rest = Seq(Release(items)); !rest.IsNil(); --remaining) {
    Value item = First(rest);
    Hold(item);
    rest = Next(rest);
    if (remaining == 0) return WriteAscii(writer, "...");
    SweepNextFrames<kPrintingBytes>();
    print(Release(item), writer);
    if (!rest.IsNil()) WriteAscii(writer, separator);
  }
}

// Runs `print_body` one level further in, unless *print-level* forbids that.
template <typename Body>
void PrintNested(Value writer, Body print_body) {
  const Value level = DerefVar(var_print_level);
  if (!level.IsTruthy() || Duplicates()) return print_body();
  if (ToLong(level) <= 0) return WriteAscii(writer, "#");
  const UsingBindingFrame restore(CurrentBindingFrame());
  PushBindingPairs({{&var_print_level, BoxLong(ToLong(level) - 1)}});
  print_body();
}

void PrintEntry(Value entry, Value writer) {
  PrintValue(Key(entry), writer);
  WriteAscii(writer, " ");
  PrintValue(Val(entry), writer);
}

void PrintEntryWithoutNamespace(Value entry, Value writer) {
  const Value key = Key(entry);
  const Value name = key.As<Name>()->name;
  PrintValue(IsKeyword(key) ? InternKeyword(kNil, name) : NewSymbol(kNil, name), writer);
  WriteAscii(writer, " ");
  PrintValue(Val(entry), writer);
}

// The namespace that every key of `map` has, or nil.
Value SharedNamespace(Value map) {
  Value shared;
  for (const Value entry : Each(map)) {
    const Value key = Key(entry);
    const Value ns = IsKeyword(key) || IsSymbol(key) ? key.As<Name>()->ns : kNil;
    if (ns.IsNil() || (!shared.IsNil() && !Equiv(ns, shared))) return kNil;
    shared = ns;
  }
  return shared;
}

void PrintMap(Value map, Value writer) {
  PrintMeta(map, writer);
  const Value ns = DerefVar(var_print_namespace_maps).IsTruthy() ? SharedNamespace(map) : kNil;
  if (ns.IsNil()) return PrintEntries(map, writer);
  PrintNested(writer, [&] {
    WriteAscii(writer, "#:");
    PrintText(ns, writer);
    WriteAscii(writer, "{");
    PrintWithinLength(map, PrintEntryWithoutNamespace, ", ", writer);
    WriteAscii(writer, "}");
  });
}

void PrintRecord(Value record, Value writer) {
  PrintMeta(record, writer);
  WriteAscii(writer, "#");
  WriteClassName(record, writer);
  PrintEntries(record, writer);
}

void PrintSeq(Value seq, Value writer) {
  Hold(seq);
  PrintMeta(seq, writer);
  SweepNextFrames<kPrintingBytes>();
  PrintItems("(", Release(seq), ")", writer);
}

void PrintVector(Value vector, Value writer) {
  Hold(vector);
  PrintMeta(vector, writer);
  SweepNextFrames<kPrintingBytes>();
  PrintItems("[", Release(vector), "]", writer);
}

void PrintSet(Value set, Value writer) {
  PrintMeta(set, writer);
  PrintItems("#{", set, "}", writer);
}

void PrintWithMeta(Value value, Value writer) {
  PrintMeta(value, writer);
  PrintText(value, writer);
}

void PrintOpaque(Value value, Value description, Value writer) {
  PrintMeta(value, writer);
  WriteAscii(writer, "#object[");
  if (IsArray(value)) {
    PrintPlainly(NewString(ClassOf(value)->name), writer);
  } else {
    WriteClassName(value, writer);
  }
  WriteAscii(writer, " 0x" + UnsignedText(static_cast<uint32_t>(IdentityHash(value)), 16) + " ");
  PrintPlainly(description, writer);
  WriteAscii(writer, "]");
}

void PrintObject(Value value, Value writer) {
  CheckReceiver(value, kObjectType);
  // An eduction is a deftype of clojure.core, which has no methods to add at start-up.
  if (std::strcmp(TypeOf(value)->name, "clojure.core.Eduction") == 0 && PrintsReadably()) {
    return PrintItems("(", value, ")", writer);
  }
  PrintOpaque(value, ToString(value), writer);
}

// A java.util collection shows its items only to `pr`.
template <PrintFunction Print>
void PrintHostCollection(Value collection, Value writer) {
  (PrintsReadably() ? Print : PrintObject)(collection, writer);
}

void PrintReference(Value reference, Value writer) {
  const Slots& slots = SlotsOf(CheckReceiver(reference, kIDerefType));
  Value status = KILN_KEYWORD("pending");
  Value value;
  if (!Implements(reference, Interface::kIPending) || slots.is_realized(reference)) {
    try {
      value = slots.deref(reference);
      status = IsFailedAgent(reference) ? KILN_KEYWORD("failed") : KILN_KEYWORD("ready");
    } catch (const Thrown& thrown) {
      value = thrown.value();
      status = KILN_KEYWORD("failed");
    }
  }
  PrintOpaque(reference,
              NewArrayMap({{KILN_KEYWORD("status"), status, KILN_KEYWORD("val"), value}}), writer);
}

void PrintStackFrame(Value frame, Value writer) {
  CheckReceiver(frame, kStackTraceElementType);
  const Value parts[] = {NewSymbol(kNil, ElementClassName(frame)),
                         NewSymbol(kNil, ElementMethodName(frame)), ElementFileName(frame),
                         Fixnum(ElementLineNumber(frame))};
  PrintPlainly(NewVector(parts), writer);
}

void PrintLabelled(std::string_view label, Value value, Value writer) {
  WriteAscii(writer, label);
  PrintPlainly(value, writer);
}

Value DataOf(Value throwable) {
  const bool has_data = IsSubclassInstance(throwable)
                            ? Implements(throwable, Interface::kIExceptionInfo)
                            : throwable.Is(kExceptionInfoType);
  return has_data ? ExceptionInfoData(throwable) : kNil;
}

// The chain of causes, innermost last. It can be a cycle, so it ends before it would repeat.
Value CausesOf(Value throwable) {
  Value causes = NewVector({});
  Value seen = NewHashSet({});
  for (; !throwable.IsNil() && !Contains(seen, throwable); throwable = ThrowableCause(throwable)) {
    causes = Conj(causes, throwable);
    seen = Conj(seen, throwable);
  }
  return causes;
}

void PrintThrowable(Value throwable, Value writer) {
  const Value causes = CausesOf(CheckReceiver(throwable, kThrowableType));
  const Value root = Nth(causes, Count(causes) - 1);
  PrintLabelled("#error {\n :cause ", ThrowableLocalizedMessage(root), writer);
  if (!DataOf(root).IsNil()) PrintLabelled("\n :data ", DataOf(root), writer);

  WriteAscii(writer, "\n :via\n [");
  for (const Value cause : Each(causes)) {
    PrintLabelled(cause == throwable ? "{:type " : "\n  {:type ", ClassValue(*ClassOf(cause)),
                  writer);
    PrintLabelled("\n   :message ", ThrowableLocalizedMessage(cause), writer);
    if (!DataOf(cause).IsNil()) PrintLabelled("\n   :data ", DataOf(cause), writer);
    const Value top_frame = First(ThrowableStackTrace(cause));
    if (!top_frame.IsNil()) PrintLabelled("\n   :at ", top_frame, writer);
    WriteAscii(writer, "}");
  }

  WriteAscii(writer, "]\n :trace\n [");
  std::string_view separator;
  for (const Value frame : Each(ThrowableStackTrace(root))) {
    PrintLabelled(separator, frame, writer);
    separator = "\n  ";
  }
  WriteAscii(writer, "]}");
}

void PrintTaggedLiteral(Value literal, Value writer) {
  PrintLabelled("#", Get(literal, KILN_KEYWORD("tag")), writer);
  PrintLabelled(" ", Get(literal, KILN_KEYWORD("form")), writer);
}

void PrintReaderConditional(Value conditional, Value writer) {
  PrintLabelled(Get(conditional, KILN_KEYWORD("splicing?")).IsTruthy() ? "#?@" : "#?",
                Get(conditional, KILN_KEYWORD("form")), writer);
}

constexpr PrintMethod kPlainMethods[] = {
    {&kStringType, PrintString},
    {&kKeywordType, PrintText},
    {&kDoubleType, PrintFloating},
    {&kSymbolType, PrintWithMeta},
    {&kIRecordType, PrintRecord},
    {&kISeqType, PrintSeq},
    {&kIPersistentVectorType, PrintVector},
    {&kIPersistentMapType, PrintMap},
    {&kIPersistentSetType, PrintSet},
    {&kBooleanType, PrintText},
    {&kCharacterType, PrintCharacter},
    {&kFloatType, PrintFloating},
    {&kBigIntType, PrintBigInt},
    {&kBigDecimalType, PrintBigDecimal},
    {&kNumberType, PrintText},
    {&kClassType, PrintClass},
    {&kVarType, PrintWithMeta},
    {&kPatternType, PrintPattern},
    {&kUuidType, PrintUuid},
    {&kDateType, PrintDate},
    {&kCalendarType, PrintDate},
    {&kTaggedLiteralType, PrintTaggedLiteral},
    {&kReaderConditionalType, PrintReaderConditional},
    {&kThrowableType, PrintThrowable},
    {&kStackTraceElementType, PrintStackFrame},
    {&kRandomAccessType, PrintHostCollection<PrintVector>},
    {&kListType, PrintHostCollection<PrintSeq>},
    {&kSetType, PrintHostCollection<PrintSet>},
    {&kMapType, PrintHostCollection<PrintEntries>},
    {&kIDerefType, PrintReference},
    {&kObjectType, PrintObject},
};

void PrintByClass(const PrintDispatch& dispatch, Value value, Value writer) {
  if (value.IsNil()) return PrintNil(value, writer);
  if (value.IsFixnum()) return PrintText(value, writer);
  Hold(value);
  for (const PrintMethod& method : dispatch.methods) {
    if (IsInstance(value, *method.type)) return method.print(Release(value), writer);
  }
}

// Returns false if the multimethod is still untouched. Otherwise it takes `value`.
bool PrintByMultimethod(const PrintDispatch& dispatch, Value& value, Value writer) {
  CheckStack();
  const Value multimethod = LoadShared(dispatch.multimethod);
  if (!multimethod.IsNil()) Invoke(multimethod, Release(value), writer);
  return !multimethod.IsNil();
}

}  // namespace

constinit PrintDispatch plain_printing{kPlainMethods, kNil};

bool PrintsReadably() { return DerefVar(var_print_readably).IsTruthy(); }

void WriteAscii(Value writer, std::string_view text) { WriteUnits(writer, text); }

void PrintMeta(Value value, Value writer) {
  if (!Duplicates() && !(DerefVar(var_print_meta).IsTruthy() && PrintsReadably())) return;
  const Value meta = Meta(value);
  if (Count(meta) == 0) return;
  const Value tag = Get(meta, KILN_KEYWORD("tag"));
  WriteAscii(writer, "^");
  PrintValue(Count(meta) == 1 && tag.IsTruthy() ? tag : meta, writer);
  WriteAscii(writer, " ");
}

void PrintItems(std::string_view open, Value items, std::string_view close, Value writer) {
  Hold(items);
  PrintNested(writer, [&] {
    WriteAscii(writer, open);
    PrintWithinLength(Release(items), PrintValue, " ", writer);
    WriteAscii(writer, close);
  });
}

void PrintEntries(Value map, Value writer) {
  PrintNested(writer, [&] {
    WriteAscii(writer, "{");
    PrintWithinLength(map, PrintEntry, ", ", writer);
    WriteAscii(writer, "}");
  });
}

Value PrintDispatchValue(Value value) {
  if (value.IsNil()) return kNil;
  const Value meta = Meta(value);
  const Value type = meta.IsNil() ? kNil : Get(meta, KILN_KEYWORD("type"));
  return IsKeyword(type) ? type : ClassValue(*ClassOf(value));
}

void PrintWithoutType(Value value, Value writer) {
  if (!Implements(value, Interface::kIObj) || !IsKeyword(PrintDispatchValue(value))) {
    return PrintWithMeta(value, writer);
  }
  PrintPlainly(WithMeta(value, Dissoc(Meta(value), KILN_KEYWORD("type"))), writer);
}

void PrintPlainly(Value value, Value writer) {
  Hold(value);
  if (PrintByMultimethod(plain_printing, value, writer)) return;
  if (Implements(value, Interface::kIMeta) && IsKeyword(PrintDispatchValue(value))) {
    return PrintWithoutType(value, writer);
  }
  PrintByClass(plain_printing, Release(value), writer);
}

void PrintValue(Value value, Value writer) {
  Hold(value);
  if (!Duplicates()) return PrintPlainly(Release(value), writer);
  if (!PrintByMultimethod(duplicate_printing, value, writer)) {
    PrintByClass(duplicate_printing, Release(value), writer);
  }
}

Value PrintToString(Value value) {
  const Value writer = NewStringWriter();
  PrintValue(value, writer);
  return ToString(writer);
}

}  // namespace kiln
