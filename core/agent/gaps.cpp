#include "core/agent/gaps.h"

#include <array>
#include <numbers>

namespace defilade {

void measureGaps(const CellRect& window, std::vector<float>& gaps) {
    constexpr std::array<std::pair<Cell, float>, 4> behind{{{{-1, 0}, 1},
                                                            {{0, -1}, 1},
                                                            {{-1, -1}, std::numbers::sqrt2_v<float>},
                                                            {{1, -1}, std::numbers::sqrt2_v<float>}}};
    for (const int sense : {1, -1}) {
        window.forEach([&](Cell visited) {
            const Cell cell =
                sense > 0 ? visited
                          : Cell{window.left + window.right - 1, window.top + window.bottom - 1} - visited;
            float& gap = gaps[window.indexOf(cell)];
            for (const auto& [step, length] : behind) {
                if (const Cell near = cell + Cell{sense * step.column, sense * step.row};
                    window.contains(near)) {
                    gap = std::min(gap, gaps[window.indexOf(near)] + length);
                }
            }
        });
    }
}

} // namespace defilade
