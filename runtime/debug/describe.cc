// The runtime's printer does the work. It calls `print-method` for each value that it meets, so a
// function in that place decides what it may look at.
#include "runtime/debug/describe.h"

#include <utility>

#include "runtime/core/collections/array.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/printer/print_methods.h"
#include "runtime/core/printer/printer.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/text/munge.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/core/user_type.h"
#include "runtime/java/io/writers.h"

namespace kiln::debug {
namespace {

constexpr int64_t kMaxItems = 50;  // of each collection
constexpr int64_t kMaxDepth = 8;
constexpr int64_t kMaxValues = 1000;  // in all
constexpr int64_t kMaxStringLength = 1000;

int64_t values_left = 0;
int64_t depth = 0;

// Returns false if `action` threw. Whatever realises a seq or calls a function checks the stack
// first, so with no stack left it throws instead.
template <typename Action>
bool TryWithoutClojure(Action action) {
  const uintptr_t limit = std::exchange(thread_context.stack_limit, UINTPTR_MAX);
  bool has_finished = true;
  try {
    action();
  } catch (const Thrown&) {
    has_finished = false;
  }
  thread_context.stack_limit = limit;
  return has_finished;
}

void WriteUtf8(const std::string& text, Value writer) { PrintText(NewString(text), writer); }

void PrintRealizedPart(Value seq, Value writer) {
  WriteAscii(writer, "(");
  for (int64_t count = 0;; ++count) {
    Value cell;
    Value item;
    const bool is_realized = !seq.IsNil() && !IsUserType(TypeOf(seq)) && TryWithoutClojure([&] {
      cell = Seq(seq);
      item = First(cell);
    });
    if (is_realized && cell.IsNil()) break;
    if (count > 0) WriteAscii(writer, " ");
    if (!is_realized || count == kMaxItems || values_left <= 0) {
      WriteAscii(writer, is_realized ? "..." : "<unrealized>");
      break;
    }
    PrintValue(item, writer);
    seq = kNil;
    // These two check the stack only so that a REPL can interrupt them.
    if (cell.Is(kRangeType) || cell.Is(kRepeatType)) {
      seq = Rest(cell);
    } else {
      TryWithoutClojure([&] { seq = Rest(cell); });
    }
  }
  WriteAscii(writer, ")");
}

// The methods of a deftype are the program's code, so it shows its fields, as a record does.
void PrintFields(Value instance, Value writer) {
  const auto& type = static_cast<const UserType&>(*TypeOf(instance));
  Value fields = NewArrayMap({});
  for (size_t i = 0; i < type.field_names.size; ++i) {
    fields = Assoc(fields, type.field_names[i], instance.As<Instance>()->fields()[i]);
  }
  WriteUtf8(std::string("#") + type.name, writer);
  PrintEntries(fields, writer);
}

void PrintThrowable(Value value, Value writer) {
  const Throwable& throwable = *value.As<Throwable>();
  Value parts = NewArrayMap({{KILN_KEYWORD("type"), ClassValue(*ClassOf(value)),
                              KILN_KEYWORD("message"), throwable.message}});
  if (value.Is(kExceptionInfoType)) parts = Assoc(parts, KILN_KEYWORD("data"), throwable.data);
  if (!throwable.cause.IsNil()) parts = Assoc(parts, KILN_KEYWORD("cause"), throwable.cause);
  WriteAscii(writer, "#error ");
  PrintEntries(parts, writer);
}

void PrintStartOfString(Value string, Value writer) {
  if (StringLength(string) <= kMaxStringLength) return PrintString(string, writer);
  PrintString(SlotsOf(string).sub_sequence(string, 0, kMaxStringLength), writer);
  WriteAscii(writer, "...");
}

// A `toString` may reach anything.
void PrintObject(Value value, Value writer) {
  WriteUtf8(std::string("#object[") + ClassOf(value)->name, writer);
  const auto to_string = SlotsOf(value).to_string;
  Value text;
  if (to_string != nullptr && TryWithoutClojure([&] { text = to_string(value); })) {
    WriteAscii(writer, " ");
    PrintValue(text, writer);
  }
  WriteAscii(writer, "]");
}

void PrintPart(Value value, Value writer) {
  if (value.IsNil()) return PrintNil(value, writer);
  const Type& type = *TypeOf(value);
  if (IsString(value)) return PrintStartOfString(value, writer);
  if (type.kind == TypeKind::kUser) return PrintFields(value, writer);
  if (type.kind == TypeKind::kFunction) {
    return WriteUtf8("#function[" + Demunge(type.name) + "]", writer);
  }
  if (IsSeq(value)) return PrintRealizedPart(value, writer);
  if (IsInstance(value, kThrowableType)) return PrintThrowable(value, writer);
  if (IsArray(value)) return PrintItems("#array[", value, "]", writer);
  if (Implements(value, Interface::kIPersistentList)) return PrintItems("(", value, ")", writer);
  for (const PrintMethod& method : plain_printing.methods) {
    if (method.type == &kObjectType) return PrintObject(value, writer);
    if (IsInstance(value, *method.type)) return method.print(value, writer);
  }
}

Value PrintWithinLimits(Value /*self*/, Value value, Value writer) {
  if (--values_left < 0 || depth > kMaxDepth) {
    WriteAscii(writer, "...");
    return kNil;
  }
  ++depth;
  PrintPart(value, writer);
  --depth;
  return kNil;
}

constexpr Type kPrintMethodType{.name = "kiln.debug.PrintMethod",
                                .calls = {.invoke2 = PrintWithinLimits}};
constexpr Object kPrintMethod{&kPrintMethodType};

}  // namespace

std::string Describe(Value value) {
  plain_printing.multimethod = &kPrintMethod;
  values_left = kMaxValues;
  depth = 0;
  const UsingBindingFrame restore(CurrentBindingFrame());
  PushBindingPairs({{&var_print_length, Fixnum(kMaxItems)}});
  return ToUtf8(PrintToString(value));
}

}  // namespace kiln::debug
