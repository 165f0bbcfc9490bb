#pragma once

#include "core/analysis/route_card.h"

#include <QString>

namespace defilade::ui {

using CardCells = std::array<QString, 9>;

/// The headings, the start, each leg, and the total.
std::vector<CardCells> rowsOfCard(const Scenario& scenario, const RouteCard& card);

/// The start is A.
QString letterOf(std::size_t point);

/// To the nearest minute, unless the whole route takes only a few.
double toCardPrecision(double seconds, const RouteCard& card);

} // namespace defilade::ui
