// The syntax of URIs, as RFC 2396 and the JVM have it. All text is UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kiln {

struct LocatorParts {
  using Part = std::optional<std::string>;

  Part scheme, authority, path, query, fragment;
  Part opaque;  // what follows the scheme of a URI without a path, such as mailto:a@b
  // Only where the authority names a server.
  Part user_info, host;
  int port = -1;

  // Divides any text, and checks nothing. A URL is never opaque, and takes any name for a host.
  static LocatorParts Split(std::string_view text, bool is_url);

  // What lies between the scheme and the fragment.
  std::string SchemeSpecific() const;
  std::string Text() const;
  // What `reference` means where this is the base.
  LocatorParts Resolve(LocatorParts reference) const;
};

// Throws URISyntaxException unless the text is a URI.
void CheckUri(std::string_view text);

// The path without its `.` segments, and without each `..` that follows a name.
std::string NormalizedPath(std::string_view path);

// Writes as %XX each byte that is no ASCII letter or digit, and is not among `allowed`.
std::string PercentEncode(std::string_view text, std::string_view allowed, bool allows_non_ascii);
bool IsPercentEscape(std::string_view text, size_t index);
// A % that begins no escape stays.
std::string PercentDecode(std::string_view text);

// The punctuation that any part of a URI may hold as it is, and what a path may.
inline constexpr std::string_view kUriPunctuation = "_-!.~'()*,;:$&+=@/?[]";
inline constexpr std::string_view kPathPunctuation = "_-!.~'()*,;:$&+=@/";

}  // namespace kiln
