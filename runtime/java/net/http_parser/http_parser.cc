// HTTP/1 messages, parsed by llhttp. java.net.internal.http-messages is the way to use it.
//
// The parser stops after each head and at the end of each message. It takes the framing out of a
// body in place, by moving the content towards the start of the caller's array.
#include <llhttp.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kHttpParserType;
constinit const Type kHttpParserType{.name = "kiln.lang.HttpParser"};

namespace {

// http_messages.clj has the same numbers.
enum Outcome : uint8_t { kMore, kHead, kEnd, kMalformed, kLongTarget, kLargeHead };

// It ends each part of a head in `text`. No part can contain it.
constexpr char kSeparator = '\n';
// A head is parsed in steps, so that `text` need not be as large as the input.
constexpr int64_t kHeadStep = 1024;
constexpr int64_t kLongestMethod = 64;

struct Parser : Object {
  llhttp_t state;
  Mutex mutex;
  int64_t most_head_bytes;
  int64_t most_fields;
  // The target or the reason, and then each name and value.
  Array* text;
  int64_t text_size;
  int64_t parts;
  // Of the head, or since the last content of the body. Trailers and chunk extensions count too.
  int64_t framing_bytes;
  bool is_in_body;
  char method[kLongestMethod];
  int64_t method_size;
  bool is_past_method;
  // A response's Content-Length, while it is hidden from llhttp.
  bool has_length;
  uint64_t length;
  Outcome outcome;
  const char* failure;  // null if llhttp has the reason
  int64_t position;
  char* content_end;  // only during a call
  int64_t content_size;
};

Parser& ParserOf(llhttp_t* state) { return *static_cast<Parser*>(state->data); }
Parser& ParserOf(Value self) { return *Expect<Parser>(self, kHttpParserType); }

int AddText(llhttp_t* state, const char* bytes, size_t size) {
  Parser& parser = ParserOf(state);
  if (parser.is_in_body) return HPE_OK;  // trailers are dropped
  if (static_cast<int64_t>(size) > parser.text->length - parser.text_size) return HPE_USER;
  std::memcpy(parser.text->elements<char>() + parser.text_size, bytes, size);
  parser.text_size += static_cast<int64_t>(size);
  return HPE_OK;
}

int EndPart(llhttp_t* state) {
  Parser& parser = ParserOf(state);
  if (parser.is_in_body) return HPE_OK;
  if (++parser.parts / 2 <= parser.most_fields) return AddText(state, &kSeparator, 1);
  parser.outcome = kLargeHead;
  return HPE_USER;
}

// llhttp does not report the end of a reason that is missing.
int EndStartLine(llhttp_t* state) { return ParserOf(state).parts == 0 ? EndPart(state) : HPE_OK; }

int AddName(llhttp_t* state, const char* bytes, size_t size) {
  const int error = EndStartLine(state);
  return error != HPE_OK ? error : AddText(state, bytes, size);
}

int AddContent(llhttp_t* state, const char* bytes, size_t size) {
  Parser& parser = ParserOf(state);
  if (parser.content_end != bytes) std::memmove(parser.content_end, bytes, size);
  parser.content_end += size;
  return HPE_OK;
}

template <Outcome kOutcome>
int Pause(llhttp_t* state) {
  ParserOf(state).outcome = kOutcome;
  return HPE_PAUSED;
}

// llhttp rejects a second Content-Length, but some servers repeat theirs. So it is not left to know
// of any in a response until the head has ended.
int EndValue(llhttp_t* state) {
  Parser& parser = ParserOf(state);
  if (state->type == HTTP_RESPONSE && !parser.is_in_body &&
      (state->flags & F_CONTENT_LENGTH) != 0) {
    if (parser.has_length && parser.length != state->content_length) {
      parser.failure = "Conflicting Content-Length fields";
      return HPE_USER;
    }
    parser.has_length = true;
    parser.length = std::exchange(state->content_length, 0);
    state->flags &= ~F_CONTENT_LENGTH;
  }
  return EndPart(state);
}

int EndHead(llhttp_t* state) {
  const Parser& parser = ParserOf(state);
  if (parser.has_length) {
    state->flags |= F_CONTENT_LENGTH;
    state->content_length = parser.length;
  }
  // The server changes to no other protocol. llhttp would take a CONNECT's body for a next request.
  if (state->type == HTTP_REQUEST) state->upgrade = 0;
  return Pause<kHead>(state);
}

constexpr llhttp_settings_t kSettings = [] {
  llhttp_settings_t settings{};
  settings.on_url = settings.on_status = settings.on_header_value = AddText;
  settings.on_header_field = AddName;
  settings.on_url_complete = settings.on_status_complete = EndStartLine;
  settings.on_header_field_complete = EndPart;
  settings.on_header_value_complete = EndValue;
  settings.on_headers_complete = EndHead;
  settings.on_body = AddContent;
  settings.on_message_complete = Pause<kEnd>;
  return settings;
}();

// The callbacks must not allocate, since an exception cannot pass through llhttp.
void ReserveText(Parser& parser, int64_t input_size) {
  constexpr int64_t kSpareSeparators = 4;
  const int64_t wanted = parser.text_size + input_size + kSpareSeparators;
  if (parser.text != nullptr && wanted <= parser.text->length) return;
  Array* larger = NewArray(kByteArrayType, 2 * wanted);
  if (parser.text != nullptr) {
    std::memcpy(larger->elements<char>(), parser.text->elements<char>(), parser.text_size);
  }
  parser.text = larger;
}

void BeginMessage(Parser& parser) {
  llhttp_reset(&parser.state);
  if (parser.text_size > 8 * kHeadStep) parser.text = nullptr;  // An idle connection stays small.
  parser.text_size = parser.parts = parser.framing_bytes = parser.method_size = 0;
  parser.is_in_body = parser.is_past_method = parser.has_length = false;
}

std::string_view MethodOf(const Parser& parser) {
  return {parser.method, static_cast<size_t>(parser.method_size)};
}

bool IsInToken(char unit) {
  return (unit >= 'A' && unit <= 'Z') || (unit >= 'a' && unit <= 'z') ||
         (unit >= '0' && unit <= '9') ||
         std::string_view("!#$%&'*+-.^_`|~").find(unit) != std::string_view::npos;
}

// These three give how much of the input they have used.

// Any token is a method, but llhttp has a fixed list. So it gets a stand-in with the same syntax.
int64_t TakeMethod(Parser& parser, const char* input, int64_t size) {
  for (int64_t i = 0; i < size; ++i) {
    if (parser.method_size == 0 && (input[i] == '\r' || input[i] == '\n')) continue;
    if (parser.method_size > 0 && input[i] == ' ') {
      const std::string_view stand_in = MethodOf(parser) == "CONNECT" ? "CONNECT" : "GET";
      llhttp_execute(&parser.state, stand_in.data(), stand_in.size());
      parser.is_past_method = true;
      return i;
    }
    if (parser.method_size == kLongestMethod || !IsInToken(input[i])) {
      parser.failure = "Invalid method encountered";
      parser.outcome = kMalformed;
      return i;
    }
    parser.method[parser.method_size++] = input[i];
  }
  return size;
}

int64_t RunLlhttp(Parser& parser, const char* input, int64_t size) {
  const llhttp_errno_t error = llhttp_execute(&parser.state, input, size);
  if (error == HPE_PAUSED) {
    size = llhttp_get_error_pos(&parser.state) - input;
    llhttp_resume(&parser.state);
  } else if (error != HPE_OK && parser.outcome < kMalformed) {
    parser.outcome = kMalformed;
  }
  return size;
}

int64_t ParseStep(Parser& parser, const char* input, int64_t size) {
  if (!parser.is_in_body) {
    size = std::min({size, kHeadStep, parser.most_head_bytes + 1 - parser.framing_bytes});
    ReserveText(parser, size);
  }
  const char* content_before = parser.content_end;
  const bool is_in_method = parser.state.type == HTTP_REQUEST && !parser.is_past_method;
  size = is_in_method ? TakeMethod(parser, input, size) : RunLlhttp(parser, input, size);
  parser.framing_bytes = parser.content_end == content_before ? parser.framing_bytes + size : 0;
  if (parser.framing_bytes > parser.most_head_bytes && parser.outcome < kMalformed) {
    parser.outcome = parser.parts == 0 && parser.text_size > 0 ? kLongTarget : kLargeHead;
  }
  return size;
}

Value NewPart(std::string_view part) {
  while (!part.empty() && (part.back() == ' ' || part.back() == '\t')) part.remove_suffix(1);
  return CopyToString(part);
}

}  // namespace

