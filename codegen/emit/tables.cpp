#include "codegen/emit/tables.h"

#include <map>

#include "codegen/ir/relative_lines.h"
#include "codegen/passes/passes.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/GCMetadata.h"
#include "llvm/CodeGen/GCMetadataPrinter.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/StackMaps.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbolELF.h"
#include "runtime/abi/tables.h"

namespace mgo::codegen {

using namespace llvm;
using target::kMachine;

namespace {

constexpr const char* kStrategyName = "mgo";
constexpr const char* kDetailedFlag = "mgo.detailed-lines";
constexpr unsigned kMaskBits = 8;  // The width of the register masks in abi::StackMap and abi::FunctionInfo.

uint32_t maskOf(unsigned dwarfRegister) {
  const unsigned* found = find(kMachine.savedRegisters, dwarfRegister);
  if (found == kMachine.savedRegisters.end())
    reportFatalInternalError("a pointer spends a call in a register that the callee may change");
  return 1U << (found - kMachine.savedRegisters.begin());
}

struct FunctionFacts {
  const DISubprogram* source = nullptr;
  MCSymbol* start = nullptr;
  MCSymbol* end = nullptr;
  uint32_t savedRegisters = 0;
  bool assembly = false;
  int64_t stackOffset = 0;  // The stack pointer less the frame pointer.
  SmallVector<std::pair<MCSymbol*, MCSymbol*>> restarts;
  SmallVector<std::pair<MCSymbol*, const DILocation*>> lines;
  size_t callCount = 0;
};

// LLVM hands this to the printer below, so it carries what the printer needs.
struct Strategy : GCStrategy {
  Strategy() { UseStatepoints = UsesMetadata = true; }
  // LLVM is to relocate nothing.
  std::optional<bool> isGCManagedPointer(const Type*) const override { return false; }

  std::vector<FunctionFacts> functions;
  std::vector<const DILocation*> positions;  // By statepoint ID.
};

const DILocation* locationOf(const MachineInstr& instruction) {
  const DILocation* location = instruction.getDebugLoc();
  return location && location->getLine() != 0 && !instruction.isMetaInstruction() ? location : nullptr;
}

const DILocation* lastLocation(const MachineBasicBlock& block) {
  for (const MachineInstr& instruction : reverse(block)) {
    if (const DILocation* location = locationOf(instruction)) return location;
  }
  return nullptr;
}

// Outside loops a line takes little time, so there it is enough to know the function, unless the line makes a call.
bool needsSite(const MachineInstr& instruction, const DILocation* location, const DILocation* last, bool inLoop) {
  if (!last || location->getInlinedAt() != last->getInlinedAt()) return true;
  return location->getLine() != last->getLine() && (inLoop || instruction.isCall());
}

// Labels the finished machine code, and notes the shape of each frame.
class FactsPass : public MachineFunctionPass {
 public:
  explicit FactsPass(std::vector<const DILocation*> positions)
      : MachineFunctionPass(id_), positions_(std::move(positions)) {}

