// Attachments: the finalizers, cleanups and weak pointers of an object.
//
// Few objects have any, so they hang in a list from the span, where the sweeper comes across them.
// What a finalizer's object points to is a root, though the object itself is not. So when the sweeper
// finds that object white, marking it is all that it takes to bring it back, and an object that another
// finalizer can still reach is not finalized yet.
//
// Locks: one lock guards every list, and the calls that are ready to run.
#pragma once

#include <cstddef>

#include "runtime/heap/span.h"

namespace mgo::gc {

bool anyAttachments();

// Roots: those of the spans that start in these pages, and the calls that wait for the finalizer goroutine.
void shadeAttachments(size_t firstPage, size_t endPage);
void shadeReadyCalls();
// For the leak finder: the objects that a finalizer or a weak pointer could bring back into use.
void shadeRevivable();

// Acts on the attachments of the span's white objects, before they are freed. It may mark some.
void sweepAttachments(heap::Span& span);

}  // namespace mgo::gc
