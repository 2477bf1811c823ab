// Splitting, checking, joining and resolving the text of a URI.
#include "runtime/java/net/locator_parts.h"

#include <algorithm>
#include <charconv>

#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

constexpr PlainCharacters kSchemeCharacters("+-.");
constexpr PlainCharacters kLabelCharacters("-");
constexpr PlainCharacters kRegistryCharacters("_-!.~'()*,;:$&+=@");
constexpr PlainCharacters kServerCharacters("_-!.~'()*,;:$&+=@[]");

bool IsDigits(std::string_view text) { return text.find_first_not_of("0123456789") == kNowhere; }

// The length of the non-ASCII space or control character that `text` begins with, or 0.
size_t InvisibleLength(std::string_view text) {
  if (text.size() >= 2 && text[0] == '\xc2') return static_cast<uint8_t>(text[1]) <= 0xa0 ? 2 : 0;
  const std::string_view bytes = text.substr(0, 3);
  const bool is_space = (bytes >= "\u2000" && bytes <= "\u200a") || bytes == "\u1680" ||
                        bytes == "\u2028" || bytes == "\u2029" || bytes == "\u202f" ||
                        bytes == "\u205f" || bytes == "\u3000";
  return is_space ? 3 : 0;
}

bool IsIpv4Address(std::string_view text) {
  for (int part = 0; part < 4; ++part) {
    const size_t end = part < 3 ? text.find('.') : text.size();
    unsigned char byte = 0;
    if (end == kNowhere || !IsDigits(text.substr(0, end)) ||
        std::from_chars(text.begin(), text.begin() + end, byte).ec != std::errc()) {
      return false;
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return true;
}

// What is wrong with a part of a URI, and where. `at` points into the URI's text.
struct Fault {
  const char* reason = nullptr;
  const char* at = nullptr;

  explicit operator bool() const { return reason != nullptr; }
};

// Escapes and visible non-ASCII characters are allowed in any part.
Fault FaultIn(std::string_view part, PlainCharacters allowed, const char* reason) {
  for (size_t i = 0; i < part.size(); ++i) {
    const unsigned char byte = part[i];
    if (allowed.Has(byte)) continue;
    if (byte == '%' && !IsPercentEscape(part, i)) return {"Malformed escape pair", &part[i]};
    if (byte != '%' && (byte < 0x80 || InvisibleLength(part.substr(i)) > 0)) {
      return {reason, &part[i]};
    }
  }
  return {};
}

Fault FaultInIpv6Address(std::string_view address) {
  const size_t gap = address.find("::");
  size_t bytes = 0;
  for (size_t start = gap == 0 ? 2 : 0; start < address.size();) {
    const size_t end = std::min(address.find(':', start), address.size());
    const std::string_view group = address.substr(start, end - start);
    if (group.find('.') != kNowhere) {
      if (!IsIpv4Address(address.substr(start))) return {"Malformed IPv4 address", group.begin()};
      bytes += 2;
    } else if (group.empty() || group.find_first_not_of("0123456789abcdefABCDEF") != kNowhere) {
      return {"Malformed IPv6 address", address.begin()};
    } else if (group.size() > 4) {
      return {"IPv6 hexadecimal digit sequence too long", group.begin()};
    }
    bytes += 2;
    start = end + (end == gap ? 2 : 1);
    if (end != gap && start == address.size()) {
      return {"Expected digits for an IPv6 address", address.begin() + start};
    }
  }
  if (bytes > 16) return {"IPv6 address too long", address.begin()};
  if (gap == kNowhere && bytes < 16) return {"IPv6 address too short", address.begin()};
  return gap != kNowhere && bytes == 16 ? Fault{"Malformed IPv6 address", address.begin()}
                                        : Fault{};
}

Fault FaultInHostName(std::string_view name) {
  constexpr const char* kReason = "Illegal character in hostname";
  if (name.empty()) return {"Expected hostname", name.begin()};
  size_t last_label = 0;
  for (size_t i = 0; i < name.size(); ++i) {
    const bool begins_label = i == 0 || name[i - 1] == '.';
    const bool ends_label = i + 1 == name.size() || !kLabelCharacters.Has(name[i + 1]);
    if (begins_label) last_label = i;
    const bool fits = name[i] == '.'   ? !begins_label
                      : name[i] == '-' ? !begins_label && !ends_label
                                       : kLabelCharacters.Has(name[i]);
    if (!fits) return {kReason, &name[i]};
  }
  const bool looks_numeric = last_label > 0 && !ascii::IsLetter(name[last_label]);
  return looks_numeric && !IsIpv4Address(name) ? Fault{kReason, &name[last_label]} : Fault{};
}

// Fills in the user, the host and the port, unless the authority has a fault as that of a server.
Fault ParseServer(std::string_view authority, LocatorParts& parts) {
  const size_t at = authority.find('@');
  const std::string_view user = authority.substr(0, at == kNowhere ? 0 : at);
  if (const Fault fault = FaultIn(user, kUserCharacters, "Illegal character in user info")) {
    return fault;
  }
  const std::string_view rest = authority.substr(at + 1);
  const char* end = rest.data() + rest.size();
  std::string_view host = rest.substr(0, rest.find(':'));
  if (rest.starts_with('[')) {
    host = rest.substr(0, rest.find(']') + 1);
    if (host.size() < 3) {
      return {"Expected closing bracket for IPv6 address", host.empty() ? end : &host[1]};
    }
    const std::string_view address = host.substr(1, std::min(host.find('%'), host.size() - 1) - 1);
    if (const Fault fault = FaultInIpv6Address(address)) return fault;
  } else if (const Fault fault = FaultInHostName(host)) {
    return fault;
  }
  int port = -1;
  if (const std::string_view after = rest.substr(host.size()); !after.empty()) {
    if (after[0] != ':') return {"Expected port number", after.begin()};
    if (const size_t other = after.find_first_not_of("0123456789", 1); other != kNowhere) {
      return {"Illegal character in port number", &after[other]};
    }
    if (after.size() > 1 && std::from_chars(&after[1], end, port).ec != std::errc()) {
      return {"Malformed port number", &after[1]};
    }
  }
  if (at != kNowhere) parts.user_info = user;
  parts.host = host;
  parts.port = port;
  return {};
}

// An authority that is not a server's may still be a registry's.
Fault ParseAuthority(std::string_view authority, bool needs_server, LocatorParts& parts) {
  constexpr const char* kReason = "Illegal character in authority";
  parts.authority = authority;
  const Fault as_server = ParseServer(authority, parts);
  if (!as_server) return {};
  const Fault as_registry = FaultIn(authority, kRegistryCharacters, kReason);
  if (!as_registry) return needs_server ? as_server : Fault{};
  return FaultIn(authority, kServerCharacters, kReason) ? as_registry : as_server;
}

Fault ParseParts(std::string_view text, bool needs_server, LocatorParts& parts) {
  const char* const end = text.data() + text.size();
  // Takes what comes before the first of `stops`.
  const auto take = [&text](std::string_view stops) {
    const auto* stop = std::find_first_of(text.begin(), text.end(), stops.begin(), stops.end());
    const std::string_view taken = text.substr(0, stop - text.begin());
    text.remove_prefix(taken.size());
    return taken;
  };
  const auto take_part = [&](LocatorParts::Part& part, std::string_view stops,
                             PlainCharacters allowed, const char* reason) {
    const std::string_view taken = take(stops);
    part = taken;
    return FaultIn(taken, allowed, reason);
  };
  const auto skip = [&text](std::string_view mark) {
    const bool is_there = text.starts_with(mark);
    if (is_there) text.remove_prefix(mark.size());
    return is_there;
  };

  if (const size_t colon = text.find_first_of(":/?#"); colon != kNowhere && text[colon] == ':') {
    if (colon == 0) return {"Expected scheme name", text.begin()};
    for (size_t i = 0; i < colon; ++i) {
      const bool fits = i == 0 ? ascii::IsLetter(text[0]) : kSchemeCharacters.Has(text[i]);
      if (!fits) return {"Illegal character in scheme name", &text[i]};
    }
    parts.scheme = take(":");
    skip(":");
  }
  Fault fault;
  if (parts.scheme && !text.starts_with('/')) {
    if (text.empty() || text[0] == '#') return {"Expected scheme-specific part", text.begin()};
    fault = take_part(parts.opaque, "#", kUriCharacters, "Illegal character in opaque part");
  } else {
    if (skip("//")) {
      if (text.empty()) return {"Expected authority", end};
      const std::string_view authority = take("/?#");
      if (!authority.empty()) fault = ParseAuthority(authority, needs_server, parts);
    }
    if (!fault) fault = take_part(parts.path, "?#", kPathCharacters, "Illegal character in path");
    if (!fault && skip("?")) {
      fault = take_part(parts.query, "#", kUriCharacters, "Illegal character in query");
    }
  }
  if (fault || !skip("#")) return fault;
  return take_part(parts.fragment, "", kUriCharacters, "Illegal character in fragment");
}

}  // namespace

LocatorParts ParseUri(std::string_view text, bool needs_server) {
  LocatorParts parts;
  if (const Fault fault = ParseParts(text, needs_server, parts)) {
    const std::string_view before = text.substr(0, fault.at - text.data());
    ThrowUriSyntax(text, fault.reason, static_cast<int64_t>(ToUtf16(NewString(before)).size()));
  }
  return parts;
}

bool IsIpv6Address(std::string_view text) {
  return !FaultInIpv6Address(text.substr(0, text.find('%')));
}

size_t SchemeLength(std::string_view text) {
  size_t length = 0;
  while (length < text.size() && kSchemeCharacters.Has(text[length])) ++length;
  return text.substr(length).starts_with(':') && ascii::IsLetter(text[0]) ? length : 0;
}

LocatorParts::Part CutAt(std::string_view& text, char separator) {
  const size_t place = text.find(separator);
  if (place == kNowhere) return {};
  std::string tail(text.substr(place + 1));
  text = text.substr(0, place);
  return tail;
}

std::string LocatorParts::Text() const {
  constexpr size_t kUsualSize = 128;
  std::string text;
  text.reserve(kUsualSize);
  if (scheme) text.append(*scheme) += ':';
  if (authority && !authority->empty()) text.append("//").append(*authority);
  text += opaque ? *opaque : *path;
  if (query) (text += '?').append(*query);
  if (fragment) (text += '#').append(*fragment);
  return text;
}

std::string NormalizedPath(std::string_view path) {
  std::string result = path.starts_with('/') ? "/" : "";
  size_t fixed = result.size();  // no `..` removes the root, or another `..`
  bool is_folder = false;
  for (size_t start = 0; start <= path.size();) {
    const std::string_view segment = path.substr(start, path.find('/', start) - start);
    start += segment.size() + 1;
    const bool goes_up = segment == ".." && result.size() > fixed;
    is_folder = goes_up || segment.empty() || segment == ".";
    if (goes_up) result.resize(result.rfind('/', result.size() - 2) + 1);
    if (is_folder) continue;
    result.append(segment) += '/';
    if (segment == "..") fixed = result.size();
  }
  if (!is_folder) result.pop_back();
  // A colon in the first segment would read as the end of a scheme.
  if (result.find(':') < result.find('/')) result.insert(0, "./");
  return result;
}

std::string PercentEncode(std::string_view text, PlainCharacters allowed, bool allows_non_ascii) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  size_t invisible_end = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const unsigned char byte = text[i];
    if (byte >= 0xc0) invisible_end = i + InvisibleLength(text.substr(i));
    if (byte >= 0x80 ? allows_non_ascii && i >= invisible_end : allowed.Has(byte)) {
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
