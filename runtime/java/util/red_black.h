// The balancing of a red-black tree. A Node has `parent`, `children[2]` and `is_red`.
#pragma once

#include <utility>

#include "runtime/core/memory.h"

namespace kiln {

inline constexpr int kLeft = 0;
inline constexpr int kRight = 1;

// Changes must take turns. A reader that races with one may miss a node, but no worse.
template <typename Node>
struct RedBlackTree {
  Node* root;

  // Makes a new node the child of `parent` on a side that has none. A null parent makes the root.
  void Attach(Node* node, Node* parent, int side) {
    node->parent = parent;
    node->is_red = true;
    (parent == nullptr ? root : parent->children[side]) = Published(node);
    MendAfterInsertion(node);
  }

  // The node has at most one child.
  void Detach(Node* node) {
    Node* child = node->children[node->children[kLeft] != nullptr ? kLeft : kRight];
    if (child == nullptr) {
      MendAfterRemoval(node);
    } else {
      child->parent = node->parent;
      child->is_red = false;
    }
    LinkTo(node) = child;
  }

  // Puts a node that is not in the tree in the place of one that is.
  void Replace(Node* old, Node* node) {
    node->parent = old->parent;
    node->is_red = old->is_red;
    for (const int side : {kLeft, kRight}) {
      Node* child = node->children[side] = old->children[side];
      if (child != nullptr) child->parent = node;
    }
    LinkTo(old) = node;
  }

  static Node* Outermost(Node* node, int side) {
    while (Node* child = node->children[side]) node = child;
    return node;
  }

  // The next node in order on that side, or null.
  static Node* Neighbour(Node* node, int side) {
    if (Node* child = node->children[side]) return Outermost(child, 1 - side);
    Node* parent = node->parent;
    while (parent != nullptr && parent->children[side] == node) {
      node = std::exchange(parent, parent->parent);
    }
    return parent;
  }

 private:
  static bool IsRed(const Node* node) { return node != nullptr && node->is_red; }
  static int SideOf(const Node* node) {
    return node->parent->children[kRight] == node ? kRight : kLeft;
  }
  Node*& LinkTo(const Node* node) {
    return node->parent == nullptr ? root : node->parent->children[SideOf(node)];
  }

  // Puts a node in the place of its parent, which becomes its child.
  void Lift(Node* node) {
    Node* parent = node->parent;
    const int side = SideOf(node);
    Node* inner = node->children[1 - side];
    parent->children[side] = inner;
    if (inner != nullptr) inner->parent = parent;
    LinkTo(parent) = node;
    node->parent = std::exchange(parent->parent, node);
    node->children[1 - side] = parent;
  }

  void MendAfterInsertion(Node* node) {
    while (IsRed(node->parent)) {
      Node* parent = node->parent;
      Node* grandparent = parent->parent;
      Node* uncle = grandparent->children[1 - SideOf(parent)];
      grandparent->is_red = true;
      if (IsRed(uncle)) {
        parent->is_red = uncle->is_red = false;
        node = grandparent;
        continue;
      }
      if (SideOf(node) != SideOf(parent)) {
        Lift(node);
        parent = node;
      }
      parent->is_red = false;
      Lift(parent);
      break;
    }
    root->is_red = false;
  }

  // The paths through `node` have one black too few.
  void MendAfterRemoval(Node* node) {
    while (node->parent != nullptr && !node->is_red) {
      Node* parent = node->parent;
      const int near = SideOf(node);
      const int far = 1 - near;
      if (IsRed(parent->children[far])) {
        std::swap(parent->is_red, parent->children[far]->is_red);
        Lift(parent->children[far]);
      }
      Node* sibling = parent->children[far];
      if (!IsRed(sibling->children[near]) && !IsRed(sibling->children[far])) {
        sibling->is_red = true;
        node = parent;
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
    node->is_red = false;
  }
};

}  // namespace kiln
