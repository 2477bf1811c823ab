// Builds Clojure values from the events of RapidJSON's parser.
#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "runtime/core/collections/map_support.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/number_text.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/readers.h"
#include "runtime/json/allocator.h"
#include "runtime/json/input.h"
#include "runtime/json/json.h"

namespace kiln {
namespace {

using Units = rapidjson::UTF16<char16_t>;
using Parser = rapidjson::GenericReader<Units, Units, JsonStringAllocator>;
constexpr unsigned kParseFlags = rapidjson::kParseStopWhenDoneFlag;

bool Spells(Value string, std::u16string_view text) {
  const TextView view = ViewOf(string);
  if (view.is_wide()) return view == TextView(text);
  return std::equal(text.begin(), text.end(), view.narrow(), view.narrow() + view.size());
}

// Whether no two keys can be equal, where that is quick to tell.
bool HasDistinctKeys(Values items) {
  for (size_t i = 0; i < items.size; i += 2) {
    const bool is_string = IsString(items[i]);
    if (!is_string && !IsKeyword(items[i])) return false;
    for (size_t j = 0; j < i; j += 2) {
      if (items[i] == items[j]) return false;
      if (is_string && IsString(items[j]) && StringLength(items[i]) == StringLength(items[j]) &&
          StringsEqual(items[i], items[j])) {
        return false;
      }
    }
  }
  return true;
}

// The parser's handler. Finished values wait on a stack for the end of their array or object.
class ValueBuilder {
 public:
  ValueBuilder(JsonInput& input, Value options)
      : input_(input),
        key_function_(Get(options, KILN_KEYWORD("key-fn"))),
        value_function_(Get(options, KILN_KEYWORD("value-fn"))),
        makes_keywords_(Get(options, KILN_KEYWORD("keywords?")).IsTruthy()),
        makes_decimals_(Get(options, KILN_KEYWORD("bigdec")).IsTruthy()),
        max_depth_(JsonMaxDepth(options)) {}

  Value result() const { return values_.back(); }

  bool Null() { return Add(kNil); }
  bool Bool(bool truth) { return Add(BoxBoolean(truth)); }
  bool String(const char16_t* units, size_t size, bool /*is_temporary*/) {
    return Add(CopyToString(std::u16string_view(units, size)));
  }
  bool StartArray() { return Nest(); }
  bool StartObject() { return Nest(); }

  // Documents repeat their keys, so each is made once while it stays in the cache.
  bool Key(const char16_t* units, size_t size, bool /*is_temporary*/) {
    const std::u16string_view text(units, size);
    // The parser puts a NUL after the text, so the empty key has these units too.
    const size_t hash = size + 7 * units[0] + 31 * units[size / 2] + 13 * units[size - (size > 0)];
    KnownKey& known = known_keys_[hash % std::size(known_keys_)];
    if (known.text.IsNil() || !Spells(known.text, text)) {
      known.text = CopyToString(text);
      known.key = makes_keywords_ ? KeywordFromText(known.text) : known.text;
    }
    const bool is_final = makes_keywords_ || !key_function_.IsTruthy();
    return AddKey(is_final ? known.key : Invoke(key_function_, known.key));
  }

  bool EndArray(size_t /*count*/) { return Unnest(NewVector(Innermost())); }

  bool EndObject(size_t /*count*/) {
    const Values items = Innermost();
    if (items.size > 2 * kMaxArrayMapEntries) return Unnest(NewHashMap(items));
    return Unnest(HasDistinctKeys(items) ? NewArrayMap(items) : NewArrayMapByAssoc(items));
  }

  // Reads the number that comes next.
  void Number() {
    const size_t start = input_.Tell();
    number_size_ = 0;
    const bool has_sign = Accept('-');
    if (!Accept('0')) TakeDigits(has_sign ? "a digit" : "a value");
    const size_t whole_size = number_size_;
    if (Accept('.')) TakeDigits("a digit after the decimal point");
    if (Accept('e') || Accept('E')) {
      if (!Accept('+')) Accept('-');
      TakeDigits("a digit in the exponent");
    }
    if (IsDigit(input_.Peek())) input_.Fail(start, "a number cannot have a leading zero");
    const std::string_view text(number_.data(), number_size_);
    Add(text.size() == whole_size ? Integer(text) : Real(text, start));
  }

