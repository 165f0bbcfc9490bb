#pragma once

#include "core/analysis/route_card.h"
#include "core/files/files.h"
#include "ui/picture/pdf_pages.h"

namespace defilade::ui {

/// As saveRouteCard(), on a page that has been begun.
void paintRouteCard(QPainter& painter, const QRectF& page, const Scenario& scenario, const RouteCard& card);

/// Writes a one-page PDF: the mission, a map, and a table of legs. The map shows only what the unit is told
/// at the start, so that the card can be handed to a trainee. Throws Failure.
void saveRouteCard(const Scenario& scenario, const RouteCard& card, const Path& path, Paper paper);

} // namespace defilade::ui
