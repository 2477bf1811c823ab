// Control flow follows the dominator tree, so that each variable is declared where it gets its
// value. A block with one way in is written in place. Any other gets a label, after the code of the
// block that dominates it; that code stands in braces, since `goto` may not skip a declaration.
#include "transpiler/emit/function_writer.h"

#include <algorithm>
#include <set>

#include "transpiler/diagnostics/diagnostic.h"
#include "transpiler/emit/instruction_writer.h"
#include "transpiler/emit/short_paths.h"
#include "transpiler/emit/site_table.h"
#include "transpiler/emit/spelling.h"
#include "transpiler/ir/graph.h"
#include "transpiler/ir/java_methods.h"

namespace kiln::emit {
namespace {

using ir::Block;
using ir::Edge;
using ir::Instruction;
using ir::Op;

// Code with more blocks than this is not nested in braces, if something smaller can be instead.
constexpr size_t kMaxNestedBlocks = 24;
// A case of a `switch` that has this many more inside one another is written after the `switch`.
constexpr size_t kMaxNestedSwitches = 8;
// Clang rejects 256 braces inside one another, and this leaves room for those around and within.
constexpr size_t kMaxBraces = 230;

class FunctionWriter {
 public:
  FunctionWriter(const ir::Function& function, Symbols& symbols, ConstantPool& pool,
                 bool checks_in_loops, CodeWriter& code)
      : function_(function),
        checks_in_loops_(checks_in_loops),
        symbols_(symbols),
        code_(code),
        sites_(symbols.unit(), function, code),
        instructions_(function, symbols, pool, sites_, code),
        places_(function.block_limit()) {
    PlaceBlocks();
  }

  void Write(const std::string& form_name) {
    std::vector<std::string> names;
    for (const Instruction* parameter : function_.entry()->parameters) {
      names.push_back(instructions_.Operand(*parameter));
    }
    const bool is_form = function_.family == nullptr;
    std::string head = is_form ? "Value " + form_name + "()" : symbols_.Prototype(function_, names);
    if (is_form || !symbols_.IsExported(function_)) head = "static " + head;
    if (symbols_.unit().is_for_debugger) {
      head = "[[gnu::noinline]] " + head;
    } else if (function_.is_fallback || (is_form && !HasLoop(function_))) {
      head = "[[gnu::cold, clang::minsize]] " + head;
    } else if (IsCold(function_)) {
      head = "[[gnu::cold]] " + head;
    }
    // Forms that shared a frame could not be told apart in a stack trace.
    if (is_form && !symbols_.unit().is_for_debugger) head = "[[gnu::noinline]] " + head;
    code_.Open(head + " {", function_.line);
    instructions_.DeclareViews();
    sites_.Write();
    WriteTree(function_.entry(), is_form);
    code_.Close();
    code_.Line("");
  }

 private:
  struct Place {
    size_t order = 0;
    size_t forward_edges = 0;
    bool is_loop = false;
    bool is_in_place = true;
    size_t tree_size = 1;
    size_t nested_switches = 0;
    std::vector<const Block*> labelled = {};  // the blocks that follow this one's code
  };

  Place& PlaceOf(const Block* block) { return places_[block->id]; }

  void PlaceBlocks() {
    for (size_t i = 0; i < function_.blocks.size(); ++i) PlaceOf(function_.blocks[i]).order = i;
    for (const Block* block : function_.blocks) {
      for (const Edge& edge : block->terminator()->edges) {
        Place& target = PlaceOf(edge.target);
        if (target.order <= PlaceOf(block).order) {
          target.is_loop = true;
          back_edges_.insert(&edge);
          continue;
        }
        const bool leaves_region = !Encloses(block->region, edge.target->region);
        if (++target.forward_edges > 1 || leaves_region) target.is_in_place = false;
      }
    }
    const ir::Dominators dominators(function_);
    for (size_t i = function_.blocks.size(); i-- > 1;) {
      const Block* block = function_.blocks[i];
      const Block* owner = dominators.Of(block);
      const bool is_case = owner->terminator()->op == Op::kSwitch;
      const size_t switches = PlaceOf(block).nested_switches + (is_case ? 1 : 0);
      if (is_case && switches > kMaxNestedSwitches) PlaceOf(block).is_in_place = false;
      if (!PlaceOf(block).is_in_place) {
        while (owner->region != block->region) owner = dominators.Of(owner);
        PlaceOf(owner).labelled.insert(PlaceOf(owner).labelled.begin(), block);
      }
      PlaceOf(owner).tree_size += PlaceOf(block).tree_size;
      PlaceOf(owner).nested_switches = std::max(PlaceOf(owner).nested_switches, switches);
    }
  }

