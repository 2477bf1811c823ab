// The built-in methods of `print-method` and `print-dup`.
//
// Until a program first touches one of the two multimethods, the printer picks from these tables
// itself. From then on it calls the multimethod, which starts out with the same methods.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

using PrintFunction = void (*)(Value value, Value writer);

struct PrintMethod {
  const Type* type;
  PrintFunction print;
};

struct PrintDispatch {
  // The first that fits a value is the one that the multimethod would choose.
  Span<PrintMethod> methods;
  Value multimethod;  // nil until the program has touched it
};
extern PrintDispatch plain_printing, duplicate_printing;

// What `print-method` dispatches on: a keyword in the value's :type metadata, or else its class.
Value PrintDispatchValue(Value value);
// The :default method, for a :type that has no other.
void PrintWithoutType(Value value, Value writer);
void PrintNil(Value value, Value writer);

// Parts that the methods share.
bool PrintsReadably();
void WriteAscii(Value writer, std::string_view text);
void PrintMeta(Value value, Value writer);
// `print-method`, whatever *print-dup* is.
void PrintPlainly(Value value, Value writer);
// The items of a collection, within the limits of *print-length* and *print-level*.
void PrintItems(std::string_view open, Value items, std::string_view close, Value writer);
void PrintEntries(Value map, Value writer);

// Methods of values that contain no others.
void PrintText(Value value, Value writer);
void PrintFloating(Value number, Value writer);
void PrintString(Value string, Value writer);
void PrintCharacter(Value character, Value writer);
void PrintPattern(Value pattern, Value writer);
void PrintClass(Value type, Value writer);
void PrintBigInt(Value number, Value writer);
void PrintBigDecimal(Value number, Value writer);
void PrintUuid(Value uuid, Value writer);
void PrintDate(Value date, Value writer);

}  // namespace kiln
