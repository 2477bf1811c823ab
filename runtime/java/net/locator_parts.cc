// Splitting, checking, joining and resolving the text of a URI.
#include "runtime/java/net/locator_parts.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"

namespace kiln {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool IsPlain(unsigned char byte, std::string_view allowed) {
  return ascii::IsLetterOrDigit(byte) || allowed.find(static_cast<char>(byte)) != kNowhere;
}

bool IsAllPlain(std::string_view text, std::string_view allowed) {
  return std::all_of(text.begin(), text.end(), [&](char byte) { return IsPlain(byte, allowed); });
}

// Removes the first `separator` and what follows it from `text`, and returns the latter.
LocatorParts::Part CutAt(std::string_view& text, char separator) {
  const size_t place = text.find(separator);
  if (place == kNowhere) return {};
  std::string tail(text.substr(place + 1));
  text = text.substr(0, place);
  return tail;
}

void SplitAuthority(LocatorParts& parts, bool is_url) {
  std::string_view host = *parts.authority;
  const size_t at = host.find('@');
  host.remove_prefix(at + 1);
  int port = -1;
  if (const size_t colon = host.find_last_of(":]"); colon != kNowhere && host[colon] == ':') {
    const char* end = host.data() + host.size();
    const char* digits = host.data() + colon + 1;
    const auto [stop, error] = std::from_chars(digits, end, port);
    if (digits != end && (stop != end || error != std::errc() || port < 0)) return;
    host = host.substr(0, colon);
  }
  const bool is_address = host.starts_with('[') && host.ends_with(']');
  if (!is_url && !is_address && (host.empty() || !IsAllPlain(host, "-."))) return;
  if (at != kNowhere) parts.user_info = parts.authority->substr(0, at);
  parts.host = host;
  parts.port = port;
}

// Walks along the text of a URI, one part after another.
struct Checker {
  std::string_view text;
  size_t index = 0;

  [[noreturn]] void Fail(const std::string& reason) const {
    const size_t units = ToUtf16(NewString(text.substr(0, index))).size();
    Throw(NewThrowable(
        kUriSyntaxExceptionType,
        NewString(reason + " at index " + std::to_string(units) + ": " + std::string(text))));
  }

  // `before` is the length of the punctuation that leads to the part.
  void Check(const LocatorParts::Part& part, size_t before, const char* name,
             std::string_view allowed) {
    if (!part) return;
    index += before;
    for (const size_t end = index + part->size(); index < end; ++index) {
      const unsigned char byte = text[index];
      if (byte == '%' && !IsPercentEscape(text, index)) Fail("Malformed escape pair");
      if (byte != '%' && byte < 0x80 && !IsPlain(byte, allowed)) {
        Fail(std::string("Illegal character in ") + name);
      }
    }
  }
};

}  // namespace

LocatorParts LocatorParts::Split(std::string_view text, bool is_url) {
  LocatorParts parts;
  parts.fragment = CutAt(text, '#');
  if (const size_t colon = text.find_first_of(":/?"); colon != kNowhere && text[colon] == ':') {
    parts.scheme = text.substr(0, colon);
    text.remove_prefix(colon + 1);
    if (!is_url && !text.starts_with('/')) {
      parts.opaque = text;
      return parts;
    }
  }
  parts.query = CutAt(text, '?');
  if (text.starts_with("//")) {
    const size_t end = std::min(text.find('/', 2), text.size());
    if (end > 2) {
      parts.authority = text.substr(2, end - 2);
      SplitAuthority(parts, is_url);
    }
    text.remove_prefix(end);
  }
  parts.path = text;
  return parts;
}

std::string LocatorParts::SchemeSpecific() const {
  if (opaque) return *opaque;
  return (authority ? "//" + *authority : "") + *path + (query ? "?" + *query : "");
}

std::string LocatorParts::Text() const {
  return (scheme ? *scheme + ":" : "") + SchemeSpecific() + (fragment ? "#" + *fragment : "");
}

LocatorParts LocatorParts::Resolve(LocatorParts reference) const {
  if (opaque || reference.scheme) return reference;
  reference.scheme = scheme;
  if (reference.authority) return reference;
  reference.authority = authority;
  std::string& own = *reference.path;
  if (own.empty() && reference.fragment && !reference.query) {
    own = *path;
    reference.query = query;
  } else if (!own.starts_with('/')) {
    const bool needs_root = path->empty() && authority && !own.empty();
    own = NormalizedPath((needs_root ? "/" : path->substr(0, path->rfind('/') + 1)) + own);
  }
  return reference;
}

void CheckUri(std::string_view text) {
  const LocatorParts parts = LocatorParts::Split(text, false);
  Checker checker{text};
  if (parts.scheme) {
    if (parts.scheme->empty()) checker.Fail("Expected scheme name");
    for (const unsigned char byte : *parts.scheme) {
      const bool fits = checker.index == 0 ? ascii::IsLetter(byte) : IsPlain(byte, "+-.");
      if (!fits) checker.Fail("Illegal character in scheme name");
      ++checker.index;
    }
    ++checker.index;
  }
  if (parts.opaque == "") checker.Fail("Expected scheme-specific part");
  checker.Check(parts.opaque, 0, "opaque part", kUriPunctuation);
  if (text.substr(checker.index).starts_with("//")) {
    checker.index += 2;
    if (checker.index == text.size()) checker.Fail("Expected authority");
  }
  checker.Check(parts.authority, 0, "authority", kUriPunctuation);
  checker.Check(parts.path, 0, "path", kPathPunctuation);
  checker.Check(parts.query, 1, "query", kUriPunctuation);
  checker.Check(parts.fragment, 1, "fragment", kUriPunctuation);
}

std::string NormalizedPath(std::string_view path) {
  std::vector<std::string_view> kept;
  bool is_folder = false;
  for (size_t start = 0; start <= path.size();) {
    const std::string_view segment = path.substr(start, path.find('/', start) - start);
    start += segment.size() + 1;
    const bool goes_up = segment == ".." && !kept.empty() && kept.back() != "..";
    is_folder = goes_up || segment.empty() || segment == ".";
    if (goes_up) kept.pop_back();
    if (!is_folder) kept.push_back(segment);
  }
  // A colon in the first segment would read as the end of a scheme.
  std::string result = path.starts_with('/')                            ? "/"
                       : !kept.empty() && kept[0].find(':') != kNowhere ? "./"
                                                                        : "";
  for (const std::string_view segment : kept) result.append(segment).append("/");
  if (!is_folder) result.pop_back();
  return result;
}

std::string PercentEncode(std::string_view text, std::string_view allowed, bool allows_non_ascii) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (const unsigned char byte : text) {
    if (byte >= 0x80 ? allows_non_ascii : IsPlain(byte, allowed)) {
      encoded += static_cast<char>(byte);
    } else {
      encoded += {'%', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return encoded;
}

bool IsPercentEscape(std::string_view text, size_t index) {
  const auto is_digit = [](unsigned char byte) { return std::isxdigit(byte) != 0; };
  return text[index] == '%' && index + 2 < text.size() && is_digit(text[index + 1]) &&
         is_digit(text[index + 2]);
}

std::string PercentDecode(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = text[i];
    if (IsPercentEscape(text, i)) {
      std::from_chars(text.data() + i + 1, text.data() + i + 3, byte, 16);
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

}  // namespace kiln
