// Reads a module's IR and says, line by line, what the source became.
#include <map>

#include "codegen/explain/sites.h"
#include "codegen/passes/passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;
using enum Note::Kind;

namespace {

struct Purpose {
  StringLiteral prefix;
  Note::Kind kind;
  StringLiteral text;
};

const Purpose* purposeOf(StringRef function) {
  static constexpr Purpose kPurposes[] = {
#include "codegen/explain/runtime_calls.def"
  };
  const Purpose* found = find_if(kPurposes, [&](const Purpose& known) { return function.starts_with(known.prefix); });
  return found == std::end(kPurposes) ? nullptr : found;
}

SourceLine headingOf(const DISubprogram& function) { return {function.getFilename().str(), function.getLine()}; }

// A loop with a bounds check may have a copy that keeps it, and runs only if a test before the loop fails.
StringRef howOftenChecked(const BasicBlock* panic, const LoopInfo& loops) {
  SmallVector<const BasicBlock*> tests(predecessors(panic));
  const Loop* loop = nullptr;
  while (!tests.empty() && !loop) {
    const BasicBlock* block = tests.pop_back_val();
    loop = loops.getLoopFor(block);
    if (!loop && block->getSingleSuccessor()) append_range(tests, predecessors(block));
  }
  return !loop                                         ? ""
         : getBooleanLoopAttribute(loop, kCheckedCopy) ? ", tested once before the loop"
                                                       : ", tested in every iteration";
}

class Reader {
 public:
  explicit Reader(const Subject& subject) : subject_(subject) {
    for (const SourceLine& line : subject.lines) files_.insert(line.file);
  }

  void read(Function& function) {
    DominatorTree dominators(function);
    LoopInfo loops(dominators);
    compiled_.insert(headingOf(*function.getSubprogram()));
    for (Instruction& instruction : instructions(function)) {
      noteInlining(instruction.getDebugLoc());
      Site site = locate(instruction.getDebugLoc(), subject_);
      if (site.where.line == 0) continue;
      // An operation is known by its name even if it is all inline. What it does inside is its own affair.
      const Purpose* inlined = purposeOf(site.inlined);
      if (inlined) addPurpose(site.where, site.inlined, *inlined, inlined->kind == kCall ? " (inlined)" : "");
      auto* call = dyn_cast<CallInst>(&instruction);
      if (StringRef origin = annotationOf(instruction); !call && purposeOf(origin))
        addPurpose(site.where, origin, *purposeOf(origin), site.inlined.empty() ? " (inlined)" : site.within());
      if (!call) continue;
      if (!inlined) readCall(*call, site, loops);
      readStackMap(*call, site);
    }
  }

  std::vector<Note> finish() {
    for (const auto& [call, pointers] : live_) {
      std::vector<std::string> names(pointers.names.begin(), pointers.names.end());
      if (pointers.unnamed > 0)
        names.push_back(pointers.unnamed == 1 ? "1 temporary" : std::to_string(pointers.unnamed) + " temporaries");
      add(call.first, kLive, "during " + call.second + ": " + join(names, ", "));
    }
    for (const SourceLine& heading : subject_.functions) {
      const std::set<std::string>& callers = inlinedInto_[heading];
      if (!callers.empty())
        add(heading, kCode, Twine(compiled_.contains(heading) ? "also " : "") + "inlined into " + join(callers, ", "));
      else if (!compiled_.contains(heading))
        add(heading, kCode, "none: it is never used, or nothing was left of it after inlining");
    }
    return {notes_.begin(), notes_.end()};
  }

 private:
  struct Pointers {
    std::set<std::string> names;
    size_t unnamed = 0;
  };

  void add(const SourceLine& where, Note::Kind kind, const Twine& text) { notes_.insert({where, kind, text.str()}); }

  void addPurpose(const SourceLine& where, StringRef function, const Purpose& purpose, StringRef more) {
    if (!purpose.text.empty())
      add(where, purpose.kind, (purpose.kind == kCall ? function + " " : Twine()) + purpose.text + more);
  }

  void noteInlining(const DILocation* at) {
    for (; at && at->getInlinedAt(); at = at->getInlinedAt()) {
      const DISubprogram* callee = at->getScope()->getSubprogram();
      const DISubprogram* caller = at->getInlinedAt()->getScope()->getSubprogram();
      if (callee->isArtificial() || callee->getName().contains(".func") || callee->getName().contains("-range"))
        continue;
      inlinedInto_[headingOf(*callee)].insert(caller->getName() == callee->getName() ? "itself"
                                                                                     : plainName(caller->getName()));
    }
  }