  void getAnalysisUsage(AnalysisUsage& usage) const override {
    usage.setPreservesAll();
    usage.addRequired<GCModuleInfo>();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(MachineFunction& function) override {
    auto& strategy = static_cast<Strategy&>(*getAnalysis<GCModuleInfo>().getGCStrategy(kStrategyName));
    if (strategy.functions.empty()) strategy.positions = std::move(positions_);
    auto label = [&](MachineBasicBlock& block, MachineBasicBlock::iterator before) {
      MCSymbol* symbol = function.getContext().createTempSymbol();
      BuildMI(block, before, DebugLoc(), function.getSubtarget().getInstrInfo()->get(TargetOpcode::ANNOTATION_LABEL))
          .addSym(symbol);
      return symbol;
    };

    FunctionFacts& facts = strategy.functions.emplace_back();
    facts.source = function.getFunction().getSubprogram();
    facts.assembly = function.getFunction().hasFnAttribute(Attribute::Naked);
    MachineDominatorTree dominators(function);
    MachineLoopInfo loops(dominators);
    const MachineLoop* marked = nullptr;
    const DILocation* line = nullptr;
    bool detailed = function.getFunction().getParent()->getModuleFlag(kDetailedFlag);
    for (MachineBasicBlock& block : function) {
      const MachineLoop* loop = loops.getLoopFor(&block);
      if (const DILocation* location = !detailed && loop && loop != marked ? lastLocation(block) : nullptr) {
        facts.lines.emplace_back(label(block, block.begin()), location);
        marked = loop;
      }
      bool panics = block.succ_empty() && !block.isReturnBlock() && !block.isEntryBlock();  // It takes no time.
      for (MachineInstr& instruction : make_early_inc_range(block)) {
        const DILocation* location = detailed ? locationOf(instruction) : nullptr;
        if (location && needsSite(instruction, location, line, loop)) {
          bool isSite = instruction.getOpcode() == TargetOpcode::STATEPOINT;
          if (!panics && !isSite) facts.lines.emplace_back(label(block, instruction), location);
          if (!panics || isSite) line = location;
        }
        facts.callCount += instruction.getOpcode() == TargetOpcode::STATEPOINT;
        StringRef text = instruction.isInlineAsm() ? instruction.getOperand(0).getSymbolName() : "";
        if (text.starts_with(target::kLocatedComment))
          facts.lines.emplace_back(label(block, instruction), instruction.getDebugLoc());
        if (text.starts_with(target::kRestartComment))
          facts.restarts.emplace_back(label(block, instruction), label(block, std::next(instruction.getIterator())));
      }
    }
    facts.start = label(function.front(), function.front().begin());
    facts.end = label(function.back(), function.back().end());

    const MachineFrameInfo& frame = function.getFrameInfo();
    facts.stackOffset = kMachine.linkBytes - static_cast<int64_t>(frame.getStackSize());
    for (const CalleeSavedInfo& saved : frame.getCalleeSavedInfo())
      facts.savedRegisters |= maskOf(function.getSubtarget().getRegisterInfo()->getDwarfRegNum(saved.getReg(), false));
    return true;
  }

 private:
  static inline char id_ = 0;
  std::vector<const DILocation*> positions_;
};

class TableWriter {
 public:
  TableWriter(AsmPrinter& printer, const Strategy& strategy)
      : out_(*printer.OutStreamer), context_(printer.OutContext), strategy_(strategy) {}

  void write(const FunctionFacts& function, ArrayRef<StackMaps::CallsiteInfo> calls) {
    // The positions and maps of a function's calls are in a section that only its FunctionInfo refers to.
    MCSection* details = newSection(".rodata.calls", nullptr);
    out_.switchSection(details);
    out_.emitValueToAlignment(Align(sizeof(uint32_t)));
    std::map<std::vector<int32_t>, MCSymbol*> maps;
    std::map<std::vector<Frame>, MCSymbol*> positions;
    auto once = [&](auto& known, const auto& key) {
      MCSymbol*& symbol = known[key];
      if (!symbol) writeRecord(symbol = context_.createTempSymbol(), key);
      return symbol;
    };
    MCSymbol* own = once(positions, framesAt(nullptr, function));
    SmallVector<std::pair<MCSymbol*, MCSymbol*>> parts;
    for (const StackMaps::CallsiteInfo& call : calls)
      parts.emplace_back(once(positions, framesAt(strategy_.positions[call.ID], function)),
                         once(maps, rootsAt(call, function)));
    SmallVector<MCSymbol*> linePositions;
    for (auto [start, location] : function.lines)
      linePositions.push_back(once(positions, framesAt(location, function)));

    MCSymbol* callSites = context_.createTempSymbol();
    out_.emitLabel(callSites);
    for (auto [call, part] : zip(calls, parts)) {
      out_.emitValue(call.CSOffsetExpr, sizeof(uint32_t));
      address(part.first);
      address(part.second);
    }
    for (auto [line, position] : zip(function.lines, linePositions)) {
      out_.emitAbsoluteSymbolDiff(line.first, function.start, sizeof(uint32_t));
      address(position);
    }
    out_.emitInt32(abi::LineSite::kEnd);

    out_.switchSection(newSection("mgo_functions", function.start));
    range(function.start, function.end);
    address(own);
    address(callSites);
    out_.emitInt32(function.savedRegisters | uint32_t{function.assembly} << (kMaskBits - 1) |
                   calls.size() << kMaskBits);

    if (!function.restarts.empty()) out_.switchSection(newSection("mgo_restarts", function.start));
    for (auto [start, end] : function.restarts) range(start, end);
  }

