// java.net.URI, and the functions that URL has too.
#include <algorithm>
#include <string>

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/string.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/io/file.h"
#include "runtime/java/net/locator.h"

namespace kiln {

namespace {

using Part = LocatorParts::Part;

Value Raw(const Part& part) { return part ? NewString(*part) : kNil; }
Part PartOf(Value raw) { return raw.IsNil() ? Part() : ToUtf8(raw); }

Value Decoded(Value raw) {
  if (raw.IsNil()) return raw;
  const std::string text = ToUtf8(raw);
  return text.find('%') == std::string::npos ? raw : NewString(PercentDecode(text));
}

// The case of an escape's digits does not count in a URI.
Part WithUpperEscapes(Part part) {
  for (size_t i = 0; part && i < part->size(); ++i) {
    if (!IsPercentEscape(*part, i)) continue;
    for (const size_t digit : {i + 1, i + 2}) (*part)[digit] = ascii::ToUpper((*part)[digit]);
  }
  return part;
}

LocatorParts ComparedPartsOf(Value uri) {
  LocatorParts parts = PartsOfLocator(uri);
  for (Part* part : {&parts.scheme, &parts.host}) *part = Lowered(*part);
  for (Part* part : {&parts.authority, &parts.path, &parts.query, &parts.fragment, &parts.opaque,
                     &parts.user_info}) {
    *part = WithUpperEscapes(*part);
  }
  return parts;
}

// A missing part comes first.
int64_t CompareParts(const Part& a, const Part& b) {
  if (a && b) return CompareStrings(NewString(*a), NewString(*b));
  return int64_t{a.has_value()} - int64_t{b.has_value()};
}

int64_t CompareUris(Value self, Value other) {
  const LocatorParts a = ComparedPartsOf(self);
  const LocatorParts b = ComparedPartsOf(CheckReceiver(other, kUriType));
  const bool name_servers = a.host && b.host;
  for (const int64_t order :
       {CompareParts(a.scheme, b.scheme), CompareParts(a.opaque, b.opaque),
        name_servers ? CompareParts(a.user_info, b.user_info)
                     : CompareParts(a.authority, b.authority),
        name_servers ? CompareParts(a.host, b.host) : 0,
        name_servers ? int64_t{a.port} - b.port : 0, CompareParts(a.path, b.path),
        CompareParts(a.query, b.query), CompareParts(a.fragment, b.fragment)}) {
    if (order != 0) return order;
  }
  return 0;
}

// That of the JVM, where it sets the order of a map.
int64_t UriHashCode(Value self) {
  const LocatorParts parts = ComparedPartsOf(self);
  uint32_t hash = 0;
  const auto add = [&](const Part& part) {
    if (part) hash = hash * 127 + HashOfPart(part);
  };
  const auto add_letters = [&](const Part& part) {
    for (const char letter : part.value_or("")) hash = hash * 31 + letter;
  };
  add_letters(parts.scheme);
  for (const Part& part : {parts.fragment, parts.opaque, parts.path, parts.query}) add(part);
  add(parts.host ? parts.user_info : parts.authority);
  add_letters(parts.host);
  return static_cast<int32_t>(hash + (parts.host ? 1949U * parts.port : 0));
}

constexpr Slots kUriSlots{
    .to_string = LocatorText,
    .equals =
        [](Value self, Value other) {
          return other.Is(kUriType) &&
                 (CompareStrings(LocatorText(self), LocatorText(other)) == 0 ||
                  CompareUris(self, other) == 0);
        },
    .hash_code = UriHashCode,
    .compare_to = CompareUris};

// A part that a constructor was given, with its punctuation, or nothing for nil.
std::string Given(const char* before, Value part, PlainCharacters allowed, const char* after = "") {
  if (part.IsNil()) return "";
  return before + PercentEncode(ToUtf8(part), allowed, true) + after;
}

std::string TextAround(Value scheme, const std::string& specific, Value fragment) {
  return (scheme.IsNil() ? "" : ToUtf8(scheme) + ":") + specific +
         Given("#", fragment, kUriCharacters);
}

Value UriWithPath(Value scheme, const std::string& authority, Value path, Value query,
                  Value fragment, bool needs_server) {
  const std::string quoted = Given("", path, kPathCharacters);
  const std::string text =
      TextAround(scheme, authority + quoted + Given("?", query, kUriCharacters), fragment);
  if (!scheme.IsNil() && !quoted.empty() && quoted[0] != '/') {
    ThrowUriSyntax(text, "Relative path in absolute URI", -1);
  }
  return NewLocator(kUriType, ParseUri(text, needs_server), NewString(text));
}

// A URISyntaxException keeps its input, reason and index in a vector.
Value SyntaxDetail(Value self, int64_t index) { return Nth(self.As<Throwable>()->data, index); }

}  // namespace

Value NewUriSyntaxExceptionAt(Value input, Value reason, int64_t index) {
  const std::string place = index < 0 ? "" : " at index " + std::to_string(index);
  const Value message = NewString(ToUtf8(reason) + place + ": " + ToUtf8(input));
  if (index < -1) Throw(NewThrowable(kIllegalArgumentExceptionType, kNil));
  const Value details = NewVector({{input, reason, BoxLong(index)}});
  const Value failure = NewThrowable(kUriSyntaxExceptionType, message);
  failure.As<Throwable>()->data = details;
  return failure;
}
Value NewUriSyntaxException(Value input, Value reason) {
  return NewUriSyntaxExceptionAt(input, reason, -1);
}
Value UriSyntaxInput(Value self) { return SyntaxDetail(self, 0); }
Value UriSyntaxReason(Value self) { return SyntaxDetail(self, 1); }
int64_t UriSyntaxIndex(Value self) { return UnboxLong(SyntaxDetail(self, 2)); }

void ThrowUriSyntax(std::string_view text, std::string_view reason, int64_t index) {
  Throw(NewUriSyntaxExceptionAt(NewString(text), NewString(reason), index));
}

Value NewLocator(const Type& type, const LocatorParts& parts, Value text) {
  auto* locator = New<Locator>(type);
  locator->text = text.IsNil() ? NewString(parts.Text()) : text;
  locator->scheme = Raw(parts.scheme);
  locator->authority = Raw(parts.authority);
  locator->user_info = Raw(parts.user_info);
  locator->host = parts.host == parts.authority ? locator->authority : Raw(parts.host);
  locator->path = Raw(parts.path);
  locator->query = Raw(parts.query);
  locator->fragment = Raw(parts.fragment);
  locator->opaque = Raw(parts.opaque);
  locator->port = parts.port;
  return locator;
}

LocatorParts PartsOfLocator(Value self) {
  const Locator& own = *self.As<Locator>();
  return {.scheme = PartOf(own.scheme),
          .authority = PartOf(own.authority),
          .path = PartOf(own.path),
          .query = PartOf(own.query),
          .fragment = PartOf(own.fragment),
          .opaque = PartOf(own.opaque),
          .user_info = PartOf(own.user_info),
          .host = PartOf(own.host),
          .port = own.port};
}

Part Lowered(Part part) {
  if (part) std::transform(part->begin(), part->end(), part->begin(), ascii::ToLower);
  return part;
}

uint32_t HashOfPart(const Part& part) { return part ? StringHashCode(NewString(*part)) : 0; }

std::string ServerText(Value user_info, Value host, int64_t port) {
  const std::string name = ToUtf8(host);
  const bool needs_brackets = name.find(':') != std::string::npos && !name.starts_with('[');
  return Given("", user_info, kUserCharacters, "@") + (needs_brackets ? "[" + name + "]" : name) +
         (port == -1 ? "" : ":" + std::to_string(port));
}

Value LocatorScheme(Value self) { return self.As<Locator>()->scheme; }
int64_t LocatorPort(Value self) { return self.As<Locator>()->port; }

#define KILN_PART(Name, part)                                             \
  Value LocatorRaw##Name(Value self) { return self.As<Locator>()->part; } \
  Value LocatorDecoded##Name(Value self) { return Decoded(self.As<Locator>()->part); }
KILN_PART(Authority, authority)
KILN_PART(UserInfo, user_info)
KILN_PART(Path, path)
KILN_PART(Query, query)
KILN_PART(Fragment, fragment)
#undef KILN_PART

Value LocatorRawSpecific(Value self) {
  const std::string text = ToUtf8(LocatorText(self));
  const size_t start = LocatorScheme(self).IsNil() ? 0 : text.find(':') + 1;
  return NewString(text.substr(start, text.find('#') - start));
}
Value LocatorDecodedSpecific(Value self) { return Decoded(LocatorRawSpecific(self)); }

Value LocalPathOf(Value locator) {
  if (!locator.Is(kUriType) && !locator.Is(kUrlType)) return kNil;
  return Lowered(PartOf(LocatorScheme(locator))) == "file" ? LocatorDecodedPath(locator) : kNil;
}

Value NewUri(Value text) { return NewLocator(kUriType, ParseUri(ToUtf8(text)), text); }

Value UriParseServer(Value self) {
  ParseUri(ToUtf8(LocatorText(self)), true);
  return self;
}

Value UriCreate(Value text) {
  try {
    return NewUri(text);
  } catch (const Thrown& thrown) {
    if (!thrown.value().Is(kUriSyntaxExceptionType)) throw;
    Throw(NewThrowable(kIllegalArgumentExceptionType, ThrowableMessage(thrown.value()),
                       thrown.value()));
  }
}

Value NewUriOfSpecific(Value scheme, Value specific, Value fragment) {
  return NewUri(NewString(TextAround(scheme, Given("", specific, kUriCharacters), fragment)));
}

Value NewUriOfAuthority(Value scheme, Value authority, Value path, Value query, Value fragment) {
  constexpr PlainCharacters kAllowed("_-!.~'()*,;:$&+=@[]");
  return UriWithPath(scheme, Given("//", authority, kAllowed), path, query, fragment, false);
}

Value NewUriOfServer(Value scheme, Value user_info, Value host, int64_t port, Value path,
                     Value query, Value fragment) {
  const std::string server = host.IsNil() ? "" : "//" + ServerText(user_info, host, port);
  return UriWithPath(scheme, server, path, query, fragment, true);
}

Value NewUriOfHost(Value scheme, Value host, Value path, Value fragment) {
  return NewUriOfServer(scheme, kNil, host, -1, path, kNil, fragment);
}

Value UriHost(Value self) { return self.As<Locator>()->host; }
bool UriIsAbsolute(Value self) { return !LocatorScheme(self).IsNil(); }
bool UriIsOpaque(Value self) { return !self.As<Locator>()->opaque.IsNil(); }

Value UriAsciiText(Value self) {
  constexpr PlainCharacters kAllowed("_-!.~'()*,;:$&+=@/?[]%#");
  return NewString(PercentEncode(ToUtf8(LocatorText(self)), kAllowed, false));
}

Value UriNormalize(Value self) {
  LocatorParts parts = PartsOfLocator(self);
  if (parts.opaque || *parts.path == NormalizedPath(*parts.path)) return self;
  parts.path = NormalizedPath(*parts.path);
  return NewLocator(kUriType, parts);
}

// It works on the parts as they are kept, since most of them are only passed on.
Value UriResolve(Value self, Value other) {
  if (UriIsAbsolute(CheckReceiver(other, kUriType)) || UriIsOpaque(self)) return other;
  const Locator& base = *self.As<Locator>();
  const Locator& reference = *other.As<Locator>();
  auto* result = New<Locator>(kUriType);
  *result = reference.authority.IsNil() ? base : reference;
  result->scheme = base.scheme;
  result->path = reference.path;
  result->query = reference.query;
  result->fragment = reference.fragment;
  const std::string own = ToUtf8(reference.path);
  if (reference.authority.IsNil() && !own.starts_with('/')) {
    if (own.empty() && !reference.fragment.IsNil() && reference.query.IsNil()) {
      result->path = base.path;
      result->query = base.query;
    } else {
      std::string path = ToUtf8(base.path);
      if (path.empty() && UriIsAbsolute(self) && !own.empty()) path = "/";
      path.resize(path.rfind('/') + 1);
      result->path = NewString(NormalizedPath(path.append(own)));
    }
  }
  Value pieces[9];
  size_t count = 0;
  const auto add = [&](std::string_view mark, Value part) {
    if (part.IsNil()) return;
    pieces[count++] = NewString(mark);
    pieces[count++] = part;
  };
  if (UriIsAbsolute(self)) {
    pieces[count++] = result->scheme;
    pieces[count++] = NewString(":");
  }
  add("//", result->authority);
  pieces[count++] = result->path;
  add("?", result->query);
  add("#", result->fragment);
  result->text = ConcatenateStrings({pieces, count});
  return result;
}
Value UriResolveText(Value self, Value text) { return UriResolve(self, UriCreate(text)); }

Value UriRelativize(Value self, Value other) {
  const LocatorParts base = PartsOfLocator(UriNormalize(self));
  const LocatorParts full = PartsOfLocator(UriNormalize(CheckReceiver(other, kUriType)));
  if (base.opaque || full.opaque || Lowered(base.scheme) != Lowered(full.scheme) ||
      base.authority != full.authority)
    return other;
  const std::string folder =
      *base.path + (base.path == full.path || base.path->ends_with('/') ? "" : "/");
  if (!full.path->starts_with(folder)) return other;
  const LocatorParts rest{
      .path = full.path->substr(folder.size()), .query = full.query, .fragment = full.fragment};
  return NewLocator(kUriType, rest);
}

Value UriToUrl(Value self) {
  if (!UriIsAbsolute(self)) ThrowNew(kIllegalArgumentExceptionType, "URI is not absolute");
  return NewUrl(LocatorText(self));
}

Value FileToUri(Value file) {
  std::string path = ToUtf8(FileAbsolutePath(file));
  if (!path.ends_with('/') && FileIsDirectory(file)) path += '/';
  return NewLocator(kUriType,
                    {.scheme = "file", .path = PercentEncode(path, kPathCharacters, true)});
}

Value NewFileAtLocator(Value locator) {
  const Value path = LocalPathOf(CheckReceiver(locator, kObjectType));
  if (path.IsNil())
    ThrowNew(kIllegalArgumentExceptionType, "Not a file: %s", StrText(locator).c_str());
  return NewFile(path);
}

extern const Type kLocatorsType;
constinit const Type kUriType = JvmClass({.name = "java.net.URI", .slots = &kUriSlots});
constinit const Type kLocatorsType{.name = "kiln.lang.Locators"};

namespace {

constexpr Member kUriMembers[] = {
    KILN_MEMBER("new(String)", NewUri),
    KILN_MEMBER("new(String, String, String)", NewUriOfSpecific),
    KILN_MEMBER("new(String, String, String, String)", NewUriOfHost),
    KILN_MEMBER("new(String, String, String, String, String)", NewUriOfAuthority),
    KILN_MEMBER("new(String, String, String, int, String, String, String)", NewUriOfServer),
    KILN_MEMBER("static URI create(String)", UriCreate),
    KILN_MEMBER("String getScheme()", LocatorScheme),
    KILN_MEMBER("String getHost()", UriHost),
    KILN_MEMBER("int getPort()", LocatorPort),
    KILN_MEMBER("String getAuthority()", LocatorDecodedAuthority),
    KILN_MEMBER("String getUserInfo()", LocatorDecodedUserInfo),
    KILN_MEMBER("String getPath()", LocatorDecodedPath),
    KILN_MEMBER("String getQuery()", LocatorDecodedQuery),
    KILN_MEMBER("String getFragment()", LocatorDecodedFragment),
    KILN_MEMBER("String getSchemeSpecificPart()", LocatorDecodedSpecific),
    KILN_MEMBER("String getRawAuthority()", LocatorRawAuthority),
    KILN_MEMBER("String getRawUserInfo()", LocatorRawUserInfo),
    KILN_MEMBER("String getRawPath()", LocatorRawPath),
    KILN_MEMBER("String getRawQuery()", LocatorRawQuery),
    KILN_MEMBER("String getRawFragment()", LocatorRawFragment),
    KILN_MEMBER("String getRawSchemeSpecificPart()", LocatorRawSpecific),
    KILN_MEMBER("boolean isAbsolute()", UriIsAbsolute),
    KILN_MEMBER("boolean isOpaque()", UriIsOpaque),
    KILN_MEMBER("URI parseServerAuthority()", UriParseServer),
    KILN_MEMBER("URI normalize()", UriNormalize),
    KILN_MEMBER("URI resolve(URI)", UriResolve),
    KILN_MEMBER("URI resolve(String)", UriResolveText),
    KILN_MEMBER("URI relativize(URI)", UriRelativize),
    KILN_MEMBER("String toASCIIString()", UriAsciiText),
    KILN_MEMBER("URL toURL()", UriToUrl),
};
constexpr Member kSyntaxMembers[] = {
    KILN_MEMBER("new(String, String)", NewUriSyntaxException),
    KILN_MEMBER("new(String, String, int)", NewUriSyntaxExceptionAt),
    KILN_MEMBER("String getInput()", UriSyntaxInput),
    KILN_MEMBER("String getReason()", UriSyntaxReason),
    KILN_MEMBER("int getIndex()", UriSyntaxIndex),
};
constexpr Member kFileMembers[] = {KILN_MEMBER("new(URI)", NewFileAtLocator),
                                   KILN_MEMBER("URI toURI()", FileToUri)};
constexpr Member kLocatorsMembers[] = {KILN_MEMBER("static File file(Object)", NewFileAtLocator)};

constexpr HostClass kClasses[] = {KILN_CLASS(kUriType, kUriMembers),
                                  KILN_CLASS(kFileType, kFileMembers),
                                  KILN_CLASS(kLocatorsType, kLocatorsMembers),
                                  KILN_CLASS(kUriSyntaxExceptionType, kSyntaxMembers)};

}  // namespace

KILN_MODULE(Uri, kClasses);

}  // namespace kiln
