// The syntax that Clojure has beyond EDN.
#pragma once

#include "runtime/edn/data_reader.h"

namespace kiln {

class CodeReader final : public DataReader {
 public:
  // `options` may have :read-cond and :features.
  CodeReader(Scanner scanner, Value options, bool is_source_file, FormPositions* positions);

 private:
  Value ReadPrefixed(char16_t first, Position start) override;
  Value ReadDispatch(Position start) override;
  Value ReadTagged(Value tag, Position start) override;
  Value ResolveAlias(Value alias) override;

  // `(head form)`, for 'form and the like.
  Value ReadWrapped(const char* prefix, Value head, Position start);
  Value ReadRegex(Position start);
  Value ReadShortFunction(Position start);
  Value ReadParameter(Position start);
  Value ReadConditional(Position start);
  // The form of the first branch that matches, or kAbsent.
  Value ChooseBranch(Position start);
  bool HasFeature(Value feature, Position start);
  void RequireReadEval(const char* what, Position start);

  // The parameters of a #() as far as its body has named them. Nil is one not named.
  struct Parameters {
    GcVector<Value> positional;
    Value rest;
  };
  Parameters* parameters_ = nullptr;  // null outside #()
  bool keeps_tags_ = false;           // within a conditional that is skipped or preserved
};

// What `form expands to in the current namespace.
Value ExpandSyntaxQuote(Value form);

// The value of #=form.
Value EvaluateWhileReading(Value form);
// The value of #class_name[arguments] or #class_name{fields}.
Value ConstructWhileReading(Value class_name, Value form);

}  // namespace kiln
