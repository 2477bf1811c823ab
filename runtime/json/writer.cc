// Clojure values as JSON. RapidJSON lays out arrays and objects. Strings and numbers are spelled
// here, since its escapes and digits are not data.json's.
#include <rapidjson/prettywriter.h>

#include <cmath>

#include "runtime/core/collections/cursor.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/streams/output.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/text/uuid.h"
#include "runtime/core/time/inst_literal.h"
#include "runtime/json/json.h"

namespace kiln {
namespace {

// A RapidJSON stream. With a Writer, the text goes on to it in pieces.
struct JsonOutput {
  using Ch = char;

  void Put(char ascii) { text.Append(ascii); }
  void Flush() {
    if (writer.IsNil()) return;
    StreamPrint(writer, text.Finish());
    text.Clear();
  }

  Value writer;
  TextBuilder text;
};

[[noreturn]] void Refuse(const std::string& reason) {
  ThrowNew(kIllegalArgumentExceptionType, "Cannot write JSON: %s", reason.c_str());
}

bool IsNamed(Value value) { return IsKeyword(value) || IsSymbol(value); }

// As Instant.toString gives it.
Value DateText(Value date) {
  std::string text = ToUtf8(InstantText(NewDate(DateTime(date))));
  text.erase(text.rfind("-00:00"));
  if (text.ends_with(".000")) text.erase(text.rfind('.'));
  return NewString(text + "Z");
}

// The String that stands for a value, or nil if it is not written as one.
Value TextOf(Value value) {
  if (IsString(value)) return value;
  if (IsNamed(value)) return value.As<Name>()->name;
  if (IsInstance(value, kDateType)) return DateText(value);
  const bool prints_as_text = value.IsChar() || value.Is(kUuidType) ||
                              Implements(value, Interface::kCharSequence) ||
                              std::string_view(ClassOf(value)->name) == "java.time.Instant";
  return prints_as_text ? ToString(value) : kNil;
}

template <typename Layout>
class JsonWriter {
 public:
  JsonWriter(Layout& layout, JsonOutput& output, Value options)
      : layout_(layout),
        output_(output),
        key_function_(Get(options, KILN_KEYWORD("key-fn"))),
        value_function_(Get(options, KILN_KEYWORD("value-fn"))),
        default_function_(Get(options, KILN_KEYWORD("default-fn"))),
        escapes_unicode_(GetOr(options, KILN_KEYWORD("escape-unicode"), kTrue).IsTruthy()),
        escapes_separators_(GetOr(options, KILN_KEYWORD("escape-js-separators"), kTrue).IsTruthy()),
        escapes_slash_(GetOr(options, KILN_KEYWORD("escape-slash"), kTrue).IsTruthy()),
        max_depth_(JsonMaxDepth(options)) {}

  void Write(Value value, int64_t depth, bool may_replace = true) {
    if (output_.text.size() >= kStreamBufferSize) output_.Flush();
    if (value.IsNil()) {
      layout_.Null();
    } else if (value.IsBoolean()) {
      layout_.Bool(value.IsTruthy());
    } else if (IsNumber(value)) {
      WriteNumber(value);
    } else if (Implements(value, Interface::kMap) || IsMap(value)) {
      WriteObject(value, Deeper(depth));
    } else if (Implements(value, Interface::kCollection) ||
               Implements(value, Interface::kSequential) ||
               TypeOf(value)->kind == TypeKind::kArray) {
      WriteArray(value, Deeper(depth));
    } else if (const Value text = TextOf(value); !text.IsNil()) {
      WriteString(text);
    } else if (may_replace && default_function_.IsTruthy()) {
      Write(Invoke(default_function_, value), depth, /*may_replace=*/false);
    } else {
      Refuse(std::string("it has no form for a ") + ClassOf(value)->name + " (see :default-fn)");
    }
  }

 private:
  int64_t Deeper(int64_t depth) const {
    if (depth >= max_depth_) {
      Refuse("collections are nested more than " + std::to_string(max_depth_) +
             " deep (see :max-depth)");
    }
    CheckStack();
    return depth + 1;
  }

