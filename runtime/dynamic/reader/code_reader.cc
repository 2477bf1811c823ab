// Quoting, #(), regexes, reader conditionals and the tags of code.
#include "runtime/dynamic/reader/code_reader.h"

#include <utility>

#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/equality.h"
#include "runtime/core/printer/tagged_literal.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/text/gensym.h"
#include "runtime/core/text/utf8.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/dynamic/reader/resolver.h"
#include "runtime/java/util/regex/pattern.h"

namespace kiln {
namespace {

// Gives a variable another value until the end of the scope.
template <typename T>
class Override {
 public:
  Override(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  ~Override() { variable_ = saved_; }

 private:
  T& variable_;
  T saved_;
};

Value NewParameter(const std::string& stem) {
  return MakeSymbol(stem + "__" + std::to_string(NextGensymId()) + "#");
}

Value NewPositionalParameter(size_t number) { return NewParameter("p" + std::to_string(number)); }

}  // namespace

CodeReader::CodeReader(Scanner scanner, Value options, bool is_source_file,
                       FormPositions* positions)
    : DataReader(scanner, options, positions) {
  is_code_ = true;
  is_source_file_ = is_source_file;
}

Value CodeReader::ReadPrefixed(char16_t first, Position start) {
  switch (first) {
    case '\'': return ReadWrapped("'", KILN_SYMBOL("quote"), start);
    case '@': return ReadWrapped("@", KILN_SYMBOL("clojure.core/deref"), start);
    case '~':
      return scanner_.TakeIf('@')
                 ? ReadWrapped("~@", KILN_SYMBOL("clojure.core/unquote-splicing"), start)
                 : ReadWrapped("~", KILN_SYMBOL("clojure.core/unquote"), start);
    case '`': return Located(ExpandSyntaxQuote(ReadOperand("`", start)), start);
    case '%':
      if (parameters_ != nullptr) return ReadParameter(start);
      [[fallthrough]];
    default: return DataReader::ReadPrefixed(first, start);
  }
}

Value CodeReader::ReadDispatch(Position start) {
  if (scanner_.TakeIf('\'')) return ReadWrapped("#'", KILN_SYMBOL("var"), start);
  if (scanner_.TakeIf('"')) return ReadRegex(start);
  if (scanner_.TakeIf('(')) return ReadShortFunction(start);
  if (scanner_.TakeIf('?')) return ReadConditional(start);
  if (scanner_.TakeIf('!')) {
    SkipLine();
    return kAbsent;
  }
  if (scanner_.TakeIf('=')) {
    RequireReadEval("#=", start);
    return EvaluateWhileReading(ReadOperand("#=", start));
  }
  return DataReader::ReadDispatch(start);
}

Value CodeReader::ReadWrapped(const char* prefix, Value head, Position start) {
  return Located(NewList({{head, ReadOperand(prefix, start)}}), start);
}

// A backslash only keeps the next character from ending the regex; both stay in the pattern.
Value CodeReader::ReadRegex(Position start) {
  buffer_.clear();
  for (bool is_escaped = false; is_escaped || !scanner_.TakeIf('"');) {
    const int unit = scanner_.Take();
    if (unit == Scanner::kEnd) {
      FailAtEnd(start, " regex", "unterminated regex: its closing quote is missing");
    }
    buffer_.push_back(unit);
    is_escaped = !is_escaped && unit == '\\';
  }
  return CompilePattern(NewString(std::u16string_view(buffer_.data(), buffer_.size())));
}

Value CodeReader::ReadShortFunction(Position start) {
  if (parameters_ != nullptr) {
    Fail(start, kIllegalStateExceptionType, "Nested #()s are not allowed");
  }
  Parameters parameters;
  const Override scope(parameters_, &parameters);
  const Value body = ReadList({start.line, start.column + 1});

  GcVector<Value>& names = parameters.positional;
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i].IsNil()) names[i] = NewPositionalParameter(i + 1);
  }
  if (!parameters.rest.IsNil()) names.insert(names.end(), {KILN_SYMBOL("&"), parameters.rest});
  return Located(NewList({{KILN_SYMBOL("fn*"), NewVector(names), body}}), start);
}

Value CodeReader::ReadParameter(Position start) {
  const std::u16string_view suffix = ReadToken('%').substr(1);
  if (suffix == u"&") {
    if (parameters_->rest.IsNil()) parameters_->rest = NewParameter("rest");
    return parameters_->rest;
  }

  constexpr size_t kMaxDigits = 2;
  size_t number = suffix.empty() ? 1 : 0;
  for (const char16_t digit : suffix) {
    if (!IsDecimalDigit(digit) || suffix[0] == '0' || suffix.size() > kMaxDigits) {
      Fail(start, kIllegalStateExceptionType, "A parameter of #() must be %, %& or %1 to %20");
    }
    number = number * 10 + (digit - '0');
  }
  GcVector<Value>& names = parameters_->positional;
  if (names.size() < number) names.resize(number);
  if (names[number - 1].IsNil()) names[number - 1] = NewPositionalParameter(number);
  return names[number - 1];
}

