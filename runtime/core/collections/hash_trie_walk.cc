// What goes through a whole hash trie in its order: visiting, filtering and building.
#include <algorithm>

#include "runtime/core/collections/hash_node.h"
#include "runtime/core/text/names.h"

namespace kiln {
namespace {

bool VisitBranch(TrieNode* node, uint32_t width, const auto& visit);

KILN_INLINE bool VisitRow(const Value*& entry, const Value* end, uint32_t width,
                          const auto& visit) {
  for (; entry < end; entry += width) {
    if (!visit(entry[0], entry[width - 1])) return false;
  }
  return true;
}

// Most nodes have no children, and need no call.
KILN_INLINE bool VisitNode(TrieNode* node, uint32_t width, const auto& visit) {
  if (node->child_bits != 0) return VisitBranch(node, width, visit);
  const Value* entry = node->words();
  return VisitRow(entry, entry + node->used, width, visit);
}

bool VisitBranch(TrieNode* node, uint32_t width, const auto& visit) {
  TrieNode** child = node->children();
  const Value* entry = node->words() + __builtin_popcount(node->child_bits);
  const Value* end = node->words() + node->used;
  for (const Value* word = node->words(); word < entry; ++word) __builtin_prefetch(word->object);
  for (uint32_t pending = node->child_bits;; pending &= pending - 1) {
    // The entries before the next child, or else all that are left.
    const Value* stop =
        pending == 0 ? end : node->words() + EntryIndex(node, LowestBit(pending), width);
    if (!VisitRow(entry, stop, width, visit)) return false;
    if (pending == 0) return true;
    if (!VisitNode(*child++, width, visit)) return false;
  }
}

bool VisitTrie(const HashTrie& trie, const auto& visit) {
  if (trie.nil_value != kAbsent && !visit(kNil, trie.nil_value)) return false;
  return trie.root == nullptr || VisitNode(trie.root, trie.width, visit);
}

uint32_t AllPending(const TrieNode* node) {
  return IsBucket(node) ? node->used : node->entry_bits | node->child_bits;
}

void DescendToEntry(HashPosition& position) {
  while (position.node->child_bits & LowestBit(position.pending)) {
    TrieNode* child =
        position.node->children()[ChildIndex(position.node, LowestBit(position.pending))];
    position.pending &= position.pending - 1;
    if (position.pending != 0) {
      auto* parent = static_cast<HashPosition*>(Allocate(sizeof(HashPosition)));
      *parent = position;
      position.parent = parent;
    }
    position.node = child;
    position.pending = AllPending(child);
  }
}

// Null if nothing is left. A node is copied when the first change to it is known.
TrieNode* FilterNode(HashTrie& trie, TrieNode* node, EntryVisitor keeps) {
  const uint32_t width = trie.width;
  TrieNode* result = node;
  const auto edit = [&] {
    if (result == node) result = CopyOfNode(node);
  };
  const auto erase = [&](uint32_t index, uint32_t count) {
    Value* end = result->words() + result->used;
    std::fill(std::copy(result->words() + index + count, end, result->words() + index), end, kNil);
    result->used -= count;
  };
  TrieNode** child = node->children();
  const Value* entry = node->words() + __builtin_popcount(node->child_bits);
  const Value* end = node->words() + node->used;
  for (uint32_t pending = node->entry_bits | node->child_bits; pending != 0 || entry < end;
       pending &= pending - 1) {
    const uint32_t bit = LowestBit(pending);
    if (node->child_bits & bit) {
      TrieNode* filtered = FilterNode(trie, *child, keeps);
      if (filtered == *child++) continue;
      edit();
      result->children()[ChildIndex(result, bit)] = filtered;
      if (filtered != nullptr) continue;
      erase(ChildIndex(result, bit), 1);
      result->child_bits ^= bit;
    } else {
      if (!keeps(entry[0], entry[width - 1])) {
        edit();
        erase(result->used - (end - entry), width);
        result->entry_bits ^= bit;
        --trie.count;
      }
      entry += width;
    }
  }
  return result->used == 0 ? nullptr : result;
}

TrieNode* WithUpdatedValues(TrieNode* node, Value function) {
  TrieNode* copy = CopyOfNode(node);
  TrieNode** child = copy->children();
  Value* entry = copy->words() + __builtin_popcount(node->child_bits);
  for (uint32_t pending = node->child_bits;; pending &= pending - 1, ++child) {
    const Value* stop =
        copy->words() + (pending == 0 ? node->used : EntryIndex(node, LowestBit(pending), 2));
    for (; entry < stop; entry += 2) entry[1] = Invoke(function, entry[1]);
    if (pending == 0) return copy;
    *child = WithUpdatedValues(*child, function);
  }
}

// The entries from `first` up to `end` have the same hash below `shift`.
TrieNode* NodeOfKeywords(const EntryRow& row, size_t first, size_t end, int shift) {
  const auto bit_at = [&](size_t index) {
    return BitOf(row.key(index).As<Keyword>()->hash, shift);
  };
  uint32_t all_bits = 0;
  uint32_t child_bits = 0;
  for (size_t i = first; i < end; ++i) {
    child_bits |= all_bits & bit_at(i);
    all_bits |= bit_at(i);
  }
  const uint32_t children = __builtin_popcount(child_bits);
  const uint32_t used = children + 2 * __builtin_popcount(all_bits ^ child_bits);
  TrieNode* node = NewUnownedNode(used);
  node->entry_bits = all_bits ^ child_bits;
  node->child_bits = child_bits;
  node->used = used;
  TrieNode** child = node->children();
  Value* entry = node->words() + children;
  while (first < end) {
    const uint32_t bit = bit_at(first);
    const size_t start = first++;
    if (child_bits & bit) {
      while (first < end && bit_at(first) == bit) ++first;
      *child++ = NodeOfKeywords(row, start, first, shift + kHashLevelBits);
    } else {
      *entry++ = row.key(start);
      *entry++ = row.value(start);
    }
  }
  return node;
}

}  // namespace

HashTrie HashTrie::OfArrangedKeywords(const EntryRow& row) {
  return {NodeOfKeywords(row, 0, row.count, 0), kAbsent, static_cast<int32_t>(row.count), 2};
}

void HashTrie::Filter(EntryVisitor keeps) {
  if (nil_value != kAbsent && !keeps(kNil, nil_value))
    Remove(kNil, nullptr, /*is_transient=*/false);
  if (root != nullptr) root = FilterNode(*this, root, keeps);
}

void HashTrie::UpdateValues(Value function) {
  if (nil_value != kAbsent) nil_value = Invoke(function, nil_value);
  if (root != nullptr) root = WithUpdatedValues(root, function);
}

bool HashTrie::Visit(EntryVisitor visit) const { return VisitTrie(*this, visit); }

void HashTrie::CopyKeys(Value* out) const {
  VisitTrie(*this, [&out](Value key, Value /*value*/) {
    *out++ = key;
    return true;
  });
}

Value HashTrie::ReduceKeys(Value function, Value initial) const {
  Reduction reduction(function, initial);
  VisitTrie(*this, [&reduction](Value key, Value /*value*/) { return reduction.Add(key); });
  return reduction.Finish();
}

Value HashTrie::ReduceEntries(Value function, Value initial) const {
  Reduction reduction(function, initial);
  VisitTrie(*this, [&reduction](Value key, Value value) { return reduction.Add(key, value); });
  return reduction.Finish();
}

HashPosition HashPosition::FirstIn(TrieNode* root, uint32_t width) {
  HashPosition position{root, AllPending(root), width, nullptr};
  DescendToEntry(position);
  return position;
}

const Value* HashPosition::entry() const {
  return node->words() +
         (IsBucket(node) ? node->used - pending : EntryIndex(node, LowestBit(pending), width));
}

bool HashPosition::Advance() {
  pending = IsBucket(node) ? pending - width : pending & (pending - 1);
  if (pending == 0) {
    if (parent == nullptr) return false;
    *this = *parent;
  }
  DescendToEntry(*this);
  return true;
}

}  // namespace kiln
