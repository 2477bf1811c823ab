#include "transpiler/passes/liveness.h"

#include <algorithm>

#include "transpiler/ir/graph.h"

namespace kiln::ir {

ValueSet::Word ValueSet::WordOf(const Instruction& value) {
  constexpr size_t kBits = 64;
  return {value.id / kBits * kBits, uint64_t{1} << value.id % kBits};
}

bool ValueSet::Insert(const Instruction& value) {
  const Word wanted = WordOf(value);
  auto word = std::ranges::lower_bound(words_, wanted.first_id, {}, &Word::first_id);
  if (word == words_.end() || word->first_id != wanted.first_id) {
    word = words_.insert(word, {wanted.first_id, 0});
  }
  const bool is_new = (word->bits & wanted.bits) == 0;
  word->bits |= wanted.bits;
  return is_new;
}

bool ValueSet::Erase(const Instruction& value) {
  const Word unwanted = WordOf(value);
  const auto word = std::ranges::lower_bound(words_, unwanted.first_id, {}, &Word::first_id);
  if (word == words_.end() || word->first_id != unwanted.first_id) return false;
  const bool was_there = (word->bits & unwanted.bits) != 0;
  word->bits &= ~unwanted.bits;
  if (word->bits == 0) words_.erase(word);
  return was_there;
}

void ValueSet::InsertAll(const ValueSet& other) {
  if (words_.empty()) {
    words_ = other.words_;
    return;
  }
  std::vector<Word> merged;
  merged.reserve(words_.size() + other.words_.size());
  auto own = words_.begin();
  for (Word word : other.words_) {
    for (; own != words_.end() && own->first_id < word.first_id; ++own) merged.push_back(*own);
    if (own != words_.end() && own->first_id == word.first_id) word.bits |= own++->bits;
    merged.push_back(word);
  }
  merged.insert(merged.end(), own, words_.end());
  words_ = std::move(merged);
}

ValueSet ValueSet::Without(const ValueSet& other) const {
  ValueSet rest;
  auto theirs = other.words_.begin();
  for (Word word : words_) {
    if (theirs != other.words_.end() && theirs->first_id < word.first_id) {
      theirs =
          std::ranges::lower_bound(theirs, other.words_.end(), word.first_id, {}, &Word::first_id);
    }
    if (theirs != other.words_.end() && theirs->first_id == word.first_id)
      word.bits &= ~theirs++->bits;
    if (word.bits != 0) rest.words_.push_back(word);
  }
  return rest;
}

Liveness::Liveness(const Function& function, const std::vector<bool>& is_tracked)
    : at_start_(function.block_limit()),
      successors_(function.block_limit()),
      values_(function.instruction_limit()) {
  const std::vector<const Block*> handlers = Handlers(function);
  for (const Block* block : function.blocks) {
    const Instruction& terminator = *block->terminator();
    for (const Edge& edge : terminator.edges) successors_[block->id].push_back(edge.target);
    if (handlers[block->id] != nullptr) successors_[block->id].push_back(handlers[block->id]);
  }

  for (bool changed = true; changed;) {
    changed = false;
    for (auto block = function.blocks.rbegin(); block != function.blocks.rend(); ++block) {
      ValueSet live = AtEnd(**block);
      for (auto user = (*block)->code.rbegin(); user != (*block)->code.rend(); ++user) {
        live.Erase(**user);
        ForEachUse(**user, [&](Instruction* value) {
          if (!is_tracked[value->id]) return;
          live.Insert(*value);
          values_[value->id] = value;
        });
      }
      for (const Instruction* parameter : (*block)->parameters) live.Erase(*parameter);
      changed |= live != at_start_[(*block)->id];
      at_start_[(*block)->id] = std::move(live);
    }
  }
}

ValueSet Liveness::AtEnd(const Block& block) const {
  ValueSet live;
  for (const Block* successor : successors_[block.id]) live.InsertAll(AtStart(*successor));
  return live;
}

}  // namespace kiln::ir
