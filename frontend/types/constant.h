// Exact constants.
#pragma once

#include <cstdint>

#include "llvm/ADT/StringRef.h"

namespace mgo::types {

class Constant {
 public:
  // False for the value of an expression that is not constant.
  explicit operator bool() const;

  // Each of these expects a value that the checker found representable in such a type.
  bool asBool() const;
  uint64_t asBits() const;  // An integer's low 64 bits, in two's complement.
  float asFloat32() const;
  double asFloat64() const;
  llvm::StringRef asString() const;
  bool isString() const;
  Constant real() const;
  Constant imag() const;
};

}  // namespace mgo::types