  // Writes the punctuation that comes before a value, and returns where its text goes.
  TextBuilder& Begin(rapidjson::Type type) {
    layout_.RawValue("", 0, type);
    return output_.text;
  }

  void WriteNumber(Value number) {
    if (IsLong(number)) return Begin(rapidjson::kNumberType).AppendLong(UnboxLong(number));
    if (number.Is(kRatioType)) number = BoxDouble(ToDouble(number));
    if (RankOf(number) == Rank::kDouble && !std::isfinite(ToDouble(number))) {
      Refuse("it has no form for " + PrText(number));
    }
    Begin(rapidjson::kNumberType).AppendValue(number);
  }

  bool NeedsEscape(char16_t unit) const {
    if (unit <= kMaxAscii) {
      return unit < ' ' || unit == '"' || unit == '\\' || (unit == '/' && escapes_slash_);
    }
    return unit == u'\u2028' || unit == u'\u2029' ? escapes_separators_ : escapes_unicode_;
  }

  void WriteString(Value string) {
    constexpr std::u16string_view kShortEscapes = u"\"\\/\b\f\n\r\t";
    constexpr std::string_view kLetters = "\"\\/bfnrt";
    TextBuilder& text = Begin(rapidjson::kStringType);
    const TextView units = ViewOf(string);
    text.Append('"');
    size_t written = 0;
    for (size_t i = 0; i < units.size(); ++i) {
      const char16_t unit = units[i];
      if (!NeedsEscape(unit)) continue;
      text.AppendText(units.Slice(std::exchange(written, i + 1), i));
      text.Append('\\');
      if (const size_t letter = kShortEscapes.find(unit); letter != kShortEscapes.npos) {
        text.Append(kLetters[letter]);
      } else {
        text.Append('u');
        for (const int shift : {12, 8, 4, 0}) text.Append("0123456789abcdef"[unit >> shift & 0xF]);
      }
    }
    text.AppendText(units.From(written));
    text.Append('"');
  }

  Value KeyText(Value key) const {
    if (!key_function_.IsTruthy()) {
      if (key.IsNil()) Refuse("a key cannot be nil");
      return IsNamed(key) ? key.As<Name>()->name : ToString(key);
    }
    const Value text = Invoke(key_function_, key);
    if (!IsString(text)) Refuse(":key-fn must return a string, but returned " + PrText(text));
    return text;
  }

  void WriteObject(Value map, int64_t depth) {
    layout_.StartObject();
    VisitEntries(map, [&](Value key, Value value) {
      const Value name = KeyText(key);
      if (value_function_.IsTruthy()) {
        value = Invoke(value_function_, key, value);
        if (value == value_function_) return true;
      }
      WriteString(name);
      Write(value, depth);
      return true;
    });
    layout_.EndObject();
  }

  void WriteArray(Value items, int64_t depth) {
    layout_.StartArray();
    for (Cursor cursor(items); cursor.Advance();) Write(cursor.item(), depth);
    layout_.EndArray();
  }

  Layout& layout_;
  JsonOutput& output_;
  Value key_function_;
  Value value_function_;
  Value default_function_;
  bool escapes_unicode_;
  bool escapes_separators_;
  bool escapes_slash_;
  int64_t max_depth_;
};

void WriteTo(JsonOutput& output, Value value, Value options) {
  if (Get(options, KILN_KEYWORD("indent")).IsTruthy()) {
    rapidjson::PrettyWriter<JsonOutput> layout(output);
    layout.SetIndent(' ', 2);
    JsonWriter(layout, output, options).Write(value, 0);
  } else {
    rapidjson::Writer<JsonOutput> layout(output);
    JsonWriter(layout, output, options).Write(value, 0);
  }
}

}  // namespace

void JsonWrite(Value value, Value writer, Value options) {
  JsonOutput output{CheckReceiver(writer, kWriterType)};
  WriteTo(output, value, options);
  output.Flush();
}

Value JsonWriteString(Value value, Value options) {
  JsonOutput output;
  WriteTo(output, value, options);
  return output.text.Finish();
}

}  // namespace kiln
