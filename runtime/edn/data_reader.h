// The syntax that EDN and Clojure share. By itself it is the EDN reader, which evaluates nothing
// and knows no namespaces; CodeReader adds the rest.
#pragma once

#include <string>
#include <string_view>

#include "runtime/edn/scanner.h"

namespace kiln {

// Keep one where the collector looks. Mistakes are thrown as Clojure exceptions.
class DataReader {
 public:
  // `options` is the map that `read` takes, or nil. `positions` may be null.
  DataReader(Scanner scanner, Value options, FormPositions* positions = nullptr)
      : scanner_(scanner), options_(options), positions_(positions) {}

  // The next form, or kAbsent at the end of the input.
  Value ReadTopLevel();
  // What `read` does: returns `at_end` at the end of the input, or throws if that is kAbsent.
  Value ReadOne(Value at_end);

  // Where the last form began, and where the last exception points.
  Position form_position() const { return form_position_; }
  Position error_position() const { return error_position_; }

 protected:
  // These are called after the first one or two characters of a form, which began at `start`. They
  // return kAbsent if what they read stands for no form.
  virtual Value ReadPrefixed(char16_t first, Position start);
  virtual Value ReadDispatch(Position start);
  // The value of `#tag form`.
  virtual Value ReadTagged(Value tag, Position start);
  // The name, a String, of the namespace that `::alias/key` means, or nil. `alias` may be nil.
  virtual Value ResolveAlias(Value alias);

  // The next form, or kAbsent before a closing delimiter or at the end of the input.
  Value ReadOptional();
  // The form that the `prefix` at `start` applies to.
  Value ReadOperand(const char* prefix, Position start);
  // Takes the `closer` of the `opener` at `start`, which ReadOptional must have stopped before.
  void Close(const char* opener, char16_t closer, Position start);
  Value ReadList(Position start);
  void SkipWhitespace();
  void SkipLine();
  // The characters from `first`, which has been taken, to the end of the token.
  std::u16string_view ReadToken(char16_t first);
  // nil, a boolean, a symbol or a keyword.
  Value InterpretToken(std::u16string_view token, Position start);
  // The value that a built-in tag makes of `form`, or kAbsent.
  static Value ApplyBuiltInTag(Value tag, Value form);

  Value Located(Value form, Position start);
  [[noreturn]] void Fail(Position position, const std::string& message);
  [[noreturn]] void Fail(Position position, const Type& type, const std::string& message);
  [[noreturn]] void FailAtEnd(Position position, const char* reading, const std::string& cause);

  Scanner scanner_;
  Value options_;
  bool is_code_ = false;
  bool is_source_file_ = false;
  int open_collections_ = 0;
  GcVector<Value> spliced_;    // forms that #?@ has queued, the next one last
  GcVector<char16_t> buffer_;  // the current token or string
  // The first string of several lines whose closing quote has a letter after it. That quote was
  // probably meant to open another string.
  Position overlong_string_;
  Position error_position_;

 private:
  // Pushes the forms up to `closer` onto items_, and returns the index of the first.
  size_t ReadItems(const char* opener, char16_t closer, Position start);
  // Makes a collection of the items from `first` on, and pops them.
  Value Collect(Value (*build)(Values), size_t first, Position start);
  bool LocatesItems() const { return positions_ != nullptr && positions_->items != nullptr; }
  Value ReadMap(Value ns, Position start);
  Value ReadNamespacedMap(Position start);
  Value ReadMetadata(Position start);
  Value ReadSymbolicValue(Position start);
  Value WithPosition(Value list, Position start) const;
  [[noreturn]] void FailUnmatched(const std::string& hint = "");

  bool EndsToken(int unit) const;
  bool EndsNumber(int unit) const;
  Value ReadNumberFrom(char16_t first, Position start);
  Value ReadStringLiteral(Position start);
  char16_t ReadEscape(Position start);
  char16_t ReadEscapeDigits(int value, int digits, int radix, Position start);
  Value ReadCharacter(Position start);

  FormPositions* positions_;
  int depth_ = 0;                   // of the form at hand, in brackets and prefixes
  GcVector<Value> items_;           // those of every open collection
  GcVector<Position> item_starts_;  // of `items_`, if it LocatesItems
  Position form_position_;
};

// For messages.
std::string Utf8Of(std::u16string_view units);

constexpr bool IsDecimalDigit(int unit) { return unit >= '0' && unit <= '9'; }

}  // namespace kiln
