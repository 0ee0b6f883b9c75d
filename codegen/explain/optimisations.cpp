// Says what the optimiser did to each line.
//
// What became of a call is found by comparing the IR before and after, so it does not matter which pass did it, or
// whether one pass undid the work of another. The reasons, and what was done to loops, come from the passes' remarks.
#include <map>

#include "codegen/explain/remarks.h"
#include "codegen/explain/sites.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"

namespace mgo::codegen {

using namespace llvm;

namespace {

using Position = std::pair<SourceLine, unsigned>;  // With the column.

Position positionOf(const DILocation& at) { return {{at.getFilename().str(), at.getLine()}, at.getColumn()}; }

// A wrapper that the compiler made is not worth naming. What it calls is put down to the call of the wrapper.
const DILocation* outsideWrappers(const DILocation* at) {
  while (at && at->getInlinedAt() && at->getScope()->getSubprogram()->isArtificial()) at = at->getInlinedAt();
  return at;
}

// What stands at the position of one call, in all the copies of its line.
struct Calls {
  bool indirect = false;
  std::set<std::string> direct;
  std::set<std::string> inlined;
  std::set<std::string> onceInlined;            // Even if no instruction is left.
  std::map<std::string, std::string> refusals;  // For each callee, the inliner's last reason.
};

// The runtime's functions have notes of their own. The value of a function leads to an adapter, which is named after
// it.
void addCallee(std::set<std::string>& callees, StringRef function) {
  if (function.starts_with("mgo_") || function.starts_with("runtime.") || function.starts_with("llvm.") ||
      hasPurpose(function))
    return;
  function.consume_back("-value");
  callees.insert(plainName(function));
}

std::map<Position, Calls> findCalls(const Module& module) {
  std::map<Position, Calls> calls;
  for (const Function& function : module) {
    for (const Instruction& instruction : instructions(function)) {
      const DILocation* at = outsideWrappers(instruction.getDebugLoc());
      if (const auto* call = dyn_cast<CallInst>(&instruction); call && at) {
        Calls& here = calls[positionOf(*at)];
        here.indirect |= call->isIndirectCall();
        if (const auto* callee = dyn_cast<Function>(call->getCalledOperand())) {
          const DISubprogram* source = callee->getSubprogram();
          addCallee(here.direct, source ? source->getName() : callee->getName());
        }
      }
      while (at && at->getInlinedAt()) {
        StringRef callee = at->getScope()->getSubprogram()->getName();
        at = outsideWrappers(at->getInlinedAt());
        addCallee(calls[positionOf(*at)].inlined, callee);
      }
    }
  }
  return calls;
}

void describeCall(const SourceLine& where, bool wasIndirect, Calls after, std::vector<Note>& notes) {
  std::set<std::string> callees = after.direct;
  callees.insert(after.inlined.begin(), after.inlined.end());
  if (callees.empty()) callees = after.onceInlined;
  if (wasIndirect && !callees.empty()) {
    notes.push_back({where, Note::Kind::kDirect,
                     "devirtualised: the callee is known to be " + join(callees, " or ") +
                         (after.indirect ? " on some paths, and is looked up on others" : "")});
  }
  for (const std::string& callee : callees) {
    bool called = after.direct.contains(callee);
    auto add = [&](const std::string& text) { notes.push_back({where, Note::Kind::kInline, callee + text}); };
    if (after.inlined.contains(callee))
      add(called ? " is inlined in some copies of this line, and called in others" : " is inlined");
    else if (!called)
      add(" is inlined, and none of its instructions is left");
    else if (after.refusals.contains(callee))
      add(" is not inlined, since " + after.refusals[callee]);
  }
}

}  // namespace

std::vector<Note> readOptimisations(StringRef lowered, StringRef optimized, const Subject& subject) {
  LLVMContext context;
  std::map<Position, Calls> before = findCalls(*cantFail(parseBitcodeFile({lowered, "lowered"}, context)));
  std::unique_ptr<Module> module = cantFail(parseBitcodeFile({optimized, "explained"}, context));
  std::map<Position, Calls> after = findCalls(*module);

  std::vector<Note> notes;
  for (const Remark& remark : remarksIn(*module)) {
    SourceLine where{remark.file, remark.line};
    if (!subject.lines.contains(where)) continue;
    Calls& calls = after[{where, remark.column}];
    std::string variable = remark.subject.empty() ? "a value" : remark.subject;
    switch (remark.kind) {
      case Remark::Kind::kInlined:
        addCallee(calls.onceInlined, remark.subject);
        break;
      case Remark::Kind::kNotInlined:
        calls.refusals[plainName(remark.subject)] = remark.detail;
        break;
      case Remark::Kind::kVectorised:
        notes.push_back({where, Note::Kind::kVector, "one instruction does " + remark.detail + " iterations at once"});
        break;
      case Remark::Kind::kLoadHoisted:
        notes.push_back(
            {where, Note::Kind::kHoist,
             variable + " is loaded once, before the loop, which would not see another goroutine change it"});
        break;
      case Remark::Kind::kStoreSunk:
        notes.push_back({where, Note::Kind::kHoist, variable + " stays in a register, and is stored after the loop"});
        break;
    }
  }
  for (const auto& [position, written] : before) {
    if (subject.lines.contains(position.first) && (written.indirect || !written.direct.empty()))
      describeCall(position.first, written.indirect, after[position], notes);
  }
  return notes;
}

}  // namespace mgo::codegen
