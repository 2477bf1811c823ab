// For coverage: which nodes stand for forms that the user wrote. A node only gains a note, so the
// analysis comes to the same tree as in any other build.
#include "transpiler/analyze/analyzer.h"

namespace kiln {
namespace {

// The reader cannot place a number, a keyword or the like, but it knows the cell of a list that
// holds one. A macro drops the cell, so before it runs `literal` becomes `(do literal)`, which
// means the same and has a position. That is safe only where a literal is known to be code.
class LiteralPlacer {
 public:
  explicit LiteralPlacer(FormPositions& positions) : positions_(positions) {}

  Value InCall(Value call) const {
    const std::string name = " " + NameOf(First(call)) + " ";
    const auto is_among = [&](std::string_view names) { return names.find(name) != names.npos; };
    if (is_among(" and cond condp do if if-not or when when-not ")) return InOperands(call, 1);
    if (is_among(" binding doseq dotimes for if-let if-some let letfn locking loop when-first "
                 "when-let when-some with-open with-redefs ")) {
      return InOperands(call, 2);
    }
    if (is_among(" defmethod defn defn- fn ")) return InFunction(call);
    if (is_among(" defrecord deftype extend-protocol extend-type reify ")) return InMethods(call);
    if (is_among(" case ")) return InCase(call);
    return is_among(" try ") ? InTry(call) : call;
  }

 private:
  // `list`, with each item after the head as `replace(cell, index)` gives it.
  template <typename Replace>
  static Value Rebuilt(Value list, Replace replace) {
    Forms items{First(list)};
    bool is_changed = false;
    for (Value cell = Next(list); !cell.IsNil(); cell = Next(cell)) {
      items.push_back(replace(cell, items.size()));
      is_changed |= items.back() != First(cell);
    }
    return is_changed ? WithMeta(NewList(items), Meta(list)) : list;
  }

  Value Placed(Value cell) const {
    const Value item = First(cell);
    const Position position = positions_.items->Find(cell);
    const bool is_condp_arrow = item == KILN_KEYWORD(">>");
    if (position.line == 0 || positions_.Find(item).line != 0 || is_condp_arrow) return item;
    const Value placed = NewList({{KILN_SYMBOL("do"), item}});
    positions_.Record(placed, position);
    return placed;
  }

  Value InOperands(Value call, size_t first) const {
    return Rebuilt(call,
                   [&](Value cell, size_t i) { return i >= first ? Placed(cell) : First(cell); });
  }

  Value InCase(Value call) const {
    return Rebuilt(call, [&](Value cell, size_t i) {
      const bool is_constant = i % 2 == 0 && !Next(cell).IsNil();
      return is_constant ? First(cell) : Placed(cell);
    });
  }

  Value InTry(Value call) const {
    return Rebuilt(call, [&](Value cell, size_t /*index*/) {
      const Value item = First(cell);
      if (IsCallOf(item, KILN_SYMBOL("catch"))) return InOperands(item, 3);
      return IsCallOf(item, KILN_SYMBOL("finally")) ? InOperands(item, 1) : Placed(cell);
    });
  }

  // A result follows a vector of parameters, in this list or in that of an arity.
  Value InFunction(Value form) const {
    bool is_in_body = IsVector(First(form));
    const bool has_dispatch_value = IsSymbol(First(form)) && NameOf(First(form)) == "defmethod";
    return Rebuilt(form, [&](Value cell, size_t i) {
      const Value item = First(cell);
      if (is_in_body) return Next(cell).IsNil() ? Placed(cell) : item;
      if (has_dispatch_value && i == 2) return item;
      is_in_body = IsVector(item);
      return IsSeq(item) && IsVector(First(item)) ? InFunction(item) : item;
    });
  }

  Value InMethods(Value call) const {
    return Rebuilt(call, [&](Value cell, size_t /*index*/) {
      return IsSeq(First(cell)) ? InFunction(First(cell)) : First(cell);
    });
  }

  FormPositions& positions_;
};

}  // namespace

Value Analyzer::PlaceLiterals(Value call) const {
  return environment_.notes_origins ? LiteralPlacer(*source_.file->positions).InCall(call) : call;
}

ast::Node* Analyzer::NoteOrigin(Value form, Node* node) const {
  if (!environment_.notes_origins) return node;
  // A definition such as defprotocol or defrecord makes code of the names that it defines.
  const Scope* bound = FindInScope(form);
  const bool may_be_definition = bound != nullptr ? bound->name == form : IsAtTopLevel();
  if (IsSymbol(form) && may_be_definition) return node;
  if (const Position position = FindPosition(form); position.line != 0) {
    node->origins = GcNew<ast::Origin>(position, node->origins);
  }
  return node;
}

}  // namespace kiln