 private:
  // An abi::SourcePosition.
  struct Frame {
    MCSymbol* function;
    MCSymbol* firstLine;  // If there is one, the linker adds it to the line.
    uint32_t line;
    auto operator<=>(const Frame&) const = default;
  };

  MCSection* newSection(StringRef name, MCSymbol* code) {
    MCSection* section =
        context_.getELFSection(name, ELF::SHT_PROGBITS, ELF::SHF_ALLOC | (code ? ELF::SHF_LINK_ORDER : 0), 0, "", false,
                               nextSection_++, static_cast<MCSymbolELF*>(code));
    section->setAlignment(Align(sizeof(uint32_t)));
    return section;
  }

  void address(MCSymbol* symbol) { out_.emitSymbolValue(symbol, sizeof(uint32_t)); }

  void range(MCSymbol* start, MCSymbol* end) {
    address(start);
    out_.emitAbsoluteSymbolDiff(end, start, sizeof(uint32_t));
  }

  void writeRecord(MCSymbol* label, ArrayRef<int32_t> words) {
    out_.emitLabel(label);
    for (int32_t word : words) out_.emitInt32(static_cast<uint32_t>(word));
  }

  void writeRecord(MCSymbol* label, ArrayRef<Frame> frames) {
    out_.emitLabel(label);
    for (auto [function, firstLine, line] : frames) {
      address(function);
      const MCExpr* value = MCConstantExpr::create(line, context_);
      if (firstLine) value = MCBinaryExpr::createAdd(MCSymbolRefExpr::create(firstLine, context_), value, context_);
      out_.emitValue(value, sizeof(uint32_t));
    }
  }

  // An abi::StackMap.
  static std::vector<int32_t> rootsAt(const StackMaps::CallsiteInfo& call, const FunctionFacts& function) {
    using Location = StackMaps::Location;
    uint32_t registers = 0;
    std::vector<int32_t> words;
    for (const Location& location : call.Locations) {
      if (location.Type == Location::Constant || location.Type == Location::ConstantIndex) continue;
      if (location.Type == Location::Register)
        registers |= maskOf(location.Reg);
      else if (location.Type == Location::Indirect && location.Reg == kMachine.framePointer)
        words.push_back(location.Offset);
      else if (location.Type == Location::Indirect && location.Reg == kMachine.stackPointer)
        words.push_back(static_cast<int32_t>(location.Offset + function.stackOffset));
      else
        reportFatalInternalError("a frame holds an address of the machine stack");
    }
    sort(words);
    words.erase(unique(words), words.end());
    words.insert(words.begin(), static_cast<int32_t>(registers | words.size() << kMaskBits));
    return words;
  }

  std::vector<Frame> framesAt(const DILocation* location, const FunctionFacts& function) {
    const DISubprogram* own = function.source;
    if (!location) return {frameAt(describe(own, own->getFilename(), false), own, own->getLine(), false)};
    std::vector<Frame> frames;
    for (; location; location = location->getInlinedAt()) {
      const DISubprogram* source = location->getScope()->getSubprogram();
      MCSymbol* described = describe(source, location->getFilename(), location->getColumn() == kHiddenColumn);
      frames.push_back(frameAt(described, source, location->getLine(), location->getInlinedAt() != nullptr));
    }
    return frames;
  }

