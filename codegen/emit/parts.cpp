#include "codegen/emit/parts.h"

#include "codegen/emit/summary.h"
#include "codegen/ir/conventions.h"
#include "codegen/ir/method_symbols.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Transforms/Utils/GlobalStatus.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

template <>
struct llvm::GraphTraits<mgo::codegen::Parts::Node*> {
  using NodeRef = mgo::codegen::Parts::Node*;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef node) { return node->edges.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->edges.end(); }
  // NOLINTEND(readability-identifier-naming)
};

namespace mgo::codegen {

using namespace llvm;

namespace {

// In lowered instructions, of which a line of Go makes about ten, and a second of compiling takes about 30,000.
constexpr unsigned kSmallestPart = 2'000;
constexpr unsigned kUsualExcess = 2'000;  // Over kSmallestPart.
constexpr unsigned kLargestWholePackage = 6'000;
constexpr unsigned kLargestWholeCommand =
    30'000;  // The optimiser gains from seeing every use of a command's functions.
constexpr unsigned kLargestCopiedFunction = 250;
constexpr uint64_t kLargestCopiedVariable = 1 << 10;  // Bytes.

bool isDescriptor(const GlobalValue& global) { return describesType(global.getName()); }

bool isCopied(const GlobalValue& global) {
  if (!global.isDiscardableIfUnused()) return false;
  if (global.hasAvailableExternallyLinkage()) return true;
  if (const auto* data = dyn_cast<GlobalVariable>(&global)) return data->isConstant() && !isDescriptor(global);
  const auto& function = cast<Function>(global);
  return function.hasFnAttribute(Attribute::AlwaysInline) ||
         function.getAttributes().hasAttrSomewhere(Attribute::Nest) ||
         function.getInstructionCount() <= kLargestCopiedFunction;
}

bool leadsToCode(const Value* constant) {
  if (const auto* data = dyn_cast<GlobalVariable>(constant))
    return isCopied(*data) && leadsToCode(data->getInitializer());
  return isa<Function>(constant) || any_of(cast<User>(constant)->operands(), leadsToCode);
}

// The optimiser would find this out, if it saw the whole command. A closure must stay in one part, since its copies
// might not agree on what escapes.
void makeConstantIfNeverWritten(GlobalVariable& variable) {
  GlobalStatus status;
  if (variable.isDeclaration() || !variable.getName().starts_with("main.") || !variable.hasExternalLinkage() ||
      variable.getDataLayout().getTypeAllocSize(variable.getValueType()) > kLargestCopiedVariable ||
      leadsToCode(variable.getInitializer()) || GlobalStatus::analyzeGlobal(&variable, status) || status.IsCompared ||
      status.StoredType != GlobalStatus::NotStored)
    return;
  variable.setConstant(true);
  variable.setLinkage(GlobalValue::PrivateLinkage);
}

// Copies definitions to a module of their own, which shares the original's metadata.
class Copier final : ValueMaterializer {
 public:
  Copier(Module& to, function_ref<bool(const GlobalValue&)> defines) : to_(to), defines_(defines) {}

  GlobalValue* copy(GlobalValue& global) {
    auto* copied = cast<GlobalValue>(map(&global));
    for (; !unfilled_.empty(); unfilled_.pop_front()) {
      auto [from, to] = unfilled_.front();
      if (auto* function = dyn_cast<Function>(from))
        fill(*function, cast<Function>(*to));
      else
        fill(cast<GlobalVariable>(*from), cast<GlobalVariable>(*to));
    }
    return copied;
  }

 private:
  Constant* map(Constant* constant) { return isa<ConstantData>(constant) ? constant : mapper_.mapConstant(*constant); }

