#pragma once
// The public name of this header.
#include "solver/threats/solver.h"