// Requests are parsed strictly, since a proxy in front might read a doubtful one differently.
Value HttpParserCreate(bool is_for_requests, int64_t most_head_bytes, int64_t most_fields) {
  auto* parser = New<Parser>(kHttpParserType);
  llhttp_init(&parser->state, is_for_requests ? HTTP_REQUEST : HTTP_RESPONSE, &kSettings);
  parser->state.data = parser;
  parser->most_head_bytes = std::clamp<int64_t>(most_head_bytes, 0, INT32_MAX / 4);
  parser->most_fields = most_fields;
  if (!is_for_requests) {
    llhttp_set_lenient_optional_cr_before_lf(&parser->state, 1);
    llhttp_set_lenient_spaces_after_chunk_size(&parser->state, 1);
    llhttp_set_lenient_chunked_length(&parser->state, 1);
  }
  return parser;
}

// Parses the array from `from` to `to`, and puts any content at `content_at`, which is not after
// `from`. After a failure it only gives that again.
int64_t HttpParserParse(Value self, Value array, int64_t content_at, int64_t from, int64_t to) {
  Parser& parser = ParserOf(self);
  char* bytes = Expect<Array>(array, kByteArrayType)->elements<char>();
  ArrayUnits(array, content_at, from - content_at);
  ArrayUnits(array, from, to - from);
  const Locked locked(parser.mutex);
  if (parser.outcome >= kMalformed) return parser.outcome;
  if (parser.outcome == kEnd) BeginMessage(parser);
  if (parser.outcome == kHead) {
    parser.is_in_body = true;
    parser.framing_bytes = 0;
  }
  parser.outcome = kMore;
  parser.content_end = bytes + content_at;
  do {
    from += ParseStep(parser, bytes + from, to - from);
  } while (parser.outcome == kMore && from < to);
  parser.position = from;
  parser.content_size = parser.content_end - (bytes + content_at);
  return parser.outcome;
}

