// Looking a locale up in a table.
#include "runtime/java/util/locale_table.h"

#include <algorithm>

#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr std::u16string_view kFormatSymbols =
#include "runtime/java/util/format_symbols.def"
    ;

// `key` begins with the tilde.
std::optional<TextView> FindRecord(TextView table, TextBuilder& key) {
  key.Append('=');
  const int64_t found = table.Find(key.view());
  if (found < 0) return std::nullopt;
  const size_t start = found + key.size();
  size_t end = start;
  while (end < table.size() && table[end] != '~' && table[end] != '\n') ++end;
  return table.Slice(start, end);
}

Value StringOrNil(std::optional<TextView> text) { return text ? CopyToString(*text) : kNil; }

}  // namespace

std::optional<TextView> FindInherited(TextView table, TextView prefix, Value locale) {
  const LocaleObject& parts = PartsOf(locale);
  for (const std::string_view keyword : {"-nu-", "-rg-"}) {
    if (ViewOf(parts.extensions).Find(keyword) < 0) continue;
    ThrowNew(kUnsupportedOperationExceptionType, "Kiln lacks the data for the locale %s",
             StrText(locale).c_str());
  }
  const Value in_order[] = {parts.language, parts.script, parts.country, parts.variant};
  for (const int chosen : {0b1111, 0b0111, 0b0011, 0b1101, 0b0101, 0b0001, 0b0000}) {
    TextBuilder key;
    key.Append('~');
    key.AppendText(prefix);
    bool is_complete = true;
    for (int i = 0; i < 4; ++i) {
      if ((chosen >> i & 1) == 0) continue;
      is_complete &= StringLength(in_order[i]) != 0;
      if (i != 0) key.Append('_');
      key.AppendString(in_order[i]);
    }
    if (!is_complete) continue;
    if (const auto record = FindRecord(table, key)) return record;
  }
  return std::nullopt;
}

FormatSymbols FormatSymbolsOf(Value locale) {
  // A locale that lies in a constant, or in a local, is asked for again and again.
  static constinit Value recent_locale;
  struct Recent : Object {
    Value locale;
    FormatSymbols symbols;
  };
  const Value recent = LoadShared(recent_locale);
  if (!recent.IsNil() && recent.As<Recent>()->locale == locale) return recent.As<Recent>()->symbols;
  // The root has a record, so there always is one.
  const TextView record =
      FindInherited(kFormatSymbols, {}, locale).value_or(TextView(std::string_view("0.,3")));
  auto* found = New<Recent>(kObjectType);
  found->locale = locale;
  found->symbols = {record[0], record[1], record[2], static_cast<uint8_t>(record[3] - '0')};
  __atomic_store_n(&recent_locale.bits, Value(found).bits, __ATOMIC_RELEASE);
  return found->symbols;
}

Value TableFind(Value table, Value name) {
  TextBuilder key;
  key.Append('~');
  key.AppendString(name);
  const bool is_one_key = key.view().FindUnit('=') < 0;
  return is_one_key ? StringOrNil(FindRecord(ViewOf(table), key)) : kNil;
}
Value TableFindInherited(Value table, Value prefix, Value locale) {
  return StringOrNil(FindInherited(ViewOf(table), ViewOf(prefix), locale));
}

extern constinit const Type kLocaleTablesType{.name = "kiln.lang.LocaleTables"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static String find(String, String)", TableFind, kInert),
    KILN_MEMBER("static String findInherited(String, String, Locale)", TableFindInherited, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kLocaleTablesType, kMembers)};

}  // namespace

KILN_MODULE(LocaleTables, kClasses);

}  // namespace kiln
