// Changes to a tree take turns and run none of the program's code, so no race can break its shape.
#include "runtime/java/util/bucket_tree.h"

#include <cstring>
#include <string_view>

#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/memory.h"
#include "runtime/core/polling_lock.h"
#include "runtime/java/util/red_black.h"

namespace kiln {
namespace {

struct Tree : RedBlackTree<Branch> {
  PollingLock lock;
};

}  // namespace

struct Branch {
  Tree* tree;
  HashNode* entry;
  Branch* parent;
  Branch* children[2];
  bool is_red;
};

namespace {

// By hash, then by `compareTo` for two of one class of the JDK. Otherwise 0.
int64_t CompareKeys(Value key, uint32_t hash, const HashNode& entry) {
  if (hash != entry.hash) {
    return static_cast<int32_t>(hash) < static_cast<int32_t>(entry.hash) ? -1 : 1;
  }
  const Type* type = TypeOf(key);
  const bool are_ordered = type == TypeOf(entry.key) && type->Implements(Interface::kComparable) &&
                           std::string_view(type->name).starts_with("java.");
  return are_ordered ? type->slots->compare_to(key, entry.key) : 0;
}

// The JVM settles a last tie by identity hashes, which no program can rely on.
int SideFor(const HashNode& entry, const HashNode& other) {
  int64_t order = CompareKeys(entry.key, entry.hash, other);
  if (order == 0) order = std::strcmp(TypeOf(entry.key)->name, TypeOf(other.key)->name);
  return order < 0 ? kLeft : kRight;
}

HashNode* FindBelow(const Branch* branch, Value key, uint32_t hash) {
  CheckStack();
  while (branch != nullptr) {
    HashNode* entry = branch->entry;
    const int64_t order = CompareKeys(key, hash, *entry);
    if (order == 0) {
      if (Equals(key, entry->key)) return entry;
      if (HashNode* found = FindBelow(branch->children[kRight], key, hash)) return found;
    }
    branch = branch->children[order > 0 ? kRight : kLeft];
  }
  return nullptr;
}

// Returns the entry below which it put this one, or null.
HashNode* Insert(Tree* tree, HashNode* entry) {
  Branch* parent = nullptr;
  int side = kLeft;
  for (Branch* below = tree->root; below != nullptr; below = parent->children[side]) {
    parent = below;
    side = SideFor(*entry, *parent->entry);
  }
  auto* branch = GcNew<Branch>(tree, entry);
  tree->Attach(branch, parent, side);
  entry->branch = branch;
  return parent == nullptr ? nullptr : parent->entry;
}

void Erase(Branch* branch) {
  if (branch->children[kLeft] != nullptr && branch->children[kRight] != nullptr) {
    Branch* successor = Tree::Neighbour(branch, kRight);
    branch->entry = successor->entry;
    branch->entry->branch = Published(branch);
    branch = successor;
  }
  branch->tree->Detach(branch);
  branch->parent = branch;  // which tells that it has left the tree
}

void MoveRootToFront(Value& bucket, const Tree& tree) {
  if (tree.root == nullptr) return;
  HashNode* root = tree.root->entry;
  LinkTo(bucket, root) = root->next_in_bucket;
  root->next_in_bucket = bucket;
  bucket = root;
}

}  // namespace

Value& LinkTo(Value& bucket, const HashNode* entry) {
  Value* link = &bucket;
  while (auto* node = link->As<HashNode>()) {
    if (node == entry) break;
    link = &node->next_in_bucket;
  }
  return *link;
}

void BuildTree(Value& bucket) {
  Tree* tree = GcNew<Tree>();
  const PollingLock::Held held(tree->lock);
  try {
    for (auto* entry = bucket.As<HashNode>(); entry != nullptr;
         entry = entry->next_in_bucket.As<HashNode>()) {
      Insert(tree, entry);
    }
  } catch (const Thrown&) {
    DropTree(bucket);
    throw;
  }
  MoveRootToFront(bucket, *tree);
}

void DropTree(Value bucket) {
  for (; auto* entry = bucket.As<HashNode>(); bucket = entry->next_in_bucket) {
    entry->branch = nullptr;
  }
}

HashNode* FindInTree(const Branch* tree, Value key, uint32_t hash) {
  return FindBelow(tree->tree->root, key, hash);
}

void AddToTree(Value& bucket, const Branch* tree, HashNode* entry) {
  const PollingLock::Held held(tree->tree->lock);
  HashNode* parent = Insert(tree->tree, entry);
  Value& link = parent == nullptr ? bucket : parent->next_in_bucket;
  entry->next_in_bucket = link;
  link = entry;
  MoveRootToFront(bucket, *tree->tree);
}

void RemoveFromTree(Value& bucket, HashNode* entry, bool may_reorder) {
  Branch* branch = entry->branch;
  if (branch == nullptr) return;
  Tree& tree = *branch->tree;
  const PollingLock::Held held(tree.lock);
  // Another thread may have come first.
  if (branch->entry != entry || branch->parent == branch) return;
  const Branch* left = tree.root->children[kLeft];
  const bool is_small =
      tree.root->children[kRight] == nullptr || left == nullptr || left->children[kLeft] == nullptr;
  if (may_reorder && is_small) return DropTree(bucket);
  Erase(branch);
  if (may_reorder) MoveRootToFront(bucket, tree);
}

}  // namespace kiln
