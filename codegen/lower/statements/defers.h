// The deferred calls of one function.
//
// A deferred call is a record on the goroutine's list, where a panic can find it. If each defer statement of a function
// runs at most once, the records are variables, and the function's exit makes the calls directly. Otherwise the calls
// are *dynamic*: they go on the heap, under one record for the whole frame.
#pragma once

#include "codegen/lower/expressions/variables.h"
#include "codegen/lower/values/calls.h"

namespace mgo::codegen {

class Defers {
 public:
  Defers(Builder& ir, Variables& variables) : ir_(ir), variables_(variables) {}

  // Makes room for the defer statements of `body`, has `lowerBody` emit it, and then makes the deferred calls.
  void around(const ast::BlockStmt* body, Emitter lowerBody);
  void add(const Call& call);  // Of a func().
  bool any() const { return frameRecord_ || !static_.empty(); }

  Place pushFrameRecord();
  const Var* frameRecord() const { return frameRecord_; }
  // For a function that is only a part of another, and that has captured its frameRecord().
  void join(const Defers& outer) { frameRecord_ = outer.frameRecord_; }

 private:
  struct StaticDefer {
    Place record;
    Place pending;  // A bool: the defer statement has run.
    llvm::Function* code = nullptr;
    Place closure = {};
  };
  Value loadFrameRecord() { return ir_.load(variables_.placeOf(frameRecord_)); }

  Builder& ir_;
  Variables& variables_;
  std::vector<StaticDefer> static_;   // Empty if the calls are dynamic.
  const Var* frameRecord_ = nullptr;  // Points to a runtime.frameRecord.
};

bool mayRecover(const TypedSyntax& syntax, const ast::DeferStmt* stmt);

}  // namespace mgo::codegen
