#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace defilade {

/// By `key`, with equals in the order that they had. GCC 12's std::stable_sort calls a function that Clang
/// reports as deprecated.
template <class T, class Key>
void sortKeepingOrder(std::vector<T>& items, Key key) {
    std::vector<std::pair<std::remove_cvref_t<std::invoke_result_t<Key&, T&>>, std::size_t>> order;
    order.reserve(items.size());
    for (T& item : items) {
        order.emplace_back(std::invoke(key, item), order.size());
    }
    std::ranges::sort(order);
    std::vector<T> sorted;
    sorted.reserve(items.size());
    for (const auto& entry : order) {
        sorted.push_back(std::move(items[entry.second]));
    }
    items = std::move(sorted);
}

} // namespace defilade
