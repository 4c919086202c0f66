#pragma once
// The public name of this header.
#include "records/record.h"
