#include "core/sim/outsider.h"

namespace defilade {

std::optional<Outsider> Outsider::at(const Report& report, Tick tick, TickLength tickLength) {
    const double age = tickLength.secondsAt(tick - report.tick);
    if (report.state == Report::State::Gone || age > report.patience) {
        return std::nullopt;
    }
    return Outsider{report, report.position + report.velocity * age};
}

Unit Outsider::asUnit() const {
    constexpr std::array symbols{Symbol::Infantry, Symbol::Motorised, Symbol::Armour};
    return {.id = report.id,
            .side = report.side,
            .symbol = symbols.at(static_cast<std::size_t>(report.platform)),
            .platform = report.platform,
            .position = position,
            .height = report.platform == Platform::Foot ? Unit().height : 2.5,
            .sensor = viewpoint().sensor};
}

} // namespace defilade
