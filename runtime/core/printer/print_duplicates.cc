// The built-in methods of `print-dup`, which write what reads back as a value of the same class.
#include <string>

#include "runtime/core/collections/operations.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/printer/print_methods.h"
#include "runtime/core/printer/printer.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var.h"
#include "runtime/core/text/pattern.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/text/uuid.h"
#include "runtime/core/time/calendar.h"

namespace kiln {
namespace {

void WriteUtf8(Value writer, const std::string& text) { PrintText(NewString(text), writer); }

void PrintInBrackets(Value items, Value writer) { PrintItems("[", items, "]", writer); }
void PrintAsString(Value value, Value writer) { PrintString(ToString(value), writer); }
void PrintNothing(Value /*value*/, Value /*writer*/) {}

void PrintCall(const char* member, PrintFunction print_arguments, Value value, Value writer) {
  WriteUtf8(writer, std::string("#=(") + TypeOf(value)->name + member + " ");
  print_arguments(value, writer);
  WriteAscii(writer, ")");
}

template <PrintFunction PrintArguments>
void PrintConstructorCall(Value value, Value writer) {
  PrintCall(".", PrintArguments, value, writer);
}

template <PrintFunction PrintArguments>
void PrintFactoryCall(Value collection, Value writer) {
  PrintMeta(collection, writer);
  PrintCall("/create", PrintArguments, collection, writer);
}

void PrintRecordFields(Value record, Value writer) {
  PrintMeta(record, writer);
  WriteUtf8(writer, std::string("#") + TypeOf(record)->name);
  if (DerefVar(var_verbose_defrecords).IsTruthy()) return PrintEntries(record, writer);
  WriteAscii(writer, "[");
  std::string_view separator;
  for (const Value entry : Each(record)) {
    WriteAscii(writer, separator);
    PrintValue(Val(entry), writer);
    separator = ", ";
  }
  WriteAscii(writer, "]");
}

void PrintClassLookup(Value type, Value writer) {
  const std::string name = AsClass(CheckReceiver(type, kClassType))->name;
  if (AsClass(type)->kind == TypeKind::kArray) {
    WriteUtf8(writer, "#=(java.lang.Class/forName \"" + name + "\")");
  } else if (AsClass(type)->kind == TypeKind::kPrimitive) {
    const std::string box = name == "int"    ? "Integer"
                            : name == "char" ? "Character"
                                             : static_cast<char>(name[0] & ~0x20) + name.substr(1);
    WriteUtf8(writer, "#=(identity " + box + "/TYPE)");
  } else {
    WriteUtf8(writer, "#=" + name);
  }
}

void PrintVarLookup(Value value, Value writer) {
  const Var* var = Expect<Var>(value, kVarType);
  WriteUtf8(writer, "#=(var " + ToUtf8(var->ns_name) + "/" + ToUtf8(var->name) + ")");
}

// A namespace is known by its name here, since its type reaches the registry.
void PrintOther(Value value, Value writer) {
  const std::string_view name = TypeOf(value)->name;
  if (name != "clojure.lang.Namespace") {
    ThrowNew(kIllegalArgumentExceptionType,
             "No method in multimethod 'print-dup' for dispatch value: class %s",
             TypeOf(value)->name);
  }
  WriteUtf8(writer, "#=(find-ns " + StrText(value) + ")");
}

constexpr PrintMethod kDuplicateMethods[] = {
    {&kStringType, PrintPlainly},
    {&kKeywordType, PrintPlainly},
    {&kSymbolType, PrintPlainly},
    {&kBooleanType, PrintPlainly},
    {&kCharacterType, PrintPlainly},
    {&kLongType, PrintPlainly},
    {&kDoubleType, PrintPlainly},
    {&kRatioType, PrintPlainly},
    {&kBigIntType, PrintPlainly},
    {&kBigDecimalType, PrintPlainly},
    {&kPatternType, PrintPlainly},
    {&kUuidType, PrintPlainly},
    {&kDateType, PrintPlainly},
    {&kCalendarType, PrintPlainly},
    {&kNumberType, PrintConstructorCall<PrintAsString>},
    {&kClassType, PrintClassLookup},
    {&kVarType, PrintVarLookup},
    {&kIRecordType, PrintRecordFields},
    {&kISeqType, PrintPlainly},
    {&kIPersistentListType, PrintPlainly},
    {&kPersistentVectorType, PrintPlainly},
    {&kPersistentHashMapType, PrintPlainly},
    {&kPersistentHashSetType, PrintPlainly},
    {&kIPersistentMapType, PrintFactoryCall<PrintEntries>},
    {&kIPersistentCollectionType, PrintFactoryCall<PrintInBrackets>},
    {&kMapType, PrintConstructorCall<PrintEntries>},
    {&kCollectionType, PrintConstructorCall<PrintInBrackets>},
    {&kFnType, PrintConstructorCall<PrintNothing>},
    {&kObjectType, PrintOther},
};

}  // namespace

constinit PrintDispatch duplicate_printing{kDuplicateMethods, kNil};

}  // namespace kiln