  // Java computes with ints. If they met in 64 bits, the C++ compiler would shift each to wrap it.
  std::string_view TypeAtJoin(const Instruction& parameter) const {
    const bool is_narrow = parameter.type == ir::ValueType::kInt && IsJavaMethod(function_.family);
    return is_narrow ? "int32_t" : CppType(parameter.type);
  }

  void DeclareParameters(const Block& block) {
    for (const Instruction* parameter : block.parameters) {
      code_.Line(instructions_.Declarator(TypeAtJoin(*parameter)) +
                 instructions_.Operand(*parameter) + ";");
    }
  }

  // The stack is checked just before the first call on each path, so a base case pays nothing.
  void WriteTree(const Block* block, bool is_stack_checked) {
    if (++open_braces_ > kMaxBraces) RefuseNesting();
    while (block != nullptr) {
      const Place& place = PlaceOf(block);
      for (const Instruction* parameter : block->parameters) instructions_.Hold(*parameter);
      if (place.is_loop && !is_stack_checked && calls_anywhere_) {
        code_.Line("CheckStack();");
        is_stack_checked = true;
      }
      if (place.is_loop) code_.Label(LabelOf("loop", *block));
      if (place.is_loop && checks_in_loops_) {
        // Another thread changes the limit, so the fence keeps its load in the loop.
        code_.Line("__atomic_signal_fence(__ATOMIC_SEQ_CST); CheckStack();");
      }
      for (const Instruction* instruction : block->code) {
        if (MayRunClojure(*instruction) && !std::exchange(is_stack_checked, true)) {
          code_.Line("CheckStack();");
        }
        sites_.Mark(*instruction);
        if (instruction != block->terminator()) instructions_.Write(*instruction);
      }
      if (place.labelled.empty()) {
        block = WriteTerminator(*block->terminator(), is_stack_checked);
        continue;
      }
      block = WriteWithJoins(*block, is_stack_checked);
    }
    --open_braces_;
  }

  // All else is laid out flat, but a region needs its braces.
  [[noreturn]] void RefuseNesting() const {
    throw CompileError{
        symbols_.unit().path,
        {function_.line, 1},
        "this function has too many `try` forms inside one another for a C++ compiler",
        "Move the inner ones to another function. `with-open`, `binding` and `locking` each "
        "count."};
  }

  // Writes a block's terminator and the labelled blocks that it owns. One of them comes last,
  // without braces. It is the largest if that is large, since C++ compilers limit the depth of
  // nesting.
  const Block* WriteWithJoins(const Block& block, bool is_stack_checked) {
    const Place& place = PlaceOf(&block);
    const Block* last = place.labelled.back();
    size_t terminator_size = place.tree_size;
    for (const Block* join : place.labelled) {
      DeclareParameters(*join);
      terminator_size -= PlaceOf(join).tree_size;
      if (Outweighs(PlaceOf(join).tree_size, PlaceOf(last).tree_size)) last = join;
    }
    const auto write_terminator = [&] {
      return WriteTerminator(*block.terminator(), is_stack_checked);
    };
    const auto write_braced = [&](const auto& start) {
      code_.Open("{");
      WriteTree(start(), is_stack_checked);
      code_.Close();
    };

    const bool terminator_is_last = Outweighs(terminator_size, PlaceOf(last).tree_size);
    if (terminator_is_last) {
      code_.Line("goto " + LabelOf("rest", block) + ";");
    } else {
      write_braced(write_terminator);
    }
    for (const Block* join : place.labelled) {
      if (join == last && !terminator_is_last) continue;
      code_.Label(LabelOf("join", *join));
      write_braced([&] { return join; });
    }
    code_.Label(terminator_is_last ? LabelOf("rest", block) : LabelOf("join", *last));
    return terminator_is_last ? write_terminator() : last;
  }

  static bool Outweighs(size_t blocks, size_t other_blocks) {
    return blocks > std::max(kMaxNestedBlocks, other_blocks);
  }

  std::string LabelOf(const std::string& role, const Block& block) {
    return role + "_" + std::to_string(PlaceOf(&block).order);
  }

  bool CallsAnywhere() const {
    bool calls = false;
    ForEachInstruction(function_, [&](const Instruction& value) { calls |= MayRunClojure(value); });
    return calls;
  }

