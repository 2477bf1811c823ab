// Scalar replacement. Reading a part of a map, vector, record or closure that is made on the spot
// gives way to the part itself, after which dead-code removal drops whatever did not escape.
#include <algorithm>

#include "runtime/core/collections/shape.h"
#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/numbers/casts.h"
#include "runtime/core/text/names.h"
#include "transpiler/ir/graph.h"
#include "transpiler/passes/passes.h"
#include "transpiler/passes/traits.h"

namespace kiln::ir {
namespace {

constexpr size_t kMaxSplitParts = 8;

// The position of a keyword among the operands of a shaped map or a record; their count if absent.
size_t PositionOf(const Instruction& aggregate, Value keyword) {
  size_t position = 0;
  for (; position < aggregate.operands.size(); ++position) {
    const Value key = aggregate.op == Op::kShapedMap
                          ? Nth(aggregate.constant, position)
                          : static_cast<const Layout*>(aggregate.tested)->field_names[position];
    if (key == keyword) break;
  }
  return position;
}

bool IsKeyed(const Instruction& value) {
  return value.op == Op::kShapedMap ||
         (value.op == Op::kNewInstance && IsAggregate(value) &&
          value.operands.size() == static_cast<const Layout*>(value.tested)->field_names.size);
}

Instruction* FoldKeyedRead(Function& function, const Instruction& read) {
  Instruction* map = read.operands[0];
  if (CallsMember(read, Intrinsic::kMapToDestructure)) return map;
  if (read.op == Op::kGetField && read.index < map->operands.size())
    return map->operands[read.index];
  if (read.op != Op::kLookUp) return nullptr;
  const size_t position = PositionOf(*map, read.constant);
  if (position < map->operands.size()) return map->operands[position];
  return read.operands.size() > 1 ? read.operands[1] : function.NewConstant(kNil);
}

Instruction* FoldIndexedRead(Function& function, const Instruction& read) {
  const Instructions& items = read.operands[0]->operands;
  if (CallsMember(read, Intrinsic::kFirst) && !items.empty()) return items[0];
  if (CallsMember(read, Intrinsic::kCount)) return function.NewConstant(BoxInt(std::ssize(items)));
  if (!CallsAny(read, {Intrinsic::kNth, Intrinsic::kNthOr})) return nullptr;
  const Instruction& index = *read.operands[1];
  if (index.op != Op::kConstant || !IsIntegerType(index.type)) return nullptr;
  const auto position = static_cast<size_t>(ToLong(index.constant));
  if (position < items.size()) return items[position];
  return read.operands.size() == 3 ? read.operands[2] : nullptr;
}

Instruction* FoldRead(Function& function, const Instruction& read) {
  const Instruction& whole = *read.operands[0];
  if (read.op == Op::kCapture && whole.op == Op::kClosure && !whole.operands.empty()) {
    return whole.operands[read.index];
  }
  if (IsKeyed(whole)) return FoldKeyedRead(function, read);
  const bool is_indexed = whole.op == Op::kVector || whole.op == Op::kRestArguments;
  return is_indexed ? FoldIndexedRead(function, read) : nullptr;
}

bool IsKeywordAssoc(const Instruction& user) {
  return CallsMember(user, Intrinsic::kAssoc) && user.operands[1]->op == Op::kConstant;
}

// For each value: how many of its uses could tell it from an equal copy.
std::vector<size_t> CountEscapes(const Function& function) {
  std::vector<size_t> escapes(function.instruction_limit());
  ForEachInstruction(function, [&](Instruction& user) {
    ForEachUse(user, [&](const Instruction* value) { ++escapes[value->id]; });
    if (ReadsPart(user) && !CallsMember(user, Intrinsic::kMapToDestructure))
      --escapes[user.operands[0]->id];
  });
  return escapes;
}

void BecomeShapedMap(Instruction& call, Value keys, Instructions values) {
  call.op = Op::kShapedMap;
  call.member = nullptr;
  call.constant = keys;
  call.operands = std::move(values);
}

// `assoc` may return the very map that it was given, so it folds only as that map's one escape.
bool FoldAssoc(Instruction& assoc, const std::vector<size_t>& escapes) {
  const Instruction& map = *assoc.operands[0];
  if (map.op != Op::kShapedMap || escapes[map.id] != 1) return false;
  const size_t position = PositionOf(map, assoc.operands[1]->constant);
  if (position == map.operands.size()) return false;
  Instructions values = map.operands;
  values[position] = assoc.operands[2];
  BecomeShapedMap(assoc, map.constant, std::move(values));
  return true;
}

// Keyword arguments that are spelled out at the call become a map literal.
bool FoldKeywordArguments(Instruction& conversion) {
  const Instruction& rest = *conversion.operands[0];
  const Instructions& pairs = rest.operands;
  if (rest.op != Op::kRestArguments || pairs.size() % 2 != 0 || pairs.size() > 2 * kMaxSplitParts) {
    return false;
  }
  GcVector<Value> keys;
  Instructions values;
  for (size_t i = 0; i < pairs.size(); i += 2) {
    const Value key = pairs[i]->constant;
    if (pairs[i]->op != Op::kConstant || !IsKeyword(key) || std::ranges::count(keys, key) != 0) {
      return false;
    }
    keys.push_back(key);
    values.push_back(pairs[i + 1]);
  }
  BecomeShapedMap(conversion, Pin(NewVector(keys)), std::move(values));
  return true;
}

// A small constant vector or keyword map, as the instruction that would make it; else the value.
Instruction AsAggregate(Function& function, const Instruction& value) {
  const Value constant = value.constant;
  if (value.op != Op::kConstant || !constant.IsObject()) return value;
  const bool is_shaped = IsLiteralShape(constant.object->type);
  if (!is_shaped && !IsVector(constant)) return value;
  if (Count(constant) > static_cast<int64_t>(kMaxSplitParts)) return value;
  Instruction aggregate{.op = is_shaped ? Op::kShapedMap : Op::kVector};
  for (const Value item : Each(constant)) {
    aggregate.operands.push_back(function.NewConstant(is_shaped ? Val(item) : item));
  }
  if (is_shaped) {
    aggregate.constant = Pin(NewVector(static_cast<const Layout*>(TypeOf(constant))->field_names));
  }
  return aggregate;
}

bool IsNilConstant(const Instruction& value) {
  return value.op == Op::kConstant && value.constant.IsNil();
}

// Whether a read gives nil both for nil and for an aggregate of this form whose parts are all nil.
bool DefaultsToNil(const Instruction& read, Op form) {
  if (read.op == Op::kLookUp && read.operands.size() == 1) return true;
  const bool has_fallback =
      read.op == Op::kLookUp || (form == Op::kVector && CallsMember(read, Intrinsic::kNthOr));
  return has_fallback && IsNilConstant(*read.operands.back());
}

// Takes each nil among `sources` for an aggregate of nils, if no use of `parameter` could tell. So
// `(let [[a b] (when c [x y])] ...)` makes no vector.
void FillInForNil(Function& function, const Instruction& parameter,
                  std::vector<Instruction>& sources) {
  const auto model = std::ranges::find_if_not(sources, IsNilConstant);
  if (model == sources.end() || !IsAggregate(*model) ||
      std::ranges::none_of(sources, IsNilConstant)) {
    return;
  }
  bool can_tell = false;
  ForEachInstruction(function, [&](const Instruction& user) {
    if (user.operands.empty()) return;
    const Instruction* whole = user.operands[0];
    if (CallsMember(*whole, Intrinsic::kMapToDestructure)) whole = whole->operands[0];
    can_tell |= whole == &parameter && !DefaultsToNil(user, model->op) &&
                !CallsMember(user, Intrinsic::kMapToDestructure);
  });
  if (can_tell) return;
  Instruction blank = *model;
  for (Instruction*& part : blank.operands) part = function.NewConstant(kNil);
  std::ranges::replace_if(sources, IsNilConstant, blank);
}

// Where aggregates of one form meet at a parameter that is only read, their parts are passed.
bool SplitParameter(Function& function, Block& block, size_t index, const std::vector<Edge*>& edges,
                    Replacements& replacements) {
  std::vector<Instruction> sources;
  for (const Edge* edge : edges) {
    if (edge->arguments.empty()) return false;  // a handler
    sources.push_back(AsAggregate(function, *edge->arguments[index]));
  }
  FillInForNil(function, *block.parameters[index], sources);
  for (const Instruction& source : sources) {
    if ((source.op != Op::kShapedMap && source.op != Op::kVector) || source.op != sources[0].op ||
        source.operands.size() != sources[0].operands.size() ||
        source.operands.size() > kMaxSplitParts ||
        (source.op == Op::kShapedMap && !Equiv(source.constant, sources[0].constant))) {
      return false;
    }
  }
  if (sources.empty()) return false;

  Instruction whole{.op = sources[0].op, .constant = sources[0].constant, .line = sources[0].line};
  for (size_t part = 0; part < sources[0].operands.size(); ++part) {
    whole.operands.push_back(function.NewParameter(&block, ValueType::kObject));
    for (size_t i = 0; i < edges.size(); ++i)
      edges[i]->arguments.push_back(sources[i].operands[part]);
  }
  block.code.insert(block.code.begin(), function.NewInstruction(std::move(whole)));
  replacements.Add(block.parameters[index], block.code.front());
  RemoveParameter(block, index, edges);
  return true;
}

bool SplitParameters(Function& function) {
  std::vector<size_t> escapes = CountEscapes(function);
  ForEachInstruction(function, [&](const Instruction& user) {
    // Its result is the map itself, which may be read in turn.
    if (CallsMember(user, Intrinsic::kMapToDestructure) && escapes[user.id] == 0) {
      --escapes[user.operands[0]->id];
    }
  });
  const auto incoming = IncomingEdges(function);
  Replacements replacements;
  bool changed = false;
  for (Block* block : function.blocks) {
    for (size_t i = block->parameters.size(); i-- > 0;) {
      if (escapes[block->parameters[i]->id] != 0) continue;
      changed |= SplitParameter(function, *block, i, incoming[block->id], replacements);
    }
  }
  if (changed) replacements.ApplyTo(function);
  return changed;
}

}  // namespace

bool FoldAggregates(Function& function) {
  bool changed = SplitParameters(function);
  const std::vector<size_t> escapes = CountEscapes(function);
  ForEachInstruction(function, [&](Instruction& user) {
    if (IsKeywordAssoc(user)) changed |= FoldAssoc(user, escapes);
    if (CallsMember(user, Intrinsic::kMapToDestructure)) changed |= FoldKeywordArguments(user);
  });

  Replacements replacements;
  for (Block* block : function.blocks) {
    std::erase_if(block->code, [&](Instruction* instruction) {
      replacements.ApplyTo(*instruction);
      Instruction* part =
          instruction->operands.empty() ? nullptr : FoldRead(function, *instruction);
      if (part != nullptr) replacements.Add(instruction, part);
      changed |= part != nullptr;
      return part != nullptr;
    });
  }
  if (changed) replacements.ApplyTo(function);
  return changed;
}

}  // namespace kiln::ir