  Frame frameAt(MCSymbol* described, const DISubprogram* source, uint32_t line, bool inlined) {
    constexpr uint32_t kInlined = 1U << 31;
    MCSymbol* firstLine = line & kRelativeLine ? context_.getOrCreateSymbol(source->getLinkageName()) : nullptr;
    return {described, firstLine, (line & ~kRelativeLine) | (inlined ? kInlined : 0)};
  }

  // An abi::SourceFunction.
  MCSymbol* describe(const DISubprogram* source, StringRef file, bool hidden) {
    uint32_t flags = hidden || source->isArtificial() ? uint32_t{abi::SourceFunction::kWrapper} : 0;
    if (source->getType()->getTypeArray().size() != 0) flags |= abi::SourceFunction::kHasParameters;
    MCSymbol*& symbol = described_[{source->getName(), file, flags}];
    if (symbol) return symbol;
    out_.pushSection();
    MCSymbol* strings[] = {text(source->getName()), text(file)};
    out_.switchSection(newSection(".rodata.source", nullptr));
    out_.emitLabel(symbol = context_.createTempSymbol());
    for (MCSymbol* string : strings) address(string);
    out_.emitInt32(flags);
    out_.popSection();
    return symbol;
  }

  // The linker merges equal strings, and drops unused ones.
  MCSymbol* text(StringRef string) {
    MCSymbol*& symbol = strings_[string];
    if (symbol) return symbol;
    out_.switchSection(context_.getELFSection(".rodata.names", ELF::SHT_PROGBITS,
                                              ELF::SHF_ALLOC | ELF::SHF_MERGE | ELF::SHF_STRINGS, 1));
    out_.emitLabel(symbol = context_.createTempSymbol());
    out_.emitBytes(string.str() + '\0');
    return symbol;
  }

  MCStreamer& out_;
  MCContext& context_;
  const Strategy& strategy_;
  unsigned nextSection_ = 1U << 30;  // Well clear of the numbers that LLVM gives its own.
  std::map<std::tuple<StringRef, StringRef, uint32_t>, MCSymbol*> described_;
  StringMap<MCSymbol*> strings_;
};

struct Printer : GCMetadataPrinter {
  bool emitStackMaps(StackMaps& maps, AsmPrinter& printer) override {
    const auto& strategy = static_cast<Strategy&>(getStrategy());
    TableWriter writer(printer, strategy);
    ArrayRef<StackMaps::CallsiteInfo> calls = maps.getCSInfos();  // In the order of the code.
    for (const FunctionFacts& function : strategy.functions) {
      writer.write(function, calls.take_front(function.callCount));
      calls = calls.drop_front(function.callCount);
    }
    return true;
  }
};

}  // namespace

void requestDetailedLines(Module& module) { module.addModuleFlag(Module::Max, kDetailedFlag, 1); }

Pass* prepareTables(Module& module) {
  static const GCRegistry::Add<Strategy> strategy(kStrategyName, "mgo's collector");
  static const GCMetadataPrinterRegistry::Add<Printer> printer(kStrategyName, "mgo's tables");

  std::vector<const DILocation*> positions;
  for (Function& function : module) {
    if (function.isDeclaration()) continue;
    function.setGC(kStrategyName);
    for (Instruction& instruction : make_filter_range(instructions(function), isSafepoint)) {
      cast<CallInst>(instruction)
          .addFnAttr(Attribute::get(module.getContext(), "statepoint-id", std::to_string(positions.size())));
      positions.push_back(instruction.getDebugLoc());
    }
  }
  return new FactsPass(std::move(positions));
}

}  // namespace mgo::codegen