// These two tell what the last call of `parse` did.
int64_t HttpParserPosition(Value self) { return ParserOf(self).position; }
int64_t HttpParserContentSize(Value self) { return ParserOf(self).content_size; }

Value HttpParserFailure(Value self) {
  const Parser& parser = ParserOf(self);
  const char* reason =
      parser.failure != nullptr ? parser.failure : llhttp_get_error_reason(&parser.state);
  return NewString(reason != nullptr ? reason : "Malformed message");
}

// The rest are for when `parse` has just given kHead.

// A String[] of the target or the reason, and then each name and value.
Value HttpParserParts(Value self) {
  Parser& parser = ParserOf(self);
  const Locked locked(parser.mutex);
  Array* parts = NewArray(kStringArrayType, parser.parts | 1);
  std::string_view text;
  if (parser.text != nullptr) text = {parser.text->elements<char>(), size_t(parser.text_size)};
  for (int64_t i = 0; i < parts->length; ++i) {
    const std::string_view part = text.substr(0, text.find(kSeparator));
    parts->elements<Value>()[i] = NewPart(part);
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  }
  return parts;
}

Value HttpParserMethod(Value self) { return CopyToString(MethodOf(ParserOf(self))); }
int64_t HttpParserStatus(Value self) { return ParserOf(self).state.status_code; }
// 11 for HTTP/1.1.
int64_t HttpParserVersion(Value self) {
  return ParserOf(self).state.http_major * 10 + ParserOf(self).state.http_minor;
}
bool HttpParserKeepsAlive(Value self) { return llhttp_should_keep_alive(&ParserOf(self).state); }
bool HttpParserIsChunked(Value self) { return (ParserOf(self).state.flags & F_CHUNKED) != 0; }
bool HttpParserEndsAtClose(Value self) { return llhttp_message_needs_eof(&ParserOf(self).state); }
// -1 if the head gives none.
int64_t HttpParserContentLength(Value self) {
  const llhttp_t& state = ParserOf(self).state;
  if ((state.flags & (F_CONTENT_LENGTH | F_CHUNKED)) != F_CONTENT_LENGTH) return -1;
  return static_cast<int64_t>(std::min<uint64_t>(state.content_length, INT64_MAX));
}
// For the answer to HEAD or CONNECT.
void HttpParserSkipBody(Value self) { ParserOf(self).state.flags |= F_SKIPBODY; }

