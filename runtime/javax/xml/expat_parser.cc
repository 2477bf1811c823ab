// The primitives under javax.xml.parsing, which says what an event holds. Expat's callbacks only
// take notes, so that no exception passes through it; the notes become values once it has returned.
#include <expat.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/core/collections/array.h"
#include "runtime/core/collector.h"
#include "runtime/core/host/member.h"
#include "runtime/core/sync.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

// Those of XMLStreamConstants keep their numbers.
enum class Event : uint8_t {
  kStartElement = 1,
  kEndElement = 2,
  kInstruction = 3,
  kText = 4,
  kComment = 5,
  kDeclaration = 7,
  kSkippedEntity = 9,
  kDoctype = 11,
  kCdata = 12,
  kNamespace = 13,
  kExternalEntity = 16,
  kError = 17,
};

// No XML text can hold it.
constexpr char kNameSeparator = '\1';

class Parser {
 public:
  Parser(const char* encoding, bool knows_namespaces)
      : expat_(XML_ParserCreate_MM(encoding, nullptr, knows_namespaces ? &kNameSeparator : nullptr),
               XML_ParserFree) {
    if (expat_ == nullptr) ThrowNew(kOutOfMemoryErrorType, "no memory for an XML parser");
    XML_SetUserData(expat(), this);
    XML_SetReturnNSTriplet(expat(), XML_TRUE);
    SetContentHandlers();
    SetEntityHandlers();
  }

  // The events that these bytes complete, as an array of arrays.
  Value Feed(const char* bytes, int count, bool is_last) {
    if (XML_Parse(expat(), bytes, count, is_last ? XML_TRUE : XML_FALSE) == XML_STATUS_ERROR) {
      Note(Event::kError, {XML_ErrorString(XML_GetErrorCode(expat()))});
    }
    Array* events = NewArray(kObjectArrayType, std::ssize(notes_));
    for (size_t i = 0; i < notes_.size(); ++i) {
      const size_t end = i + 1 < notes_.size() ? notes_[i + 1].first_field : field_ends_.size();
      const Value event = NewEvent(notes_[i], end);
      events->elements<Value>()[i] = event;
    }
    notes_.clear();
    field_ends_.clear();
    text_.clear();
    return events;
  }

 private:
  struct Noted {
    Event event;
    int64_t line, column;
    size_t first_field;

    void MovePast(std::string_view utf8) {
      for (const char byte : utf8) {
        line += byte == '\n' ? 1 : 0;
        column = byte == '\n' ? 1 : column + ((byte & 0xC0) == 0x80 ? 0 : 1);
      }
    }
  };

  static Parser& Of(void* self) { return *static_cast<Parser*>(self); }
  static std::string_view OrEmpty(const char* text) { return text != nullptr ? text : ""; }
  XML_Parser expat() const { return expat_.get(); }

  void AddField(std::string_view field) {
    text_ += field;
    field_ends_.push_back(text_.size());
  }

  void Note(Event event, std::initializer_list<std::string_view> fields = {}) {
    notes_.push_back({event, 0, 0, field_ends_.size()});
    for (const std::string_view field : fields) AddField(field);
    NotePlace();
  }

  // Expat tells where an event starts. The JVM tells where a tag, a text or a comment ends.
  void NotePlace() {
    Noted& noted = notes_.back();
    noted.line = static_cast<int64_t>(XML_GetCurrentLineNumber64(expat()));
    noted.column = static_cast<int64_t>(XML_GetCurrentColumnNumber64(expat())) + 1;
    if (noted.event > Event::kDeclaration && noted.event != Event::kCdata) return;
    XML_SetDefaultHandlerExpand(expat(), [](void* self, const char* markup, int size) {
      Of(self).notes_.back().MovePast({markup, static_cast<size_t>(size)});
    });
    XML_DefaultCurrent(expat());
    XML_SetDefaultHandlerExpand(expat(), nullptr);
  }

  // As three fields: the namespace, the local name and the prefix.
  void AddName(std::string_view name) {
    const size_t wanted = field_ends_.size() + 3;
    if (name.find(kNameSeparator) == name.npos) AddField("");
    while (field_ends_.size() < wanted) {
      const std::string_view part = name.substr(0, name.find(kNameSeparator));
      AddField(part);
      name.remove_prefix(std::min(name.size(), part.size() + 1));
    }
  }

  // Expat gives a text in pieces, such as one a line.
  void AddText(std::string_view piece) {
    const Event event = is_in_cdata_ ? Event::kCdata : Event::kText;
    if (notes_.empty() || notes_.back().event != event) {
      Note(event, {""});
    } else {
      NotePlace();
    }
    text_ += piece;
    field_ends_.back() = text_.size();
  }

