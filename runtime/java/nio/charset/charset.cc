// java.nio.charset.Charset, and the conversion of whole texts.
#include "runtime/java/nio/charset/charset.h"

#include <algorithm>
#include <memory>

#include "runtime/core/call.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr size_t kRunUnits = 1024;

// Whether the text's own bytes are its encoding.
KILN_INLINE bool IsEncodedAlready(TextView text, const Charset& charset) {
  if (text.is_wide() || charset.replacement.size() != 1) return false;
  return charset.name == "ISO-8859-1" || IsAscii(text.latin1());
}

[[gnu::noinline]] Value Utf8Array(TextView text) {
  char few[512];
  std::unique_ptr<char[]> many;
  if (3 * text.size() > sizeof few) many = std::make_unique_for_overwrite<char[]>(3 * text.size());
  char* bytes = many != nullptr ? many.get() : few;
  return NewByteArray(std::string_view(bytes, EncodeUtf8(text, bytes)));
}

}  // namespace

size_t Coder::Decode(Value charset, std::string_view bytes, bool is_last, TextBuilder& text) {
  const auto* start = reinterpret_cast<const uint8_t*>(bytes.data());
  char16_t units[kRunUnits];
  Decoding run{start, start + bytes.size(), units, std::end(units), state};
  for (;; run.out = units) {
    int64_t reason = CharsetOf(charset).decode(CharsetOf(charset), run);
    state = run.state;
    text.AppendText(std::u16string_view(units, run.out));
    if (reason == kOverflow) continue;
    if (reason == kUnderflow && (!is_last || run.in == run.in_end)) return run.in - start;
    if (reason == kUnderflow) reason = run.in_end - run.in;
    if (on_error.IsNil()) {
      text.Append(kReplacementCharacter);
    } else {
      text.AppendString(Invoke(on_error, BoxLong(reason)));
    }
    run.in += std::abs(reason);
  }
}

size_t Coder::Encode(Value charset, TextView text, bool is_last, std::string& bytes) {
  char16_t units[kRunUnits];
  uint8_t encoded[5 * (kRunUnits + 1)];  // so that it never overflows
  size_t done = 0;
  while (done < text.size()) {
    const TextView piece = text.Slice(done, std::min(text.size(), done + kRunUnits));
    const bool is_last_piece = done + piece.size() == text.size();
    if (!piece.is_wide()) piece.CopyTo(units, true);
    const char16_t* start = piece.is_wide() ? piece.wide() : units;
    Encoding run{start, start + piece.size(), encoded, std::end(encoded), state};
    int64_t reason = CharsetOf(charset).encode(CharsetOf(charset), run);
    state = run.state;
    bytes.append(reinterpret_cast<const char*>(encoded), run.out - encoded);
    done += run.in - start;
    if (reason == kUnderflow && (!is_last_piece || done == text.size())) continue;
    if (reason == kUnderflow && !is_last) break;
    if (reason == kUnderflow) reason = 1;
    bytes +=
        on_error.IsNil()
            ? CharsetOf(charset).replacement
            : ArrayUnits(Expect<Array>(Invoke(on_error, BoxLong(reason)), kByteArrayType)).latin1();
    done += std::abs(reason);
  }
  return done;
}

void Coder::Finish(std::string& bytes) {
  if (Charset::Ending(state).empty()) return;
  bytes += Charset::Ending(state);
  state = CoderState::kAtStart;
}

std::string EncodeString(Value string, Value charset) {
  if (charset == Utf8Charset()) return ToUtf8(string);
  std::string bytes;
  Coder coder{};
  coder.Encode(CheckReceiver(charset, kCharsetType), ViewOf(string), true, bytes);
  coder.Finish(bytes);
  return bytes;
}

Value EncodeToArray(Value string, Value charset) {
  const TextView text = ViewOf(string);
  if (IsEncodedAlready(text, CharsetOf(charset))) return NewByteArray(text);
  if (charset == Utf8Charset()) return Utf8Array(text);
  return NewByteArray(std::string_view(EncodeString(string, charset)));
}

Value DecodeBytes(std::string_view bytes, Value charset) {
  if (charset == Utf8Charset()) return NewString(bytes);
  if (IsEncodedAlready(bytes, CharsetOf(charset))) return CopyToString(bytes);
  TextBuilder text;
  text.Reserve(bytes.size() / CharsetOf(charset).replacement.size(), false);
  Coder{}.Decode(charset, bytes, true, text);
  return text.Finish();
}

Value CharsetName(Value self) { return NewString(CharsetOf(self).name); }

namespace {

constexpr Slots kCharsetSlots{
    .to_string = CharsetName,
    .hash_code = [](Value self) { return StringHashCode(CharsetName(self)); },
    .compare_to = [](Value self, Value other) -> int64_t {
      const std::string_view a = CharsetOf(self).name;
      const std::string_view b = CharsetOf(other).name;
      const auto [left, right] = std::ranges::mismatch(a, b, {}, ascii::ToLower, ascii::ToLower);
      if (left == a.end() || right == b.end()) return std::ssize(a) - std::ssize(b);
      return ascii::ToLower(*left) - ascii::ToLower(*right);
    }};

constexpr Member kCharsetMembers[] = {
    KILN_MEMBER("static Charset defaultCharset()", Utf8Charset),
    KILN_MEMBER("String name()", CharsetName),
    KILN_MEMBER("String displayName()", CharsetName),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kCharsetType, kCharsetMembers)};

}  // namespace

constinit const Type kCharsetType =
    JvmClass({.name = "java.nio.charset.Charset", .slots = &kCharsetSlots});

KILN_MODULE(Charset, kClasses);

}  // namespace kiln
