#pragma once
// The public name of this header.
#include "solver/proof/win_proof.h"
