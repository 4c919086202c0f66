#pragma once
// The public name of this header.
#include "nn/model/model.h"