// These two are in the inner loops of com.sun.net.httpserver.Headers.

// Whether the text is all Latin-1, without a line break.
bool HttpParserIsOneLine(Value text) {
  const TextView units = ViewOf(CheckReceiver(text, kStringType));
  if (units.is_wide()) return false;
  bool has_break = false;
  for (const char unit : units.latin1()) has_break |= unit == '\r' || unit == '\n';
  return !has_break;
}

// With only its first letter in upper case. Letters beyond ASCII stay as they are.
Value HttpParserCapitalize(Value name) {
  const TextView units = ViewOf(CheckReceiver(name, kStringType));
  String* result = AllocateString(units.size(), units.is_wide());
  const auto copy = [&]<typename Unit>(const Unit* from) {
    auto* to = reinterpret_cast<Unit*>(result + 1);
    for (size_t i = 0; i < units.size(); ++i) {
      to[i] = from[i] >= 'A' && from[i] <= 'Z' ? from[i] + ('a' - 'A') : from[i];
    }
    if (!units.empty() && to[0] >= 'a' && to[0] <= 'z') to[0] -= 'a' - 'A';
  };
  units.is_wide() ? copy(units.wide()) : copy(units.narrow());
  return result;
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object create(boolean, long, long)", HttpParserCreate),
    KILN_MEMBER("static long parse(Object, Object, long, long, long)", HttpParserParse, kInert),
    KILN_MEMBER("static long position(Object)", HttpParserPosition, kInert),
    KILN_MEMBER("static long contentSize(Object)", HttpParserContentSize, kInert),
    KILN_MEMBER("static String failure(Object)", HttpParserFailure, kInert),
    KILN_MEMBER("static String[] parts(Object)", HttpParserParts, kInert),
    KILN_MEMBER("static String method(Object)", HttpParserMethod, kInert),
    KILN_MEMBER("static long status(Object)", HttpParserStatus, kInert),
    KILN_MEMBER("static long version(Object)", HttpParserVersion, kInert),
    KILN_MEMBER("static boolean keepsAlive(Object)", HttpParserKeepsAlive, kInert),
    KILN_MEMBER("static boolean isChunked(Object)", HttpParserIsChunked, kInert),
    KILN_MEMBER("static boolean endsAtClose(Object)", HttpParserEndsAtClose, kInert),
    KILN_MEMBER("static long contentLength(Object)", HttpParserContentLength, kInert),
    KILN_MEMBER("static void skipBody(Object)", HttpParserSkipBody, kInert),
    KILN_MEMBER("static boolean isOneLine(String)", HttpParserIsOneLine, kInert),
    KILN_MEMBER("static String capitalize(String)", HttpParserCapitalize, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kHttpParserType, kMembers)};

}  // namespace

KILN_MODULE(HttpParser, kClasses);

}  // namespace kiln
