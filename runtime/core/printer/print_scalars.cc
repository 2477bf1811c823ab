// Printing the values that contain no others.
#include "runtime/core/numbers/casts.h"
#include "runtime/core/printer/character_names.h"
#include "runtime/core/printer/print_methods.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var.h"
#include "runtime/core/streams/output.h"
#include "runtime/core/text/pattern.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/time/inst_literal.h"

namespace kiln {
namespace {

void PrintBetween(std::string_view before, Value value, std::string_view after, Value writer) {
  TextBuilder text;
  text.AppendAscii(before);
  text.AppendValue(value);
  text.AppendAscii(after);
  WriteUnits(writer, text.view());
}

bool QuotesText() { return PrintsReadably() || DerefVar(var_print_dup).IsTruthy(); }

// The letter that follows a backslash for this unit, or 0.
char16_t EscapeLetter(char16_t unit) {
  if (unit > '"' && unit != '\\') return 0;
  for (const StringEscape& escape : kStringEscapes) {
    if (escape.unit == unit) return escape.letter;
  }
  return 0;
}

}  // namespace

void PrintText(Value value, Value writer) { StreamPrint(writer, value); }
void PrintNil(Value /*value*/, Value writer) { WriteAscii(writer, "nil"); }
void PrintBigInt(Value number, Value writer) { PrintBetween("", number, "N", writer); }
void PrintBigDecimal(Value number, Value writer) { PrintBetween("", number, "M", writer); }
void PrintUuid(Value uuid, Value writer) { PrintBetween("#uuid \"", uuid, "\"", writer); }
void PrintDate(Value date, Value writer) {
  PrintBetween("#inst \"", InstantText(date), "\"", writer);
}

void PrintFloating(Value number, Value writer) {
  const double value = ToDouble(number);
  if (__builtin_isfinite(value)) return PrintText(number, writer);
  WriteAscii(writer, __builtin_isnan(value) ? "##NaN" : value > 0 ? "##Inf" : "##-Inf");
}

void PrintString(Value string, Value writer) {
  const TextView units = ViewOf(string);
  if (!QuotesText()) return WriteUnits(writer, units);
  TextBuilder text;
  text.Append('"');
  for (size_t i = 0; i < units.size(); ++i) {
    const char16_t letter = EscapeLetter(units[i]);
    if (letter != 0) text.Append('\\');
    text.Append(letter != 0 ? letter : units[i]);
  }
  text.Append('"');
  WriteUnits(writer, text.view());
}

void PrintCharacter(Value character, Value writer) {
  const char16_t unit = ToChar(character);
  if (!QuotesText()) return PrintText(character, writer);
  WriteAscii(writer, "\\");
  for (const CharacterName& named : kCharacterNames) {
    if (named.unit == unit) return WriteAscii(writer, named.name);
  }
  PrintText(character, writer);
}

// A bare quote must be escaped, and between \Q and \E a backslash would be taken literally.
void PrintPattern(Value pattern, Value writer) {
  const TextView source = ViewOf(PatternSource(CheckReceiver(pattern, kPatternType)));
  TextBuilder text;
  text.AppendAscii("#\"");
  bool is_literal = false;
  for (size_t i = 0; i < source.size(); ++i) {
    if (source[i] == '"') {
      text.AppendAscii(is_literal ? R"(\E\"\Q)" : R"(\")");
      continue;
    }
    text.Append(source[i]);
    if (source[i] == '\\' && i + 1 < source.size()) {
      text.Append(source[++i]);
      is_literal = is_literal ? source[i] != 'E' : source[i] == 'Q';
    }
  }
  text.Append('"');
  WriteUnits(writer, text.view());
}

void PrintClass(Value type, Value writer) {
  const Type* element = AsClass(CheckReceiver(type, kClassType));
  int dimensions = 0;
  for (; element->kind == TypeKind::kArray; element = element->component) ++dimensions;
  TextBuilder text;
  text.AppendUtf8(element->name);
  if (dimensions > 0) {
    text.Append('/');
    text.AppendLong(dimensions);
  }
  WriteUnits(writer, text.view());
}

}  // namespace kiln