  void SetContentHandlers() {
    XML_SetStartElementHandler(expat(), [](void* self, const char* name, const char** attributes) {
      Of(self).Note(Event::kStartElement);
      Of(self).AddName(name);
      for (; *attributes != nullptr; attributes += 2) {
        Of(self).AddName(attributes[0]);
        Of(self).AddField(attributes[1]);
      }
    });
    XML_SetEndElementHandler(expat(),
                             [](void* self, const char*) { Of(self).Note(Event::kEndElement); });
    XML_SetCharacterDataHandler(expat(), [](void* self, const char* text, int size) {
      Of(self).AddText({text, static_cast<size_t>(size)});
    });
    XML_SetCdataSectionHandler(
        expat(),
        [](void* self) {
          Of(self).is_in_cdata_ = true;
          Of(self).Note(Event::kCdata, {""});
        },
        [](void* self) { Of(self).is_in_cdata_ = false; });
    XML_SetCommentHandler(expat(), [](void* self, const char* text) {
      if (!Of(self).is_in_doctype_) Of(self).Note(Event::kComment, {text});
    });
    XML_SetProcessingInstructionHandler(expat(),
                                        [](void* self, const char* target, const char* data) {
                                          if (!Of(self).is_in_doctype_)
                                            Of(self).Note(Event::kInstruction, {target, data});
                                        });
    XML_SetStartNamespaceDeclHandler(expat(), [](void* self, const char* prefix, const char* uri) {
      Of(self).Note(Event::kNamespace, {OrEmpty(prefix), OrEmpty(uri)});
    });
    XML_SetXmlDeclHandler(
        expat(), [](void* self, const char* version, const char* encoding, int standalone) {
          const char* answer = standalone < 0 ? "" : standalone == 0 ? "no" : "yes";
          Of(self).Note(Event::kDeclaration, {OrEmpty(version), OrEmpty(encoding), answer});
        });
  }

  // No handler reads an external entity, or an external part of the DTD.
  void SetEntityHandlers() {
    XML_SetDoctypeDeclHandler(
        expat(),
        [](void* self, const char* name, const char* system_id, const char* public_id,
           int has_subset) {
          Of(self).is_in_doctype_ = true;
          Of(self).Note(Event::kDoctype, {name, OrEmpty(public_id), OrEmpty(system_id),
                                          has_subset != 0 ? "subset" : ""});
        },
        [](void* self) { Of(self).is_in_doctype_ = false; });
    XML_SetSkippedEntityHandler(expat(), [](void* self, const char* name, int is_parameter) {
      if (is_parameter == 0) Of(self).Note(Event::kSkippedEntity, {name});
    });
    XML_SetExternalEntityRefHandler(expat(), [](XML_Parser parser, const char*, const char*,
                                                const char* system_id, const char*) {
      Of(XML_GetUserData(parser)).Note(Event::kExternalEntity, {OrEmpty(system_id)});
      return static_cast<int>(XML_STATUS_OK);
    });
  }

  Value NewEvent(const Noted& noted, size_t end_of_fields) const {
    static const Value empty = NewString("");
    constexpr int64_t kHeadSize = 3;
    Array* event = NewArray(kObjectArrayType,
                            kHeadSize + static_cast<int64_t>(end_of_fields - noted.first_field));
    Value* next = event->elements<Value>();
    *next++ = Fixnum(static_cast<int64_t>(noted.event));
    *next++ = Fixnum(noted.line);
    *next++ = Fixnum(noted.column);
    for (size_t i = noted.first_field; i < end_of_fields; ++i) {
      const size_t start = i == 0 ? 0 : field_ends_[i - 1];
      const std::string_view field = std::string_view(text_).substr(start, field_ends_[i] - start);
      *next++ = field.empty() ? empty : NewString(field);
    }
    return event;
  }

  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> expat_;
  bool is_in_cdata_ = false;
  bool is_in_doctype_ = false;
  std::vector<Noted> notes_;
  std::vector<size_t> field_ends_;  // in `text_`
  std::string text_;
};

struct XmlParser : Object {
  Mutex mutex;
  Parser* parser;  // null after the last bytes
};

void ReleaseParser(void* cell) {
  delete std::exchange(static_cast<XmlParser*>(cell)->parser, nullptr);
}

}  // namespace

extern constinit const Type kXmlParserType{.name = "kiln.lang.XmlParser"};

// With no encoding, the document names its own.
Value NewXmlParser(Value encoding, bool knows_namespaces) {
  auto* made = New<XmlParser>(kXmlParserType);
  ReleaseWhenCollected(made, ReleaseParser);
  made->parser =
      new Parser(encoding.IsNil() ? nullptr : ToUtf8(encoding).c_str(), knows_namespaces);
  return made;
}

Value XmlParserFeed(Value self, Value bytes, bool is_last) {
  Array* array = Expect<Array>(bytes, kByteArrayType);
  auto* holder = self.As<XmlParser>();
  const Locked locked(holder->mutex);
  if (holder->parser == nullptr) ThrowNew(kIllegalStateExceptionType, "The XML document has ended");
  const Value events =
      holder->parser->Feed(array->elements<char>(), static_cast<int>(array->length), is_last);
  if (is_last) ReleaseParser(holder);
  return events;
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("new(String, boolean)", NewXmlParser),
    KILN_MEMBER("Object[] feedXml(byte[], boolean)", XmlParserFeed),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kXmlParserType, kMembers)};

}  // namespace

KILN_MODULE(XmlParser, kClasses);

}  // namespace kiln
