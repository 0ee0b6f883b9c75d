// Links object files into a program that is running, through the memory that it shares with us (runtime/abi/repl.h).
//
// An object is at first only indexed. A section gets an address once something that is to run refers to it, which does
// the work of a linker's garbage collection, but can be taken up again by the next input. Its entries in the runtime's
// tables come with it, and so they are in the order of the code.
//
// A symbol that is defined already keeps its address. That is what gives a type one descriptor in the whole program.
// But a new strong definition counts: that of a function takes over the name, and that of data is written over the old.
//
// LLVM's JITLink places whole objects, and drops for good what they do not use at once. Nor does it know of sections
// that must follow the order of others.
#pragma once

#include <deque>
#include <map>

#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ELF.h"
#include "llvm/Support/MemoryBuffer.h"
#include "runtime/abi/repl.h"

namespace mgo::repl {

// A script for lld, with which it leaves an executable open to additions.
std::string hostLinkerScript();

class Linker {
 public:
  // `memory` is where the program's address 0 would be for us.
  Linker(llvm::StringRef executable, char* memory);

  void add(std::unique_ptr<llvm::MemoryBuffer> objectOrArchive);

  struct Addition {
    std::vector<uint64_t> mapBuilders;  // Functions that must run before any other of the new code.
    uint64_t function = 0;              // The one that was asked for.
    uint64_t types = 0;                 // An array of the new descriptors that reflect may look for.
    uint64_t typeCount = 0;
    uint64_t privatesEnd = 0;  // Of the list in abi::kPrivateArea.
  };
  // Writes this function, and all that it needs. If it fails it has changed nothing.
  llvm::Expected<Addition> load(llvm::StringRef function);
  uint64_t endOf(const abi::Area& table) const { return next_.at(table.start); }

  // Writes the data that has been defined again, and returns whether there was any. Running code will see it at once,
  // so the program must have been told of what `load` added.
  bool revise();

 private:
  using Elf = llvm::object::ELF64LE;
  struct Object;
  struct Section {
    Object* object = nullptr;
    const Elf::Shdr* header = nullptr;
    llvm::StringRef name;
    llvm::ArrayRef<Elf::Rela> relocations;
    llvm::SmallVector<Section*, 1> companions;  // Its entries in tables.
    uint64_t address = 0;                       // Zero until it is placed.
    bool isOutermost = false;                   // It is code that only the goroutine of an input runs, and only once.
    bool isPrivate = false;                     // It is an abi::PrivateVariable.
  };
  struct Object {
    llvm::StringRef bytes;
    std::vector<Section> sections;
    llvm::ArrayRef<Elf::Sym> symbols;
    llvm::ArrayRef<Elf::Word> longIndexes;  // Of the symbols' sections, if there are more than 16 bits can count.
    llvm::StringRef names;
  };
  struct Definition {
    Section* section = nullptr;  // Null if the offset is the address.
    uint64_t offset = 0;

    bool placed() const { return !section || section->address != 0; }
    uint64_t address() const { return (section ? section->address : 0) + offset; }
  };

  Object& read(llvm::StringRef bytes);
  void addObject(llvm::StringRef bytes);
  static Definition ownDefinition(Object& object, const Elf::Sym& symbol);
  Definition find(llvm::StringRef name, bool optional);
  Definition targetOf(const Section& section, const Elf::Rela& relocation);
  uint64_t allocate(const abi::Area& area, uint64_t size, uint64_t alignment);
  void place(Section* section);
  void placeTargets(const Section& section);
  void relocate(const Section& section, char* bytes);
  uint64_t listPrivates();

  char* memory_;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files_;
  std::deque<Object> objects_;
  llvm::StringMap<Definition> definitions_;
  std::map<uint32_t, uint64_t> next_;  // The first free address of each area, by its start.
  std::vector<Section*> revisions_;
  std::vector<const Section*> privates_;  // In order of address.

  // Of the load that is under way.
  std::vector<Section*> placed_;
  llvm::DenseMap<const Elf::Rela*, uint64_t> slots_;  // The words through which code loads an address.
  std::string failure_;
};

}  // namespace mgo::repl
