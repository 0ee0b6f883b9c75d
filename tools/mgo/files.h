// Whole files in and out. Each of these exits if it cannot do its work.
#pragma once

#include <memory>

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::tool {

std::unique_ptr<llvm::MemoryBuffer> readFile(const llvm::Twine& path);

enum class FileMode : uint16_t { kData = 0666, kExecutable = 0777 };

// Replaces the file in one step, so that a failure or an interrupt leaves it as it was. "-" is standard output.
void writeFile(const std::string& path, llvm::StringRef contents, FileMode mode = FileMode::kData);

void writeArchive(llvm::ArrayRef<llvm::StringRef> objects, llvm::raw_ostream& stream);  // It must be linked whole.

std::string newScratchFolder();  // It is empty, and lasts until this process exits or calls the next function.
void removeScratchFolders();

void enterFolder(const std::string& folder);  // Sets $PWD too.

}  // namespace mgo::tool