  [[noreturn]] void Expected(const char* wanted) {
    const char16_t unit = input_.Peek();
    char found[32] = "the end of the input";
    if (!input_.IsAtEnd()) {
      snprintf(found, sizeof found, unit > ' ' && unit < kMaxAscii ? "'%c'" : "U+%04X", unit);
    }
    input_.Fail(input_.Tell(), std::string("expected ") + wanted + ", but found " + found);
  }

 private:
  struct KnownKey {
    Value text;
    Value key;
  };

  static bool IsDigit(char16_t unit) { return unit >= '0' && unit <= '9'; }

  KILN_INLINE void Keep(std::u16string_view ascii) {
    const size_t start = std::exchange(number_size_, number_size_ + ascii.size());
    if (KILN_UNLIKELY(number_size_ > number_.size())) number_.resize(2 * number_size_);
    char* out = number_.data() + start;
    for (const char16_t unit : ascii) *out++ = static_cast<char>(unit);
  }

  KILN_INLINE bool Accept(char16_t wanted) {
    if (input_.Peek() != wanted) return false;
    input_.Take();
    Keep({&wanted, 1});
    return true;
  }

  KILN_INLINE void TakeDigits(const char* wanted) {
    if (!IsDigit(input_.Peek())) Expected(wanted);
    do {
      Keep(input_.TakeRun(IsDigit));
    } while (IsDigit(input_.Peek()));
  }

  template <typename T>
  static bool Fits(std::string_view text, T& number) {
    return std::from_chars(text.begin(), text.end(), number).ec == std::errc();
  }

  static Value Integer(std::string_view text) {
    int64_t small = 0;
    return Fits(text, small) ? BoxLong(small) : BoxBigInt(Bignum::Parse(text).value());
  }

  Value Real(std::string_view text, size_t start) {
    if (makes_decimals_) {
      const std::optional<Decimal> exact = Decimal::Parse(text);
      if (!exact) input_.Fail(start, "this exponent is too large for a BigDecimal");
      return BoxBigDecimal(*exact);
    }
    double number = 0;
    if (!Fits(text, number)) number = DoubleFromText(text).value();  // zero, or infinite
    if (std::isinf(number)) {
      input_.Fail(start, "this number is too large for a double: read it with :bigdec true");
    }
    return BoxDouble(number);
  }

  bool AddKey(Value key) {
    values_.push_back(key);
    follows_key_ = true;
    return true;
  }

  bool Add(Value value) {
    if (KILN_UNLIKELY(std::exchange(follows_key_, false) && value_function_.IsTruthy())) {
      value = Invoke(value_function_, values_.back(), value);
      if (value == value_function_) {
        values_.pop_back();
        return true;
      }
    }
    values_.push_back(value);
    return true;
  }

  bool Nest() {
    if (static_cast<int64_t>(open_.size()) >= max_depth_) {
      input_.Fail(input_.Tell() - 1, "arrays and objects are nested more than " +
                                         std::to_string(max_depth_) + " deep (see :max-depth)");
    }
    CheckStack();
    open_.push_back({values_.size(), std::exchange(follows_key_, false)});
    return true;
  }

  Values Innermost() const { return Values(values_).From(open_.back().start); }

  bool Unnest(Value collection) {
    values_.resize(open_.back().start);
    follows_key_ = open_.back().follows_key;
    open_.pop_back();
    return Add(collection);
  }

  struct OpenCollection {
    size_t start;  // in values_
    bool follows_key;
  };

  JsonInput& input_;
  Value key_function_;
  Value value_function_;
  bool makes_keywords_;
  bool makes_decimals_;
  int64_t max_depth_;
  bool follows_key_ = false;
  GcVector<Value> values_;
  std::vector<OpenCollection> open_;
  std::string number_;  // room for the text of a number
  size_t number_size_ = 0;
  KnownKey known_keys_[128];
};

}  // namespace
}  // namespace kiln

