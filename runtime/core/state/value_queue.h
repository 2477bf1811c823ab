// A first-in, first-out queue of Values that can be part of a collected object.
#pragma once

#include "runtime/core/gc_containers.h"

namespace kiln {

// Cleared memory is an empty queue. It does no locking.
class ValueQueue {
 public:
  int64_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Value front() const { return first_->value; }

  void Push(Value value) {
    Node* node = GcNew<Node>(value, nullptr);
    (empty() ? first_ : last_->next) = node;
    last_ = node;
    ++size_;
  }

  Value Pop() {
    Node* node = first_;
    first_ = node->next;
    // A stray pointer to one old node must not keep all later ones alive.
    node->next = nullptr;
    if (--size_ == 0) last_ = nullptr;
    return node->value;
  }

  // Removes the first that is this very value, and tells whether there was one.
  bool Remove(Value value) {
    Node* before = nullptr;
    Node* node = first_;
    for (; node != nullptr && node->value != value; node = node->next) before = node;
    if (node == nullptr) return false;
    (before == nullptr ? first_ : before->next) = node->next;
    if (node == last_) last_ = before;
    --size_;
    return true;
  }

  GcVector<Value> Items() const {
    GcVector<Value> items;
    for (const Node* node = first_; node != nullptr; node = node->next) {
      items.push_back(node->value);
    }
    return items;
  }

 private:
  struct Node {
    Value value;
    Node* next;
  };

  Node* first_ = nullptr;
  Node* last_ = nullptr;
  int64_t size_ = 0;
};

}  // namespace kiln
