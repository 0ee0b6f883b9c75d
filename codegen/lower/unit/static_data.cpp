#include "codegen/lower/unit/static_data.h"

namespace mgo::codegen {

llvm::GlobalVariable* StaticData::newGlobal(llvm::Constant* value, bool constant, const llvm::Twine& name) {
  auto* global = new llvm::GlobalVariable(module_, value->getType(), constant, llvm::GlobalValue::PrivateLinkage, value,
                                          name, nullptr, llvm::GlobalValue::NotThreadLocal, kGoAddressSpace);
  global->setAlignment(llvm::Align(kWordSize));
  if (constant) global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
  return global;
}

llvm::GlobalVariable* StaticData::variable(const Var* variable) {
  StringRef other = variable->package->linknames.lookup(variable);
  std::string name =
      Names::linkable(other.empty() ? Names::prefixOf(variable->package) + variable->name.str() : other.str()) +
      Names::suffixOf(variable->input);
  if (llvm::GlobalVariable* known = module_.getNamedGlobal(name)) return known;
  llvm::GlobalVariable* global =
      newGlobal(llvm::Constant::getNullValue(representations_.of(variable->type).memory), false, name);
  global->setLinkage(llvm::GlobalValue::ExternalLinkage);
  if (variable->package != &package_ || variable->input != package_.input) {
    global->setInitializer(nullptr);
    return global;
  }
  if (auto found = package_.embedded.find(variable->range.begin); found != package_.embedded.end())
    global->replaceInitializer(embeddedValue(variable->type, found->second));
  // Of the variables that //go:linkname joins, the one with an initial value is the definition.
  auto sets = [&](const Initializer& step) { return llvm::is_contained(step.targets, variable); };
  if (package_.linknames.contains(variable) && llvm::none_of(package_.initializers, sets))
    global->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
  sourceMap_.addGlobal(*global, variable);
  return global;
}

Value StaticData::constant(const Constant& value, const Type* type) {
  const auto& leaves = representations_.of(type).leaves;
  auto real = [&](const Constant& part) {
    return llvm::ConstantFP::get(leaves[0].type, leaves[0].type->isFloatTy() ? part.asFloat32() : part.asFloat64());
  };
  if (isBoolean(type)) return {type, {llvm::ConstantInt::getBool(leaves[0].type, value.asBool())}};
  if (isFloat(type)) return {type, {real(value)}};
  if (isComplex(type)) return {type, {real(value.real()), real(value.imag())}};
  if (isString(type))
    return {type, {stringData(value.asString()), llvm::ConstantInt::get(leaves[1].type, value.asString().size())}};
  return {type, {llvm::ConstantInt::get(leaves[0].type, value.asBits(), /*IsSigned=*/false, /*ImplicitTrunc=*/true)}};
}

llvm::Constant* StaticData::stringData(StringRef text) {
  if (text.empty()) return llvm::ConstantPointerNull::get(goPointerType(module_.getContext()));
  llvm::Constant*& known = strings_[text];
  if (!known) {
    llvm::GlobalVariable* global =
        newGlobal(llvm::ConstantDataArray::getString(module_.getContext(), text, false), true, "string");
    global->setAlignment(llvm::Align(1));
    known = global;
  }
  return known;
}

llvm::Constant* StaticData::zeroSized() {
  llvm::Type* word = llvm::Type::getInt64Ty(module_.getContext());
  return module_.getOrInsertGlobal("mgo_zero_sized", word, [&] {
    llvm::GlobalVariable* global = newGlobal(llvm::Constant::getNullValue(word), true, "mgo_zero_sized");
    global->setInitializer(nullptr);
    global->setLinkage(llvm::GlobalValue::ExternalLinkage);
    return global;
  });
}

llvm::Constant* StaticData::zeros(uint64_t size) {
  constexpr uint64_t kSmallest = 256;
  size = std::max(kSmallest, llvm::PowerOf2Ceil(size));
  auto* type = llvm::ArrayType::get(llvm::Type::getInt8Ty(module_.getContext()), size);
  return sharedConstant(module_, "zeros:" + llvm::Twine(size), llvm::Constant::getNullValue(type));
}

llvm::Constant* StaticData::constantData(const Value& value) {
  if (representations_.of(value.type).large || !llvm::all_of(value.leaves, llvm::IsaPred<llvm::Constant>))
    return nullptr;
  Image data = image(value.type);
  data.setValue(0, representations_.of(value.type), value);
  llvm::Constant* contents = data.finish();
  llvm::Constant*& global = constants_[contents];
  if (!global) global = newGlobal(contents, true, "constant");
  return global;
}

}  // namespace mgo::codegen
