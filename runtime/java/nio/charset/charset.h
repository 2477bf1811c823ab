// java.nio.charset.Charset, and the conversion between bytes and text.
#pragma once

#include <array>
#include <atomic>
#include <string>
#include <string_view>

#include "runtime/core/text/text_builder.h"

namespace kiln {

extern const Type kCharsetType;

// Why a run of coding has stopped. Otherwise it is the length of some malformed input, or the
// negated length of some that has no counterpart.
inline constexpr int64_t kUnderflow = 0;
inline constexpr int64_t kOverflow = INT32_MAX;

// What a coder remembers between runs.
enum class CoderState : uint8_t {
  kAtStart,
  kBigEndian,
  kLittleEndian,
  // The sets to which ISO-2022-JP shifts from ASCII.
  kRoman,
  kKanji,
  kKana,
};

// A run moves `in` and `out` forward.
template <typename In, typename Out>
struct CodingRun {
  const In* in;
  const In* in_end;
  Out* out;
  Out* out_end;
  CoderState state;
};
using Decoding = CodingRun<uint8_t, char16_t>;
using Encoding = CodingRun<char16_t, uint8_t>;

struct CodeTable;

struct Charset : Object {
  std::string_view name;
  std::string_view historical_name;
  std::string_view aliases;  // each ends with a space
  int64_t (*decode)(const Charset& self, Decoding& run);
  int64_t (*encode)(const Charset& self, Encoding& run);
  std::string_view replacement = "?";  // for what it cannot encode; as long as one code unit
  // Of a charset that extends ASCII by a table: the characters of the bytes from 128 on, and the
  // byte of each character, which is worked out on first use.
  const char16_t* upper_half = nullptr;
  mutable std::atomic<const uint8_t*> bytes_of_units = nullptr;
  const CodeTable* codes = nullptr;  // of a multi-byte charset

  // What must end a text whose encoder is in this state.
  static std::string_view Ending(CoderState state) {
    return state < CoderState::kRoman ? "" : "\x1B(B";
  }
};

inline const Charset& CharsetOf(Value charset) { return *Expect<Charset>(charset, kCharsetType); }

#define KILN_CODED_CHARSET(id, ...) Value id##Charset();
#define KILN_TABLE_CHARSET(...)
#include "runtime/java/nio/charset/charsets.def"
#undef KILN_CODED_CHARSET
#undef KILN_TABLE_CHARSET

int64_t DecodeByTable(const Charset& self, Decoding& run);
int64_t EncodeByTable(const Charset& self, Encoding& run);

// Those of China, Japan and Korea.
extern const std::array<Charset, 8> kMultiByteCharsets;

// Takes a Charset, or a String that names one. Throws UnsupportedEncodingException. A program that
// can reach this links every charset.
Value ToCharset(Value charset_or_name);

// Converts text that comes in pieces. Each call gives how much of its input it has used; the rest
// is an unfinished character. `on_error` is nil, for the usual replacement, or a function that
// takes the reason for the stop and gives a String or a byte[] to put in its place.
struct Coder {
  Value on_error;
  CoderState state;

  size_t Decode(Value charset, std::string_view bytes, bool is_last, TextBuilder& text);
  size_t Encode(Value charset, TextView text, bool is_last, std::string& bytes);
  // Follows the last piece that is encoded.
  void Finish(std::string& bytes);
};

// What the charset cannot hold becomes '?' or U+FFFD, as on the JVM.
std::string EncodeString(Value string, Value charset);
Value EncodeToArray(Value string, Value charset);  // gives a byte[]
Value DecodeBytes(std::string_view bytes, Value charset);

}  // namespace kiln
