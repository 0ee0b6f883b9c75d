// go_asm.h, through which assembly learns its package's constants and the layouts of its structs.
#pragma once

#include "frontend/types/context.h"
#include "frontend/types/object.h"

namespace mgo::codegen {

// Defines const_NAME for each constant, and TYPE__size and TYPE_FIELD for each struct.
std::string assemblyHeader(const types::Package& package, types::TypeContext& types);

}  // namespace mgo::codegen