  Value* materialize(Value* value) override {
    auto* global = dyn_cast<GlobalValue>(value);
    if (!global) return nullptr;
    bool elsewhere = !global->isDeclaration() && !defines_(*global);
    auto linkage = elsewhere ? GlobalValue::ExternalLinkage : global->getLinkage();
    // These are numbered throughout the package, so their names would carry an edit to every part.
    StringRef name = global->hasPrivateLinkage() ? "" : global->getName();
    GlobalValue* copied = nullptr;
    if (auto* from = dyn_cast<Function>(global)) {
      Function* to = Function::Create(from->getFunctionType(), linkage, name, to_);
      to->copyAttributesFrom(from);
      to->setPrefixData(nullptr);
      if (elsewhere) to->addFnAttr(kPackageAttribute, to_.getName());
      copied = to;
    } else {
      auto* data = cast<GlobalVariable>(global);
      auto* to = new GlobalVariable(to_, data->getValueType(), data->isConstant(), linkage, nullptr, name, nullptr,
                                    GlobalValue::NotThreadLocal, data->getAddressSpace());
      to->copyAttributesFrom(data);
      copied = to;
    }
    if (!global->isDeclaration() && !elsewhere) unfilled_.emplace_back(global, copied);
    return copied;
  }

  void fill(GlobalVariable& from, GlobalVariable& to) {
    to.setInitializer(map(from.getInitializer()));
    if (MDNode* subject = from.getMetadata(LLVMContext::MD_associated))
      to.setMetadata(LLVMContext::MD_associated, mapper_.mapMDNode(*subject));
  }

  void fill(Function& from, Function& to) {
    to.copyMetadata(&from, 0);
    if (from.hasPrefixData()) to.setPrefixData(map(from.getPrefixData()));
    DenseMap<const Value*, Value*> locals;
    for (auto [argument, copied] : zip(from.args(), to.args())) locals[&argument] = &copied;
    for (BasicBlock& block : from) {
      BasicBlock* copied = BasicBlock::Create(to.getContext(), "", &to);
      locals[&block] = copied;
      for (Instruction& instruction : block) {
        Instruction* clone = instruction.clone();
        clone->insertInto(copied, copied->end());
        locals[&instruction] = clone;
      }
    }
    for (Instruction& instruction : instructions(to)) {
      instruction.setMetadata(LLVMContext::MD_callees, nullptr);  // It names functions of the other module.
      for (Use& operand : instruction.operands()) {
        if (auto* constant = dyn_cast<Constant>(operand))
          operand = map(constant);
        else if (Value* local = locals.lookup(operand))
          operand = local;
      }
      if (auto* phi = dyn_cast<PHINode>(&instruction)) {
        for (auto [i, block] : enumerate(phi->blocks())) phi->setIncomingBlock(i, cast<BasicBlock>(locals.at(block)));
      }
    }
  }

