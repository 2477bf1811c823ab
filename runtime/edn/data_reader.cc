// The reader's main loop, and the forms of EDN that contain others.
#include "runtime/edn/data_reader.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/text/uuid.h"
#include "runtime/core/throwable.h"
#include "runtime/core/time/inst_literal.h"

namespace kiln {
namespace {

bool IsCloser(int unit) { return unit == ')' || unit == ']' || unit == '}'; }

// A key of `#:ns{...}`: a bare name gains the namespace, and `_/name` loses its own.
Value QualifyKey(Value key, Value ns) {
  if (!IsKeyword(key) && !IsSymbol(key)) return key;
  const Name* name = key.As<Name>();
  if (!name->ns.IsNil()) {
    if (ToUtf8(name->ns) != "_") return key;
    ns = kNil;
  }
  return IsKeyword(key) ? InternKeyword(ns, name->name) : NewSymbol(ns, name->name);
}

// The class is the JVM's, which reads until its stack ends.
[[noreturn, gnu::cold]] void RefuseNesting(int depth) {
  if (depth <= 0) ThrowStackOverflow();
  ThrowNew(kStackOverflowErrorType, "forms are nested more than %d deep%s", depth,
           depth < kMaxNesting ? ", and the stack is full" : "");
}

}  // namespace

void DataReader::Fail(Position position, const std::string& message) {
  Fail(position, kRuntimeExceptionType, message);
}

void DataReader::Fail(Position position, const Type& type, const std::string& message) {
  error_position_ = position;
  Throw(NewThrowable(type, NewString(message)));
}

// Programs tell a truncated input by the JVM's words, but a person is better served by the cause.
void DataReader::FailAtEnd(Position position, const char* reading, const std::string& cause) {
  Fail(position, is_source_file_ ? cause : std::string("EOF while reading") + reading);
}

void DataReader::FailUnmatched(const std::string& hint) {
  const Position position = scanner_.position();
  const char closer = static_cast<char>(scanner_.Take());
  Fail(position, std::string("Unmatched delimiter: ") + closer + (is_source_file_ ? hint : ""));
}

Value DataReader::Located(Value form, Position start) {
  if (positions_ != nullptr) positions_->Record(form, start);
  return form;
}

Value DataReader::ReadTopLevel() {
  open_collections_ = depth_ = 0;
  items_.clear();
  const Value form = ReadOptional();
  if (form == kAbsent && scanner_.Peek() != Scanner::kEnd) FailUnmatched();
  return form;
}

Value DataReader::ReadOne(Value at_end) {
  try {
    const Value form = ReadTopLevel();
    scanner_.GiveBackLookahead();
    if (form != kAbsent) return form;
    if (at_end == kAbsent) FailAtEnd(scanner_.position(), "", "");
    return at_end;
  } catch (const Thrown& thrown) {
    scanner_.GiveBackLookahead();
    if (!scanner_.numbers_lines() || !IsInstance(thrown.value(), kExceptionType)) throw;
    const Value exception = NewThrowable(is_code_ ? kReaderExceptionType : kEdnReaderExceptionType,
                                         ToString(thrown.value()), thrown.value());
    const auto [line, column] = scanner_.position();
    exception.As<Throwable>()->data =
        NewArrayMap({{KILN_KEYWORD("clojure.error/line"), BoxInt(line),
                      KILN_KEYWORD("clojure.error/column"), BoxInt(column)}});
    Throw(exception);
  }
}

Value DataReader::ReadOptional() {
  while (spliced_.empty()) {
    SkipWhitespace();
    const Position start = scanner_.position();
    if (scanner_.Peek() == Scanner::kEnd || IsCloser(scanner_.Peek())) return kAbsent;
    error_position_ = start;
    if (KILN_UNLIKELY(depth_ > kMaxNesting || StackPointer() < thread_context.stack_limit)) {
      RefuseNesting(depth_ - 1);
    }
    ++depth_;
    const Value form = ReadPrefixed(scanner_.Take(), start);
    --depth_;
    if (form != kAbsent) {
      form_position_ = start;
      return form;
    }
  }
  const Value form = spliced_.back();
  spliced_.pop_back();
  form_position_ = {};
  return form;
}

Value DataReader::ReadOperand(const char* prefix, Position start) {
  const Value form = ReadOptional();
  if (form == kAbsent) {
    const std::string cause = std::string("a form must follow `") + prefix + "`";
    if (scanner_.Peek() == Scanner::kEnd) FailAtEnd(start, "", cause);
    FailUnmatched(" (" + cause + ")");
  }
  error_position_ = start;
  return form;
}

Value DataReader::ReadPrefixed(char16_t first, Position start) {
  switch (first) {
    case '(': return ReadList(start);
    case '[': return Collect(NewVector, ReadItems("[", ']', start), start);
    case '{': return ReadMap(kNil, start);
    case '"': return ReadStringLiteral(start);
    case '\\': return ReadCharacter(start);
    case '^': return ReadMetadata(start);
    case ';': SkipLine(); return kAbsent;
    case '#': return ReadDispatch(start);
    case '@':
    case '`':
    case '~': Fail(start, std::string("Invalid leading character: ") + static_cast<char>(first));
    default:
      if (IsDecimalDigit(first == '+' || first == '-' ? scanner_.Peek() : first)) {
        return ReadNumberFrom(first, start);
      }
      return InterpretToken(ReadToken(first), start);
  }
}

Value DataReader::ReadDispatch(Position start) {
  if (scanner_.TakeIf('{')) return Collect(NewSetLiteral, ReadItems("#{", '}', start), start);
  if (scanner_.TakeIf('^')) return ReadMetadata(start);
  if (scanner_.TakeIf('#')) return ReadSymbolicValue(start);
  if (scanner_.TakeIf(':')) return ReadNamespacedMap(start);
  if (scanner_.TakeIf('<')) Fail(start, "Unreadable form");
  if (scanner_.TakeIf('_')) {
    ReadOperand("#_", start);
    return kAbsent;
  }

  const int next = scanner_.Peek();
  if (next == Scanner::kEnd) FailAtEnd(start, " character", "a form must follow `#`");
  const bool is_letter = next >= 0x80 || ((next | 0x20) >= 'a' && (next | 0x20) <= 'z');
  if (!is_code_ && !is_letter) {
    Fail(start, std::string("No dispatch macro for: ") + static_cast<char>(next));
  }
  const Value tag = ReadOperand("#", start);
  if (!IsSymbol(tag)) Fail(start, "Reader tag must be a symbol");
  return ReadTagged(tag, start);
}

void DataReader::Close(const char* opener, char16_t closer, Position start) {
  if (scanner_.TakeIf(closer)) return;
  const std::string unclosed = std::string("unclosed `") + opener + "`";
  if (scanner_.Peek() != Scanner::kEnd) {
    FailUnmatched(" (after the " + unclosed + " on line " + std::to_string(start.line) + ")");
  }
  FailAtEnd(start, "", unclosed + ": its `" + static_cast<char>(closer) + "` is missing");
}

size_t DataReader::ReadItems(const char* opener, char16_t closer, Position start) {
  const size_t first = items_.size();
  ++open_collections_;
  for (Value item = ReadOptional(); item != kAbsent; item = ReadOptional()) {
    items_.push_back(item);
    if (!LocatesItems()) continue;
    item_starts_.resize(items_.size());
    item_starts_.back() = form_position_;
  }
  --open_collections_;
  Close(opener, closer, start);
  error_position_ = start;
  return first;
}

Value DataReader::Collect(Value (*build)(Values), size_t first, Position start) {
  const Values items = Values(items_).From(first);
  Value collection = build(items);
  // An empty collection is one object wherever it is written, so it has no place.
  if (!items.empty()) {
    if (build == NewList) collection = WithPosition(collection, start);
    Located(collection, start);
  }
  if (build == NewList && LocatesItems()) {
    Value cell = collection;
    for (size_t i = first; i < items_.size(); ++i, cell = Next(cell)) {
      positions_->items->Record(cell, item_starts_[i]);
    }
  }
  items_.resize(first);
  return collection;
}

Value DataReader::WithPosition(Value list, Position start) const {
  if (!is_code_ || !scanner_.numbers_lines()) return list;
  const Value entries[] = {KILN_KEYWORD("line"), BoxInt(start.line), KILN_KEYWORD("column"),
                           BoxInt(start.column)};
  const Value meta = Meta(list);
  if (meta.IsNil()) return WithMeta(list, NewArrayMap(entries));
  return WithMeta(list, Conj(meta, NewArrayMap(entries)));
}

Value DataReader::ReadList(Position start) {
  return Collect(NewList, ReadItems("(", ')', start), start);
}

Value DataReader::ReadMap(Value ns, Position start) {
  const size_t first = ReadItems("{", '}', start);
  if ((items_.size() - first) % 2 != 0) {
    Fail(start, "Map literal must contain an even number of forms");
  }
  if (!ns.IsNil()) {
    for (size_t i = first; i < items_.size(); i += 2) items_[i] = QualifyKey(items_[i], ns);
  }
  return Collect(NewMapLiteral, first, start);
}

Value DataReader::ReadNamespacedMap(Position start) {
  const bool is_alias = is_code_ && scanner_.TakeIf(':');
  Value ns;
  if (!EndsToken(scanner_.Peek())) {
    const Value symbol = ReadOperand("#:", start);
    if (!IsSymbol(symbol) || !symbol.As<Symbol>()->ns.IsNil()) {
      Fail(start, "Namespaced map must specify a valid namespace: " + PrText(symbol));
    }
    ns = symbol.As<Symbol>()->name;
  } else if (!is_alias) {
    Fail(start, "Namespaced map must specify a namespace");
  }
  if (is_alias) {
    const Value alias = ns;
    ns = ResolveAlias(alias);
    if (ns.IsNil()) Fail(start, "Unknown auto-resolved namespace alias: " + ToUtf8(alias));
  }
  SkipWhitespace();
  if (!scanner_.TakeIf('{')) Fail(start, "Namespaced map must specify a map");
  return ReadMap(ns, start);
}

Value DataReader::ReadMetadata(Position start) {
  Value added = ReadOperand("^", start);
  if (IsKeyword(added)) {
    added = NewArrayMap({{added, kTrue}});
  } else if (IsSymbol(added) || IsString(added)) {
    added = NewArrayMap({{KILN_KEYWORD("tag"), added}});
  } else if (is_code_ && IsVector(added)) {
    added = NewArrayMap({{KILN_KEYWORD("param-tags"), added}});
  } else if (!IsMap(added)) {
    Fail(start, kIllegalArgumentExceptionType,
         "Metadata must be a symbol, a keyword, a string, a vector or a map");
  }

  Value target = ReadOperand("^", start);
  if (!Implements(target, Interface::kIObj)) {
    Fail(start, kIllegalArgumentExceptionType,
         "Metadata can only be applied to a symbol or a collection");
  }
  const Position target_start = form_position_;
  if (IsSeq(target)) target = WithPosition(target, start);
  Value meta = Meta(target);
  for (const Value entry : Each(added)) meta = Assoc(meta, Key(entry), Val(entry));
  return Located(WithMeta(target, meta), target_start);
}

Value DataReader::ReadSymbolicValue(Position start) {
  const std::string name = PrText(ReadOperand("##", start));
  if (name == "Inf") return BoxDouble(__builtin_inf());
  if (name == "-Inf") return BoxDouble(-__builtin_inf());
  if (name == "NaN") return BoxDouble(__builtin_nan(""));
  Fail(start, "Unknown symbolic value: ##" + name);
}

Value DataReader::ApplyBuiltInTag(Value tag, Value form) {
  const std::string name = StrText(tag);
  if (name == "inst") return ReadInstant(form);
  if (name != "uuid") return kAbsent;
  if (!IsString(form)) ThrowNew(kIllegalArgumentExceptionType, "#uuid needs a string");
  return UuidFromString(form);
}

Value DataReader::ReadTagged(Value tag, Position start) {
  const Value form = ReadOperand("#tag", start);
  const Value reader = Get(Get(options_, KILN_KEYWORD("readers")), tag);
  if (!reader.IsNil()) return Invoke(reader, form);
  if (const Value value = ApplyBuiltInTag(tag, form); value != kAbsent) return value;
  const Value fallback = Get(options_, KILN_KEYWORD("default"));
  if (fallback.IsNil()) Fail(start, "No reader function for tag " + StrText(tag));
  return Invoke(fallback, tag, form);
}

Value DataReader::ResolveAlias(Value /*alias*/) { return kNil; }

}  // namespace kiln
