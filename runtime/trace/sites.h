// Sites: the places in the source that events refer to. Each is written to the file when it is first seen.
#pragma once

#include "runtime/stack/frames.h"

namespace mgo::trace {

// For each new recording.
void initializeSites();

bool inLibrary(const abi::SourcePosition& position);

// The newest line of the user's own code on a stack that is on its carrier. Without one, the oldest of the library's.
uint32_t siteOfStack(const cpu::FrameLink* newest, uintptr_t top);
// The return address that has that site.
uintptr_t usersCall(const cpu::FrameLink* newest, uintptr_t top);
// The site of any stack, even a frozen one or one that has faulted. This is slow, and adds a site to the file each
// time.
uint32_t siteOfFrames(const stack::FrameWalker& frames);
// The site of a single return address. Also tells whether it is the user's.
uint32_t siteOfCall(uintptr_t returnAddress, bool& users);
// The function that a goroutine with this entry point is there to run.
uint32_t siteOfFunction(uintptr_t entry);

}  // namespace mgo::trace