Value CodeReader::ReadConditional(Position start) {
  const Value mode = Get(options_, KILN_KEYWORD("read-cond"));
  const bool preserves = mode == KILN_KEYWORD("preserve");
  if (!preserves && mode != KILN_KEYWORD("allow")) {
    Fail(start, is_source_file_ ? "A reader conditional is allowed only in a .cljc file"
                                : "Conditional read not allowed");
  }
  const bool splices = scanner_.TakeIf('@');
  SkipWhitespace();
  const Position body_start = scanner_.position();
  if (!scanner_.TakeIf('(')) Fail(start, "The body of a reader conditional must be a list");
  if (preserves) {
    const Override scope(keeps_tags_, true);
    return NewReaderConditional(ReadList(body_start), splices);
  }

  ++open_collections_;
  const Value chosen = ChooseBranch(start);
  --open_collections_;
  if (!splices || chosen == kAbsent) return chosen;
  if (!Implements(chosen, Interface::kList)) Fail(start, "#?@ needs a list or a vector to splice");
  if (open_collections_ == 0) Fail(start, "#?@ cannot splice at the top level");
  const GcVector<Value> forms = ItemsOf(chosen);
  spliced_.insert(spliced_.end(), forms.rbegin(), forms.rend());
  return kAbsent;
}

Value CodeReader::ChooseBranch(Position start) {
  Value chosen = kAbsent;
  while (chosen == kAbsent) {
    const Value feature = ReadOptional();
    if (feature == kAbsent) break;
    if (HasFeature(feature, start)) {
      chosen = ReadOptional();
      if (chosen == kAbsent && scanner_.Peek() == ')') {
        Fail(start, "A reader conditional must contain an even number of forms");
      }
    } else {
      const Override scope(keeps_tags_, true);
      ReadOptional();
    }
  }
  const Override scope(keeps_tags_, true);
  while (ReadOptional() != kAbsent) continue;
  Close("#?(", ')', start);
  return chosen;
}

bool CodeReader::HasFeature(Value feature, Position start) {
  if (!IsKeyword(feature)) Fail(start, "Feature should be a keyword: " + PrText(feature));
  if (feature == KILN_KEYWORD("else") || feature == KILN_KEYWORD("none")) {
    Fail(start, "Feature name " + PrText(feature) + " is reserved");
  }
  return feature == KILN_KEYWORD("kiln") || feature == KILN_KEYWORD("clj") ||
         feature == KILN_KEYWORD("default") ||
         Contains(Get(options_, KILN_KEYWORD("features")), feature);
}

void CodeReader::RequireReadEval(const char* what, Position start) {
  if (DerefVar(var_read_eval).IsTruthy()) return;
  Fail(start, std::string(what) + " is not allowed when *read-eval* is false");
}

Value CodeReader::ReadTagged(Value tag, Position start) {
  const Value form = ReadOperand("#tag", start);
  if (keeps_tags_ || DerefVar(var_suppress_read).IsTruthy()) return NewTaggedLiteral(tag, form);
  if (ToUtf8(tag.As<Symbol>()->name).find('.') != std::string::npos) {
    RequireReadEval("Record construction syntax", start);
    return ConstructWhileReading(tag, form);
  }

  const Value reader = Get(DerefVar(var_data_readers), tag);
  if (!reader.IsNil()) return Invoke(reader, form);
  if (const Value value = ApplyBuiltInTag(tag, form); value != kAbsent) return value;
  if (is_source_file_ && Equiv(tag, KILN_SYMBOL("cpp"))) {
    return Located(NewList({{KILN_SYMBOL("cpp/dsl"), form}}), start);
  }
  const Value fallback = DerefVar(var_default_data_reader_fn);
  if (fallback.IsNil()) Fail(start, "No reader function for tag " + StrText(tag));
  return Invoke(fallback, tag, form);
}

Value CodeReader::ResolveAlias(Value alias) {
  if (const Value resolver = ReaderResolver(); !resolver.IsNil()) {
    const Value name =
        alias.IsNil() ? NamespaceOfResolver(resolver)
                      : AskResolver(resolver, KILN_KEYWORD("resolveAlias"), NewSymbol(kNil, alias));
    return name.IsNil() ? kNil : name.As<Symbol>()->name;
  }
  const Value current = CurrentNamespace();
  const Value ns = alias.IsNil() ? current : FindAlias(current, NewSymbol(kNil, alias));
  return ns.IsNil() ? kNil : NamespaceName(ns).As<Symbol>()->name;
}

}  // namespace kiln
