// Functions that only adapt a call: promoted methods, method values, and functions used as values.
#include "codegen/lower/function.h"

namespace mgo::codegen {

using namespace types;
using llvm::cast;

namespace {

std::string methodSuffix(const Member& member) {
  return "." + (member.package ? member.package->path + "." : "") + member.name.str();
}

// Tracebacks give no type arguments.
std::string tracebackName(std::string receiver, const Member& member) {
  size_t open = receiver.find('[');
  if (open != std::string::npos) receiver.replace(open + 1, receiver.rfind(']') - open - 1, "...");
  return receiver + "." + member.name.str();
}

}  // namespace

llvm::Function* PackageLowering::method(const Type* receiver, const Member& member) {
  const auto* pointer = llvm::dyn_cast<Pointer>(receiver);
  bool declaredHere = member.kind == Member::Kind::kMethod && member.path.empty();
  if (declaredHere && member.pointerReceiver == (pointer != nullptr))
    return function(member.method, member.owner->typeArgs);

  FunctionSpec spec{.symbol = names.receiverSymbol(receiver) + methodSuffix(member),
                    .tracebackName = tracebackName(names.receiverSymbol(receiver), member),
                    .signature = cast<Signature>(member.type),
                    .receiver = receiver,
                    .wrapper = true};
  return synthesize(spec, [=, this](FunctionLowering& f) {
    Value self = f.arguments[0];
    if (declaredHere) {
      f.panicIf(f.builder.CreateIsNull(self.scalar()), "panicwrap",
                {f.string(member.owner->name->package->path + "." + names.reflectedName(member.owner)),
                 f.string(member.name)});
    }
    Call call = f.bindMethod(f.spill(self), member);
    llvm::append_range(call.arguments, llvm::drop_begin(f.arguments));
    f.finish(f.emit(call));
  });
}

llvm::Function* PackageLowering::boundMethod(const Type* receiver, const Member& member) {
  FunctionSpec spec{.symbol = names.receiverSymbol(receiver) + methodSuffix(member) + "-fm",
                    .tracebackName = tracebackName(names.receiverSymbol(receiver), member) + "-fm",
                    .signature = cast<Signature>(member.type),
                    .closure = true,
                    .wrapper = true};
  return synthesize(spec, [=](FunctionLowering& f) {
    Call call = f.bindMethod(f.spill(f.captured({receiver})[0]), member);
    llvm::append_range(call.arguments, f.arguments);
    f.finish(f.emit(call));
  });
}

llvm::Constant* PackageLowering::functionValue(llvm::Function* function, const Signature* signature) {
  FunctionSpec spec{.symbol = function->getName().str() + "-value",
                    .tracebackName = tracebackNames_.lookup(function),
                    .signature = signature,
                    .closure = true,
                    .wrapper = true};
  llvm::Function* adapter = synthesize(spec, [=](FunctionLowering& f) {
    f.finish(f.emit({signature, function, nullptr, f.arguments}));
    // See bypassAdapters. An entry point of the C++ runtime has another convention, and so needs its adapter.
    if (function->getCallingConv() == llvm::CallingConv::Swift)
      f.builder.GetInsertBlock()->getParent()->setPrefixData(function);
  });
  return staticClosure(adapter);
}

llvm::Constant* PackageLowering::staticClosure(llvm::Function* code) {
  llvm::GlobalVariable* closure = sharedConstant(module, "closure:" + code->getName(), code);
  closure->setLinkage(sharedLinkage());
  return closure;
}

}  // namespace mgo::codegen