  // This and WriteEdge return the block whose code must follow at once, or null.
  const Block* WriteTerminator(const Instruction& terminator, bool is_stack_checked) {
    const auto operand = [&] { return instructions_.Operand(*terminator.operands[0]); };
    const auto write_nested = [&](const std::string& head, const Edge& edge) {
      code_.Open(head, terminator.line);
      WriteTree(WriteEdge(edge, terminator), is_stack_checked);
    };
    const std::vector<Edge>& edges = terminator.edges;
    switch (terminator.op) {
      case Op::kJump: return WriteEdge(edges[0], terminator);
      case Op::kBranch: {
        const bool flips =
            terminator.is_guard || Outweighs(NestedSize(edges[0]), NestedSize(edges[1]));
        std::string condition = (flips ? "!" : "") + operand();
        if (terminator.operands[0]->type == ir::ValueType::kObject) condition += ".IsTruthy()";
        if (terminator.is_guard) condition = "KILN_UNLIKELY(" + condition + ")";
        write_nested("if (" + condition + ") {", edges[flips ? 1 : 0]);
        code_.Close();
        return WriteEdge(edges[flips ? 0 : 1], terminator);
      }
      case Op::kSwitch:
        code_.Open("switch (" + operand() + ") {", terminator.line);
        for (size_t i = 0; i + 1 < edges.size(); ++i) {
          write_nested("case " + std::to_string(i) + ": {", edges[i]);
          code_.Close();
        }
        code_.Close();
        return WriteEdge(edges.back(), terminator);
      case Op::kTry:
        DeclareParameters(*edges[1].target);
        write_nested("try {", edges[0]);
        code_.Close("} catch (const Thrown& thrown) { " +
                    instructions_.Operand(*edges[1].target->parameters[0]) +
                    " = thrown.value(); }");
        return edges[1].target;
      case Op::kScope:
        write_nested("{", edges[0]);
        code_.Close();
        break;
      case Op::kReturn: code_.Statement("return " + operand() + ";", terminator.line); break;
      case Op::kThrow: code_.Statement("Throw(" + operand() + ");", terminator.line); break;
      case Op::kUnreachable: code_.Line("__builtin_unreachable();"); break;
#define KILN_OP(name, ...) case Op::k##name:
#define KILN_TERMINATOR(...)
#include "transpiler/ir/ops.def"
        break;
    }
    return nullptr;
  }

  size_t NestedSize(const Edge& edge) {
    return PlaceOf(edge.target).is_in_place ? PlaceOf(edge.target).tree_size : 0;
  }

  const Block* WriteEdge(const Edge& edge, const Instruction& terminator) {
    const bool is_backward = back_edges_.contains(&edge);
    const bool is_in_place = PlaceOf(edge.target).is_in_place && !is_backward;

    // A loop's parameters all change at once, so each new value is computed first.
    const ir::Instructions& parameters = edge.target->parameters;
    std::vector<std::string> assignments;
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (edge.arguments[i] == parameters[i]) continue;
      const std::string type = instructions_.Declarator(TypeAtJoin(*parameters[i]));
      const std::string name = instructions_.Operand(*parameters[i]);
      std::string value = instructions_.Operand(*edge.arguments[i]);
      if (is_backward && ReadsParameter(*edge.arguments[i])) {
        code_.Statement(type + name + "_next = " + value + ";", terminator.line);
        value = name + "_next";
      }
      assignments.push_back((is_in_place ? type : "") + name + " = " + value + ";");
    }
    for (const std::string& assignment : assignments) code_.Line(assignment);
    if (is_in_place) return edge.target;
    code_.Line("goto " + LabelOf(is_backward ? "loop" : "join", *edge.target) + ";");
    return nullptr;
  }

  static bool ReadsParameter(const Instruction& value) {
    return value.op == Op::kParameter ||
           (IsWrittenAtItsUse(value) && ReadsParameter(*value.operands[0]));
  }

  const ir::Function& function_;
  bool checks_in_loops_;
  Symbols& symbols_;
  CodeWriter& code_;
  SiteTable sites_;
  InstructionWriter instructions_;
  std::vector<Place> places_;
  std::set<const Edge*> back_edges_;
  const bool calls_anywhere_ = CallsAnywhere();
  size_t open_braces_ = 0;
};

}  // namespace

void WriteFunction(const ir::Function& function, const std::string& form_name, Symbols& symbols,
                   ConstantPool& pool, bool checks_in_loops, CodeWriter& code) {
  FunctionWriter(function, symbols, pool, checks_in_loops, code).Write(form_name);
}

}  // namespace kiln::emit
