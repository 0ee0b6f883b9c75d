// The LLVM module of one package, with the parts that know what is in it. Each part is given only earlier ones.
#pragma once

#include "codegen/lower/unit/functions.h"
#include "codegen/lower/unit/static_data.h"

namespace mgo::codegen {

struct Unit {
  Unit(const Input& input, const Options& options, llvm::Module& module)
      : input(input), modes(options.modes), module(module), sourceMap(module, input, names, options) {}

  const Representation& of(const Type* type) { return representations.of(type); }
  llvm::Constant* layout(const Type* type) { return layoutOf(module, of(type).memory); }
  const Object* runtimeObject(StringRef name) const { return require("runtime", name); }
  const Object* abiObject(StringRef name) const { return require("internal/abi", name); }

  const Input& input;
  const Modes modes;
  llvm::Module& module;
  llvm::LLVMContext& context = module.getContext();
  const Package& package = input.package;
  TypeContext& types = input.types;
  const Signature* const niladic = types.signatureOf({}, {}, false);  // func()
  llvm::PointerType* const pointerType = goPointerType(context);

  Representations representations{types, context};
  Names names;
  SourceMap sourceMap;
  Promises promises;
  StaticData data{module, input, representations, sourceMap};
  Functions functions{module, input, representations, names, promises};

 private:
  const Object* require(StringRef path, StringRef name) const {
    if (const Object* object = input.lookup(path, name)) return object;
    llvm::reportFatalInternalError("the library lacks " + path + "." + name);
  }
};

// Type descriptors and itabs, in descriptors.cpp.
llvm::Constant* descriptor(Unit& unit, const Type* type);
llvm::Constant* typeWord(Unit& unit, const Type* interface, const Type* dynamic);  // A descriptor or an itab.
llvm::Constant* mapSlots(Unit& unit, const Map* type);
// For an input at a prompt: describes again, with strong symbols, the types to which it gives methods.
void reviseDescriptors(Unit& unit);
uint64_t kindOf(Unit& unit, const Type* type);  // As an abi.Kind.
// The package that describes T and *T for everyone. Null for a type that is described wherever it is needed.
const Package* describerOf(const Type* type);

}  // namespace mgo::codegen
