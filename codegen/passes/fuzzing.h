// Feedback for Go's fuzzing engine, which keeps any input that sets a counter that none has set before.
//
//   then:                                     then:
//     ...                              =>       table[hash(function, block)] += 1      ; It stops at 255.
//     %same = icmp eq i32 %x, 0x5a5a5546        table[hash(function, compare) + equal bytes of %x and the constant] = 1
//                                               %same = icmp eq i32 %x, 0x5a5a5546
//
// The second kind lets the engine find a magic number or string a byte at a time, where it would otherwise have to
// guess all of it at once. The whole program shares one table, as in AFL, so code may be inlined and copied freely.
#pragma once

namespace llvm {
class Module;
}

namespace mgo::codegen {

inline constexpr const char* kFuzzTable = "internal/fuzz.table";  // The test program's main package defines it.
inline constexpr unsigned kFuzzCounterCount = 1 << 14;            // The engine reads them all after each input.

// Runs before the optimiser, which would merge the branches that test one byte after another.
void countBlocks(llvm::Module& module);
// Runs after it, when calls such as bytes.HasPrefix have become comparisons of a known length.
void countMatchingBytes(llvm::Module& module);

}  // namespace mgo::codegen
