#pragma once

#include <fmt/format.h>

namespace defilade {

/// How the paths of its settings begin, as in "units.scout.".
template <class Item>
std::string pathOf(const Item& item) {
    return fmt::format("{}.{}.", Item::listKey, item.id.text);
}

} // namespace defilade
