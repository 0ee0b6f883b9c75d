// Keeps out of an executable the methods that nothing can call.
//
// A type's descriptor lists the code of all its methods, for the method tables that are built at run time. To the
// linker that is a use, so converting an *os.File to an interface would draw in every method of os.File, every type
// that those mention, their methods, and so on. But such a table is built only for an interface whose descriptor is in
// the program. So a listed method is needed only if two things are: its type, and some interface that asks for it. The
// linker's garbage collection cannot wait for two conditions, so they are worked out here, over the same sections and
// relocations, and the references that fail them are erased. A program that can call methods through reflect keeps
// all the exported ones.
#pragma once

#include <string>

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

namespace mgo::tool {

// Writes an archive of the objects, in the same order, without those references. It must be linked whole.
void archiveWithoutUnusedMethods(llvm::ArrayRef<std::string> objectFiles, llvm::raw_ostream& stream);

}  // namespace mgo::tool
