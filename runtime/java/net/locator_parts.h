// The syntax of URIs, as RFC 2396 and the JVM have it. All text is UTF-8.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kiln {

// The ASCII letters and digits, and some punctuation.
class PlainCharacters {
 public:
  consteval explicit PlainCharacters(std::string_view punctuation) {
    for (int code = 0; code < 128; ++code) {
      const bool is_letter = (code | 32) >= 'a' && (code | 32) <= 'z';
      if (is_letter || (code >= '0' && code <= '9') ||
          punctuation.find(static_cast<char>(code)) != std::string_view::npos) {
        bits_[code / 64] |= uint64_t{1} << (code % 64);
      }
    }
  }

  bool Has(unsigned char byte) const { return byte < 128 && (bits_[byte / 64] >> (byte % 64) & 1); }

 private:
  uint64_t bits_[2] = {};
};

// What any part of a URI may hold as it is, and what particular parts may.
inline constexpr PlainCharacters kUriCharacters("_-!.~'()*,;:$&+=@/?[]");
inline constexpr PlainCharacters kPathCharacters("_-!.~'()*,;:$&+=@/");
inline constexpr PlainCharacters kUserCharacters("_-!.~'()*,;:$&+=");

struct LocatorParts {
  using Part = std::optional<std::string>;

  Part scheme, authority, path, query, fragment;
  Part opaque;  // what follows the scheme of a URI without a path, such as mailto:a@b
  // Only where the authority names a server.
  Part user_info, host;
  int port = -1;

  std::string Text() const;
};

// Divides a URI, or throws URISyntaxException. `needs_server` refuses an authority that is no
// [user@]host[:port].
LocatorParts ParseUri(std::string_view text, bool needs_server = false);
// Throws URISyntaxException. An index of -1 is none.
[[noreturn]] void ThrowUriSyntax(std::string_view text, std::string_view reason, int64_t index);
bool IsIpv6Address(std::string_view text);
// The length of the scheme that the text begins with, without its colon, or 0.
size_t SchemeLength(std::string_view text);
// Removes the first `separator` and what follows it from `text`, and returns the latter.
LocatorParts::Part CutAt(std::string_view& text, char separator);

// The path without its `.` segments, and without each `..` that follows a name.
std::string NormalizedPath(std::string_view path);

// Writes as %XX each byte that is not `allowed`. Non-ASCII spaces and controls never are.
std::string PercentEncode(std::string_view text, PlainCharacters allowed, bool allows_non_ascii);
bool IsPercentEscape(std::string_view text, size_t index);
// A % that begins no escape stays.
std::string PercentDecode(std::string_view text);

}  // namespace kiln