  // The user's variable that has this value, or lives at this address. The outermost is the best known.
  std::pair<StringRef, bool> variableOf(Value* value) const {
    SmallVector<DbgVariableRecord*> records;
    findDbgUsers(value, records);
    erase_if(records,
             [&](DbgVariableRecord* record) { return !files_.contains(record->getVariable()->getFilename()); });
    if (records.empty()) return {};
    const DbgVariableRecord* best = *min_element(records, [](DbgVariableRecord* a, DbgVariableRecord* b) {
      auto rank = [](DbgVariableRecord* r) {
        return std::tuple(!r->isDbgDeclare(), r->getDebugLoc().getInlinedAt() != nullptr, r->getVariable()->getLine());
      };
      return rank(a) < rank(b);
    });
    return {best->getVariable()->getName(), best->isDbgDeclare()};
  }

  void readCall(CallInst& call, const Site& site, const LoopInfo& loops) {
    if (const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand())) {
      if (assembly->getAsmString().contains("mgo_write_barrier"))
        add(site.where, kBarrier, "stores a pointer, and tells the collector if it is marking" + site.within());
      return;
    }
    std::string name = call.getCalledFunction() ? plainName(call.getCalledFunction()->getName()) : "";
    if (call.hasMetadata(kEscapeMetadata)) return add(site.where, kHeap, describeAllocation(call, site));
    const Purpose* purpose = purposeOf(name);
    if (purpose)
      addPurpose(site.where, name, *purpose,
                 (purpose->kind == kBounds ? howOftenChecked(call.getParent(), loops).str() : "") + site.within());
    else if (site.inlined.empty() && (name.starts_with("mgo_") || name.starts_with("runtime.")))
      add(site.where, kCall, name);
  }

  std::string describeAllocation(CallInst& call, const Site& site) const {
    // An allocation with a fast path ends in a merge.
    Value* object = &call;
    if (call.hasOneUse() && isa<PHINode>(call.user_back())) object = call.user_back();
    StringRef variable = variableOf(object).first;
    StringRef name = object->getName();
    std::string what = !annotationOf(call).empty()     ? annotationOf(call).str()
                       : name.starts_with("box")       ? "a value in an interface"
                       : name.starts_with("closure")   ? "a closure"
                       : name.starts_with("arguments") ? "the array of variadic arguments"
                       : variable.empty()              ? "a new object"
                                                       : "what " + variable.str() + " points to";
    const MDNode& escape = *call.getMetadata(kEscapeMetadata);
    uint64_t line = mdconst::extract<ConstantInt>(escape.getOperand(1))->getZExtValue();
    std::string text = what + site.within() + ", since it " + cast<MDString>(escape.getOperand(0))->getString().str();
    // The line is one of the file that allocates.
    return line == 0 || line == site.where.line || !site.inlined.empty() ? text
                                                                         : text + " on line " + std::to_string(line);
  }

  void readStackMap(CallInst& call, const Site& site) {
    auto bundle = call.getOperandBundle(LLVMContext::OB_deopt);
    if (!bundle || bundle->Inputs.empty()) return;
    std::string callee = call.getCalledFunction() ? plainName(call.getCalledFunction()->getName()) : "the call";
    Pointers& pointers = live_[{site.where, !site.inlined.empty()             ? site.inlined
                                            : callee.starts_with("mgo_alloc") ? "the allocation"
                                                                              : callee}];
    size_t unnamed = 0;
    for (Value* pointer : bundle->Inputs) {
      auto [variable, declared] = variableOf(pointer);
      if (variable.empty())
        ++unnamed;
      else
        pointers.names.insert((declared ? "&" : "") + variable.str());
    }
    pointers.unnamed = std::max(pointers.unnamed, unnamed);
  }

  const Subject& subject_;
  std::set<StringRef> files_;
  std::set<Note> notes_;
  std::set<SourceLine> compiled_;  // The headings of the functions that are in the module.
  std::map<SourceLine, std::set<std::string>> inlinedInto_;
  std::map<std::pair<SourceLine, std::string>, Pointers> live_;  // Copies of one call are taken together.
};

}  // namespace

bool hasPurpose(StringRef function) { return purposeOf(function) != nullptr; }

std::vector<Note> readNotes(StringRef bitcode, const Subject& subject) {
  LLVMContext context;
  std::unique_ptr<Module> module = cantFail(parseBitcodeFile({bitcode, "explained"}, context));
  Reader reader(subject);
  for (Function& function : *module) {
    if (!function.isDeclaration()) reader.read(function);
  }
  return reader.finish();
}

}  // namespace mgo::codegen
