#include "frontend/ast/children.h"

namespace mgo::ast {
namespace {

struct Walker {
  template <typename T>
  void operator()(const char* role, List<T> nodes) const {
    for (const T* node : nodes) (*this)(role, node);
  }

  template <typename T>
  void operator()(const char*, const T* node) const {
    if (node && enter(node)) forEachChild(node, *this);
  }

  bool enter(const Expr* expr) const { return !visitor.expr || visitor.expr(expr); }
  bool enter(const Stmt* stmt) const { return !visitor.stmt || visitor.stmt(stmt); }
  bool enter(const Node*) const { return true; }

  const Visitor& visitor;
};

}  // namespace

void walk(const Expr* root, const Visitor& visitor) { Walker{visitor}("root", root); }
void walk(const Stmt* root, const Visitor& visitor) { Walker{visitor}("root", root); }

}  // namespace mgo::ast
