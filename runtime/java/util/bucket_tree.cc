// Changes to a tree take turns and run none of the program's code, so no race can break its shape.
#include "runtime/java/util/bucket_tree.h"

#include <cstring>
#include <string_view>
#include <utility>

#include "runtime/core/equality.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/memory.h"
#include "runtime/core/polling_lock.h"

namespace kiln {
namespace {

constexpr int kLeft = 0;
constexpr int kRight = 1;

struct Tree {
  Branch* root;
  PollingLock lock;
};

}  // namespace

struct Branch {
  Tree* tree;
  HashNode* entry;
  Branch* parent;
  Branch* children[2];
  bool is_red;

  int side() const { return parent->children[kRight] == this ? kRight : kLeft; }
  Branch*& link() const { return parent == nullptr ? tree->root : parent->children[side()]; }
};

namespace {

bool IsRed(const Branch* branch) { return branch != nullptr && branch->is_red; }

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

// Puts a branch in the place of its parent, which becomes its child.
void Lift(Branch* branch) {
  Branch* parent = branch->parent;
  const int side = branch->side();
  Branch* inner = branch->children[1 - side];
  parent->children[side] = inner;
  if (inner != nullptr) inner->parent = parent;
  parent->link() = branch;
  branch->parent = std::exchange(parent->parent, branch);
  branch->children[1 - side] = parent;
}

void MendAfterInsertion(Branch* branch) {
  while (IsRed(branch->parent)) {
    Branch* parent = branch->parent;
    Branch* grandparent = parent->parent;
    Branch* uncle = grandparent->children[1 - parent->side()];
    grandparent->is_red = true;
    if (IsRed(uncle)) {
      parent->is_red = uncle->is_red = false;
      branch = grandparent;
      continue;
    }
    if (branch->side() != parent->side()) {
      Lift(branch);
      parent = branch;
    }
    parent->is_red = false;
    Lift(parent);
    break;
  }
  branch->tree->root->is_red = false;
}

// The paths through `branch` have one black too few.
void MendAfterRemoval(Branch* branch) {
  while (branch->parent != nullptr && !branch->is_red) {
    Branch* parent = branch->parent;
    const int near = branch->side();
    const int far = 1 - near;
    if (IsRed(parent->children[far])) {
      std::swap(parent->is_red, parent->children[far]->is_red);
      Lift(parent->children[far]);
    }
    Branch* sibling = parent->children[far];
    if (!IsRed(sibling->children[near]) && !IsRed(sibling->children[far])) {
      sibling->is_red = true;
      branch = parent;
      continue;
    }
    if (!IsRed(sibling->children[far])) {
      sibling = sibling->children[near];
      Lift(sibling);
    }
    sibling->is_red = std::exchange(parent->is_red, false);
    sibling->children[far]->is_red = false;
    Lift(sibling);
    return;
  }
  branch->is_red = false;
}

// Returns the entry below which it put this one, or null.
HashNode* Insert(Tree* tree, HashNode* entry) {
  Branch* parent = nullptr;
  Branch** link = &tree->root;
  while (*link != nullptr) {
    parent = *link;
    link = &parent->children[SideFor(*entry, *parent->entry)];
  }
  auto* branch = GcNew<Branch>(tree, entry, parent);
  branch->is_red = true;
  *link = entry->branch = Published(branch);
  MendAfterInsertion(branch);
  return parent == nullptr ? nullptr : parent->entry;
}

void Erase(Branch* branch) {
  if (branch->children[kLeft] != nullptr && branch->children[kRight] != nullptr) {
    Branch* successor = branch->children[kRight];
    while (successor->children[kLeft] != nullptr) successor = successor->children[kLeft];
    branch->entry = successor->entry;
    branch->entry->branch = Published(branch);
    branch = successor;
  }
  Branch* child = branch->children[branch->children[kLeft] != nullptr ? kLeft : kRight];
  if (child == nullptr) {
    MendAfterRemoval(branch);
  } else {
    child->parent = branch->parent;
    child->is_red = false;
  }
  branch->link() = child;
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
