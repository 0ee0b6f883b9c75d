// Attachments: the finalizers, cleanups and weak pointers of an object, and its place in the heap profile.
//
// Few objects have any, so they are kept in a list on the object's span, where the sweeper comes across them. (Go calls
// them specials.)
//
// A finalizer gets its object after that has become unreachable, so all that the object points to must still be there.
// The object's pointers are therefore treated as roots, though the object itself is not. When the sweeper finds the
// object white, it only has to mark that one object, and queue the call. It also follows that an object which another
// object with a finalizer points to is not finalized until that one has been.
//
// Locks: one lock guards every list, and the calls that are ready to run.
#pragma once

#include <cstddef>

#include "runtime/gc/heap_profile.h"
#include "runtime/heap/span.h"
#include "runtime/profile/metrics.h"

namespace mgo::gc {

// Whether there are any that hold roots.
bool anyAttachments();
// Has the sweeper count the object when it frees it.
void attachSample(const void* object, AllocationCounts& counts);
void addAttachmentMetrics(profile::Metrics& metrics);

// Roots: those of the spans that start in these pages, and the calls that wait for the finalizer goroutine.
void shadeAttachments(size_t firstPage, size_t endPage);
void shadeReadyCalls();
// For the leak finder: the objects that a finalizer or a weak pointer could bring back into use.
void shadeRevivable();

// Acts on the attachments of the span's white objects, before they are freed. It may mark some.
void sweepAttachments(heap::Span& span);

}  // namespace mgo::gc