  Module& to_;
  function_ref<bool(const GlobalValue&)> defines_;
  ValueToValueMapTy globals_;
  ValueMapper mapper_{globals_, RF_None, nullptr, this};
  std::deque<std::pair<GlobalValue*, GlobalValue*>> unfilled_;
};

}  // namespace

bool isWorthCutting(const Module& lowered, bool command) {
  return lowered.getInstructionCount() > (command ? kLargestWholeCommand : kLargestWholePackage);
}

Parts::Parts(Module& module, bool command) : module_(module), command_(command) {
  if (command) for_each(module.globals(), makeConstantIfNeverWritten);
  for (GlobalValue& global : module.global_values()) {
    if (!global.isDeclaration()) nodeOf_[&global] = &nodes_.emplace_back(&global);
  }
  for (Node& node : nodes_) findEdges(node);
  placeFunctions();
  placeData([](const GlobalValue& global) { return !isDescriptor(global); });
  placeData(isDescriptor);
  for (size_t part = 0; part < size(); ++part) findShared(part);
}

void Parts::findEdges(Node& node) {
  SmallSetVector<User*, 32> users;
  auto addOperands = [&](User& user) {
    for (Value* operand : user.operands()) {
      if (isa<Constant>(operand) && !isa<ConstantData>(operand)) users.insert(cast<User>(operand));
    }
  };
  addOperands(*node.global);
  if (auto* function = dyn_cast<Function>(node.global)) for_each(instructions(function), addOperands);
  for (size_t i = 0; i < users.size(); ++i) {
    if (!isa<GlobalValue>(users[i]))
      addOperands(*users[i]);
    else if (Node* target = nodeOf_.lookup(users[i]))
      node.edges.push_back(target);
  }
}

void Parts::placeFunctions() {
  // The optimiser does not see into the data parts, so an order needs no edges from them. It does see into a method
  // table, and may inline a method that it finds there. So those edges count at first, but they do not tie a cycle.
  std::vector<std::pair<Node*, std::vector<Node*>>> setAside;
  auto setAsideEdges = [&](function_ref<bool(const GlobalValue&)> from) {
    for (Node& node : nodes_) {
      if (!node.edges.empty() && from(*node.global)) setAside.emplace_back(&node, std::exchange(node.edges, {}));
    }
  };
  setAsideEdges([](const GlobalValue& global) { return isa<GlobalVariable>(global) && !isCopied(global); });
  Node root;
  for (Node& node : nodes_) {
    if (isa<Function>(node.global) && !isCopied(*node.global)) root.edges.push_back(&node);
  }
  std::vector<Node*> order(po_begin(&root), po_end(&root));
  root.edges.assign(order.begin(), order.end() - 1);
  setAsideEdges([](const GlobalValue& global) { return global.getName().starts_with(kMethodTablePrefix); });

  parts_.emplace_back();
  unsigned size = 0;
  for (auto group = scc_begin(&root); (*group).front() != &root; ++group) {
    unsigned before = size;
    Node* last = nullptr;
    for (Node* node : *group) {
      auto* function = dyn_cast<Function>(node->global);
      if (!function || function->hasAvailableExternallyLinkage()) continue;
      size += function->getInstructionCount();
      if (!isCopied(*function)) place(*(last = node));
    }
    if (!last || size < kSmallestPart || xxh3_64bits(last->global->getName()) % kUsualExcess >= size - before) continue;
    parts_.emplace_back();
    size = 0;
  }
  if (parts_.back().members.empty()) parts_.pop_back();
  for (auto& [node, edges] : setAside) node->edges = std::move(edges);
}

void Parts::placeData(function_ref<bool(const GlobalValue&)> belongs) {
  parts_.emplace_back();
  for (Node& node : nodes_) {
    if (isa<GlobalVariable>(node.global) && !isCopied(*node.global) && belongs(*node.global)) place(node);
  }
}

void Parts::place(Node& node) {
  node.part = size() - 1;
  parts_.back().members.push_back(&node);
}

void Parts::findShared(size_t part) {
  SetVector<Node*> reached;
  size_t next = 0;
  for (Node* member : parts_[part].members) {
    unsigned promoted = 0;
    for (reached.insert(member); next < reached.size(); ++next) {
      Node& node = *reached[next];
      if (node.part.value_or(part) == part) {
        reached.insert_range(node.edges);
        continue;
      }
      node.shared = true;
      if (node.part < part && isa<Function>(node.global)) parts_[part].imports.insert(*node.part);
      if (!node.global->hasLocalLinkage()) continue;
      node.global->setName(module_.getName() + ":" + member->global->getName() + "." + Twine(promoted++));
      node.global->setLinkage(GlobalValue::ExternalLinkage);
    }
  }
}

std::unique_ptr<Module> Parts::extract(size_t part) const {
  auto module = std::make_unique<Module>(module_.getName(), module_.getContext());
  module->setTargetTriple(module_.getTargetTriple());
  module->setDataLayout(module_.getDataLayout());
  module->addModuleFlag(Module::Warning, "Debug Info Version", DEBUG_METADATA_VERSION);
  auto defines = [&](const GlobalValue& global) { return nodeOf_.at(&global)->part.value_or(part) == part; };
  Copier copier(*module, defines);
  std::vector<GlobalValue*> kept;
  for (const Node* member : parts_[part].members) {
    GlobalValue* copied = copier.copy(*member->global);
    if (member->shared && copied->isDiscardableIfUnused()) kept.push_back(copied);
    if (command_ && !member->shared) internalize(*copied);
  }
  if (!kept.empty()) appendToCompilerUsed(*module, kept);
  listOnlyUsedUnits(*module);
  return module;
}

}  // namespace mgo::codegen
