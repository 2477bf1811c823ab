// The C++ objects of one top-level form that have been made, and that await a scope.
#pragma once

#include "transpiler/tree/ast.h"
#include "transpiler/tree/nodes.h"

namespace kiln {

class PendingObjects {
 public:
  void Add(ast::CppObject* object) {
    object->number = ++count_;
    pending_.push_back(object);
  }
  // Of all that were ever added.
  size_t count() const { return count_; }

  // A mark stands for the objects that come after it.
  size_t Mark() const { return pending_.size(); }
  void Forget(size_t mark) { pending_.resize(mark); }
  Span<ast::CppObject*> Between(size_t mark, size_t end) {
    return {pending_.data() + mark, end - mark};
  }

  // Makes `body` the scope of the objects between two marks.
  ast::Node* Enclose(ast::Node* body, size_t mark, size_t end, Position position) {
    if (mark == end) return body;
    auto* scope = NewNode<ast::CppScope>(ast::Kind::kCppScope, position, body->type);
    scope->primitive_hint = body->primitive_hint;
    scope->native = body->native;
    scope->body = body;
    scope->objects.assign(pending_.begin() + mark, pending_.begin() + end);
    pending_.erase(pending_.begin() + mark, pending_.begin() + end);
    return scope;
  }

 private:
  GcVector<ast::CppObject*> pending_;
  size_t count_ = 0;
};

}  // namespace kiln
