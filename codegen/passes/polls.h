// The polls in the loops of a prompt's inputs. polls.cpp has an example.
#pragma once

namespace llvm {
class Module;
}

namespace mgo::codegen {

// Runs after the optimiser, and before the passes that make stack maps.
void addPolls(llvm::Module& module);

}  // namespace mgo::codegen
