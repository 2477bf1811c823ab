// kiln.lang.Strings: the primitives of `str`, `subs` and clojure.string.
#include <utility>

#include "runtime/clojure/core/pipeline.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/collections/vector.h"
#include "runtime/core/compiled_code.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/char_sequence.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {
namespace {

// A reducing function that appends each item, so that joining allocates nothing for an item.
struct Joiner : Object {
  TextBuilder text;
  Value separator;  // a String, or nil
  bool is_first;
};

Value JoinItem(Value self, Value accumulator, Value item) {
  Joiner& joiner = *self.As<Joiner>();
  if (!std::exchange(joiner.is_first, false) && !joiner.separator.IsNil()) {
    joiner.text.AppendString(joiner.separator);
  }
  if (!item.IsNil()) joiner.text.AppendValue(item);
  return accumulator;
}

constexpr Calls kJoinerCalls{.invoke2 = JoinItem};
constexpr Type kJoinerType = FunctionType("clojure.string$join$joiner", kJoinerCalls);

Value JoinAfter(Value prefix, Value separator, Value items) {
  Hold(items);
  auto* joiner = new (Allocate(sizeof(Joiner))) Joiner{{&kJoinerType}, {}, separator, true};
  if (!prefix.IsNil()) joiner->text.AppendString(prefix);
  if (!items.Is(kStageType) && !IsPlainVector(items)) items = Seq(items);
  Reduce(joiner, kNil, Release(items));
  return joiner->text.Finish();
}

}  // namespace

Value StrOfTwo(Value a, Value b) {
  const Value parts[] = {a, b};
  return ConcatenateStrings(parts);
}
Value StrOfThree(Value a, Value b, Value c) {
  const Value parts[] = {a, b, c};
  return ConcatenateStrings(parts);
}
Value StrOfFour(Value a, Value b, Value c, Value d) {
  const Value parts[] = {a, b, c, d};
  return ConcatenateStrings(parts);
}
Value StrOfMany(Value a, Value b, Value c, Value d, Value more) {
  Hold(more);
  constexpr size_t kNamed = 4;
  constexpr size_t kMostParts = 24;
  if (!more.Is(kArraySeqType) || more.As<ArraySeq>()->items.size > kMostParts - kNamed) {
    const Value prefix = StrOfFour(a, b, c, d);
    return JoinAfter(prefix, kNil, Release(more));
  }
  const Values rest = more.As<ArraySeq>()->items;
  Value parts[kMostParts] = {a, b, c, d};
  CopyWords(rest.data, rest.size, parts + kNamed);
  return ConcatenateStrings({parts, kNamed + rest.size});
}

// The JVM's `apply` realises three cells to count the arguments, before `str` asks any for its
// text.
[[gnu::noinline]] static Value StrOfRemaining(Cursor& cursor) {
  constexpr size_t kCounted = 3;
  Value first_items[kCounted];
  size_t count = 0;
  while (count < kCounted && cursor.Advance()) first_items[count++] = cursor.item();
  if (count == 1) return Str(first_items[0]);
  if (count < kCounted) return ConcatenateStrings({first_items, count});
  TextBuilder text;
  const auto append = [&text](Value item) {
    if (!item.IsNil()) text.AppendValue(item);
  };
  for (const Value item : first_items) append(item);
  while (cursor.Advance()) append(cursor.item());
  return text.Finish();
}

Value StrOfAll(Value items) {
  Cursor cursor(items);
  return StrOfRemaining(cursor);
}

Value JoinItems(Value separator, Value items) {
  Hold(items);
  const Value text = separator.IsNil() ? kNil : ToString(separator);
  return JoinAfter(kNil, text, Release(items));
}

Value SplitLines(Value sequence) {
  const Value string = CharSequenceToString(sequence);
  const TextView text = ViewOf(string);
  GcVector<Value> lines;
  int64_t start = 0;
  for (int64_t end; (end = text.FindUnit('\n', start)) >= 0; start = end + 1) {
    lines.push_back(Substring(string, start, end > start && text[end - 1] == '\r' ? end - 1 : end));
  }
  lines.push_back(Substring(string, start, text.size()));
  while (start > 0 && !lines.empty() && StringLength(lines.back()) == 0) lines.pop_back();
  return NewVector(lines);
}

Value TrimNewlines(Value sequence) {
  const Value string = CharSequenceToString(sequence);
  const TextView text = ViewOf(string);
  size_t end = text.size();
  while (end > 0 && (text[end - 1] == '\n' || text[end - 1] == '\r')) --end;
  return Substring(string, 0, end);
}

Value ReverseSequence(Value sequence) { return ReverseText(ViewOfSequence(sequence)); }

Value EscapeText(Value sequence, Value escapes) {
  const TextView text = ViewOfSequence(sequence);
  // Such a map always gives the same answer, so it is asked once about a byte that it lacks.
  const bool is_constant =
      escapes.Is(kPersistentArrayMapType) || escapes.Is(kPersistentHashMapType);
  bool is_kept[kMaxLatin1 + 1] = {};
  TextBuilder escaped;
  size_t copied = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char16_t unit = text[i];
    if (unit <= kMaxLatin1 && is_kept[unit]) continue;
    if (const Value escape = Invoke(escapes, BoxChar(unit)); escape.IsTruthy()) {
      escaped.AppendText(text.Slice(copied, i));
      escaped.AppendValue(escape);
      copied = i + 1;
    } else if (unit <= kMaxLatin1) {
      is_kept[unit] = is_constant;
    }
  }
  escaped.AppendText(text.From(copied));
  return escaped.Finish();
}

extern constinit const Type kStringPrimitivesType{.name = "kiln.lang.Strings"};

namespace {

constexpr Member kPrimitives[] = {
    KILN_MEMBER("static String str(Object)", Str),
    KILN_MEMBER("static String str(Object, Object)", StrOfTwo),
    KILN_MEMBER("static String str(Object, Object, Object)", StrOfThree),
    KILN_MEMBER("static String str(Object, Object, Object, Object)", StrOfFour),
    KILN_MEMBER("static String strMany(Object, Object, Object, Object, Object)", StrOfMany),
    KILN_MEMBER("static String strAll(Object)", StrOfAll),
    KILN_MEMBER("static String stringOf(Object)", ToString),
    KILN_MEMBER("static String textOf(Object)", CharSequenceToString),
    KILN_MEMBER("static String join(Object, Object)", JoinItems),
    KILN_MEMBER("static Object splitLines(Object)", SplitLines),
    KILN_MEMBER("static String trimNewlines(Object)", TrimNewlines),
    KILN_MEMBER("static String reverse(Object)", ReverseSequence),
    KILN_MEMBER("static String escape(Object, Object)", EscapeText),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kStringPrimitivesType, kPrimitives)};

}  // namespace

KILN_MODULE(Strings, kClasses);

}  // namespace kiln
