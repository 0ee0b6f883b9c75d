#include "codegen/assembly/link_errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mgo::codegen {

constexpr const char* kPrefix = "mgo_link_error_";

// In hexadecimal, since assemblers and linkers give meanings to @ and to quotation marks.
std::string linkErrorSymbol(Position position, llvm::StringRef message) {
  return kPrefix + llvm::toHex(llvm::formatv("{0}:{1}:{2}: error: {3}\n", position.file->path, position.line,
                                             position.column, message)
                                   .str());
}

std::string explainLinkErrors(llvm::StringRef linkerOutput) {
  std::string messages;
  for (llvm::StringRef line : llvm::split(linkerOutput, '\n'))
    messages += llvm::fromHex(line.split(std::string("undefined symbol: ") + kPrefix).second);
  return messages.empty() ? linkerOutput.str() : messages;
}

}  // namespace mgo::codegen
