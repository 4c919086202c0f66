#pragma once

#include "analysis/book/preparation.h"
#include "analysis/json/json_forms.h"

namespace ninuki {

Json to_json(const BookGame& game);
Json to_json(const Habit& habit);

}  // namespace ninuki
