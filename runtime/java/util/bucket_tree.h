// The red-black tree that indexes a crowded bucket of a HashMap. The chain still gives the order of
// iteration, and the tree changes that order as the JVM's does: a new entry follows its parent, and
// the root comes first.
#pragma once

#include "runtime/java/util/java_table.h"

namespace kiln {

struct Branch;

struct HashNode : TableEntry {
  Value next_in_bucket;
  Branch* branch;  // null unless the bucket has a tree
  uint32_t hash;
};

// A branch of the bucket's tree, or null if it has none.
inline Branch* TreeOfBucket(Value bucket) {
  const auto* first = bucket.As<HashNode>();
  return first == nullptr ? nullptr : first->branch;
}

void BuildTree(Value& bucket);
void DropTree(Value bucket);

// `tree` is any of its branches.
HashNode* FindInTree(const Branch* tree, Value key, uint32_t hash);
// Adds the entry to the chain too.
void AddToTree(Value& bucket, const Branch* tree, HashNode* entry);
// The entry has left the chain already. An iterator forbids a new order.
void RemoveFromTree(Value& bucket, HashNode* entry, bool may_reorder);

// The link of the chain that holds the entry. Threads that race can make it the nil one at the end.
Value& LinkTo(Value& bucket, const HashNode* entry);

}  // namespace kiln
