// Package-level variables and constant data.
#include "codegen/lower/package.h"

namespace mgo::codegen {

using namespace types;

llvm::GlobalVariable* PackageLowering::newGlobal(llvm::Constant* value, bool constant, const llvm::Twine& name) {
  auto* global = new llvm::GlobalVariable(module, value->getType(), constant, llvm::GlobalValue::PrivateLinkage, value,
                                          name, nullptr, llvm::GlobalValue::NotThreadLocal, kGoAddressSpace);
  global->setAlignment(llvm::Align(kWordSize));
  if (constant) global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  return global;
}

llvm::GlobalVariable* PackageLowering::variable(const Var* variable) {
  llvm::StringRef other = variable->package->linknames.lookup(variable);
  std::string name =
      Names::linkable(other.empty() ? Names::prefixOf(variable->package) + variable->name.str() : other.str());
  if (llvm::GlobalVariable* known = module.getNamedGlobal(name)) return known;
  llvm::GlobalVariable* global = newGlobal(llvm::Constant::getNullValue(of(variable->type).memory), false, name);
  global->setLinkage(llvm::GlobalValue::ExternalLinkage);
  if (variable->package != &package) {
    global->setInitializer(nullptr);
    return global;
  }
  if (auto found = package.embedded.find(variable->range.begin); found != package.embedded.end())
    global->replaceInitializer(embeddedValue(variable->type, found->second));
  // Of the variables that //go:linkname joins, the one with an initial value is the definition.
  auto sets = [&](const Initializer& step) { return llvm::is_contained(step.targets, variable); };
  if (package.linknames.contains(variable) && llvm::none_of(package.initializers, sets))
    global->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  sourceMap.addGlobal(*global, variable);
  return global;
}

Value PackageLowering::constant(const Constant& value, const Type* type) {
  const auto& leaves = of(type).leaves;
  auto real = [&](const Constant& part) {
    return leaves[0].type->isFloatTy() ? llvm::ConstantFP::get(context, llvm::APFloat(part.asFloat32()))
                                       : llvm::ConstantFP::get(context, llvm::APFloat(part.asFloat64()));
  };
  if (isBoolean(type)) return {type, {llvm::ConstantInt::getBool(context, value.asBool())}};
  if (isFloat(type)) return {type, {real(value)}};
  if (isComplex(type)) return {type, {real(value.real()), real(value.imag())}};
  if (isString(type))
    return {type, {stringData(value.asString()), llvm::ConstantInt::get(leaves[1].type, value.asString().size())}};
  return {type, {llvm::ConstantInt::get(context, llvm::APInt(64, value.asBits()).trunc(of(type).size * CHAR_BIT))}};
}

llvm::Constant* PackageLowering::stringData(llvm::StringRef text) {
  if (text.empty()) return llvm::ConstantPointerNull::get(pointerType);
  llvm::Constant*& known = strings_[text];
  if (!known) {
    llvm::GlobalVariable* global = newGlobal(llvm::ConstantDataArray::getString(context, text, false), true, "string");
    global->setAlignment(llvm::Align(1));
    known = global;
  }
  return known;
}

llvm::Constant* PackageLowering::zeros(uint64_t size) {
  constexpr uint64_t kSmallest = 256;
  size = std::max(kSmallest, llvm::PowerOf2Ceil(size));
  auto* type = llvm::ArrayType::get(llvm::Type::getInt8Ty(context), size);
  return sharedConstant(module, "zeros:" + llvm::Twine(size), llvm::Constant::getNullValue(type));
}

llvm::Constant* PackageLowering::constantData(const Value& value) {
  if (of(value.type).large || !llvm::all_of(value.leaves, llvm::IsaPred<llvm::Constant>)) return nullptr;
  Image data = image(value.type);
  for (auto [leaf, scalar] : llvm::zip(of(value.type).leaves, value.leaves))
    data.set(leaf.offset, llvm::cast<llvm::Constant>(scalar));
  llvm::Constant* contents = data.finish();
  llvm::Constant*& global = constants_[contents];
  if (!global) global = newGlobal(contents, true, "constant");
  return global;
}

}  // namespace mgo::codegen