// RapidJSON's hook for copying the plain part of a string at once.
template <>
template <>
KILN_INLINE void kiln::Parser::ScanCopyUnescapedString(kiln::JsonInput& input,
                                                       StackStream<char16_t>& string) {
  const std::u16string_view plain =
      input.TakeRun([](char16_t unit) { return unit >= ' ' && unit != '"' && unit != '\\'; });
  if (!plain.empty()) plain.copy(static_cast<char16_t*>(string.Push(plain.size())), plain.size());
}

// RapidJSON's own rejects an exponent beyond a double's, even when it is asked only for the text.
template <>
template <>
void kiln::Parser::ParseNumber<kiln::kParseFlags>(kiln::JsonInput& /*input*/,
                                                  kiln::ValueBuilder& builder) {
  builder.Number();
}

namespace kiln {
namespace {

[[noreturn]] void Explain(const rapidjson::ParseResult& error, JsonInput& input,
                          ValueBuilder& builder) {
  switch (error.Code()) {
    case rapidjson::kParseErrorObjectMissName: builder.Expected("a key in double quotes");
    case rapidjson::kParseErrorObjectMissColon: builder.Expected("':' after a key");
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket: builder.Expected("',' or '}'");
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: builder.Expected("',' or ']'");
    case rapidjson::kParseErrorValueInvalid: builder.Expected("the rest of true, false or null");
    case rapidjson::kParseErrorStringMissQuotationMark:
    case rapidjson::kParseErrorStringInvalidEncoding: builder.Expected("the rest of a string");
    case rapidjson::kParseErrorStringEscapeInvalid:
      input.Fail(error.Offset(), "this is not an escape that JSON has");
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
      input.Fail(error.Offset(), "\\u needs four hexadecimal digits");
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
      input.Fail(error.Offset(), "this escape is half of a surrogate pair");
    default: builder.Expected("a value");
  }
}

Value Read(Value reader, Value options, bool is_whole_input) {
  JsonInput input(reader);
  rapidjson::SkipWhitespace(input);
  if (input.IsAtEnd()) {
    const std::string place = input.PlaceOf(input.Tell()).Text();
    if (!GetOr(options, KILN_KEYWORD("eof-error?"), kTrue).IsTruthy()) {
      return Get(options, KILN_KEYWORD("eof-value"));
    }
    ThrowNew(kEOFExceptionType, "%s: expected a value, but found the end of the input",
             place.c_str());
  }
  ValueBuilder builder(input, options);
  const rapidjson::ParseResult result = Parser().Parse<kParseFlags>(input, builder);
  if (result.IsError()) Explain(result, input, builder);
  if (is_whole_input) {
    rapidjson::SkipWhitespace(input);
    if (!input.IsAtEnd()) builder.Expected("nothing after the value");
  }
  input.Finish();
  return builder.result();
}

}  // namespace

int64_t JsonMaxDepth(Value options) {
  constexpr int64_t kDefault = 1000;
  const Value limit = Get(options, KILN_KEYWORD("max-depth"));
  return limit.IsNil() ? kDefault : ToLong(limit);
}

Value JsonRead(Value reader, Value options) {
  return Read(CheckReceiver(reader, kReaderType), options, /*is_whole_input=*/false);
}

Value JsonReadString(Value text, Value options) {
  return Read(NewStringReader(text), options, /*is_whole_input=*/true);
}

extern const Type kJsonType;
constinit const Type kJsonType{.name = "kiln.lang.Json"};

namespace {

constexpr Member kJsonMembers[] = {
    KILN_MEMBER("static Object read(Object, Object)", JsonRead),
    KILN_MEMBER("static Object readString(Object, Object)", JsonReadString),
    KILN_MEMBER("static void write(Object, Object, Object)", JsonWrite),
    KILN_MEMBER("static String writeString(Object, Object)", JsonWriteString),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kJsonType, kJsonMembers)};

}  // namespace

KILN_MODULE(Json, kClasses);

}  // namespace kiln
