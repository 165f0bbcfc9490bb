#include "ui/picture/card_table.h"

#include "core/gis/mgrs_grid.h"
#include "core/gis/place_names.h"
#include "ui/paint/words.h"

#include <QStringList>

#include <numbers>

namespace defilade::ui {
namespace {

QString clockOn(const RouteCard& card, const Scenario& scenario, double seconds) {
    // An order may have begun part of the way through a minute.
    const auto past = static_cast<double>(scenario.start.seconds % 60);
    return QString::fromStdString(formatMoment(scenario.start, toCardPrecision(past + seconds, card) - past));
}

/// What is underfoot.
QString goingOn(const RouteCard::Leg& leg) {
    constexpr double steep = 25; // Degrees.
    const double share = leg.onWay / std::max(leg.metres, 1.0);
    QString words = share > 0.85 ? "road or path" : "across country";
    if (share > 0.15 && share <= 0.85) {
        words = QString("%1% across country").arg(qRound(10 * (1 - share)) * 10);
    }
    if (const double off = leg.metres - leg.onWay; share > 0.85 && off >= 100) {
        words = QString("%1 m across country").arg(qRound(off / 50) * 50);
    }
    if (const double degrees = std::atan(leg.steepest) * 180 / std::numbers::pi; degrees >= steep) {
        words += QString(", steep (%1°)").arg(qRound(degrees));
    }
    return words + (leg.wades ? ", wade" : "");
}

QString remarksOn(const RouteCard::Leg& leg, const Scenario& scenario, const RouteCard& card) {
    QStringList parts;
    if (leg.unlisted > 0) {
        parts << QString("via %1 WP").arg(leg.unlisted) +
                     (leg.unlistedLate > 0 ? QString(", %1 LATE").arg(leg.unlistedLate) : "") +
                     (leg.unlistedWait > 0 ? ", " + timingOf({}, leg.unlistedWait, {}) : "");
    }
    if (leg.stop > 0) {
        parts << (leg.stop > scenario.find(card.unit)->waypoints.size() ? "Goal"
                                                                        : QString("WP %1").arg(leg.stop));
    }
    if (leg.arrival > leg.deadline.value_or(leg.arrival)) {
        parts << "LATE";
    }
    parts << timingOf(scenario.start, leg.wait, leg.deadline);
    if (leg.halted > 0) {
        const QString span = QString::fromStdString(formatSpan(std::round(leg.halted / 60) * 60));
        parts << (leg.haltsAt.size() == 1
                      ? QString("halt %1, %2").arg(clockOn(card, scenario, leg.haltsAt.front()), span)
                      : QString("%1 halts from %2, %3")
                            .arg(leg.haltsAt.size())
                            .arg(clockOn(card, scenario, leg.haltsAt.front()), span));
    }
    if (leg.sleepsAt) {
        parts << "sleep at " + clockOn(card, scenario, *leg.sleepsAt);
    }
    parts << goingOn(leg);
    parts.removeAll(QString());
    return parts.join(" · ");
}

} // namespace

QString letterOf(std::size_t point) {
    return {QChar(static_cast<char16_t>('A' + point))};
}

double toCardPrecision(double seconds, const RouteCard& card) {
    const double step = card.legs.back().arrival > 1800 ? 60 : 1;
    return std::round(seconds / step) * step;
}

std::vector<CardCells> rowsOfCard(const Scenario& scenario, const RouteCard& card) {
    const Locator locator(scenario.terrain);
    const auto placeName = [&](Point place) {
        return QString::fromStdString(locator.degreesOf(place)
                                          ? formatPlace(place, locator)
                                          : formatPlace({std::round(place.x), std::round(place.y)}, locator));
    };
    const auto figures = [&](const RouteCard::Leg& leg, CardCells cells) {
        cells[4] = QString("%1 m").arg(qRound(leg.metres));
        cells[5] = QString("%1 / %2 m").arg(qRound(leg.climb)).arg(qRound(leg.descent));
        cells[6] = QString::fromStdString(formatDuration(toCardPrecision(leg.seconds, card)))
                       .chopped(card.legs.back().arrival > 1800 ? 3 : 0);
        return cells;
    };
    std::vector<CardCells> rows{
        {"Leg", "Ends at", "Grid °", "Mils", "Distance", "Up / down", "Time", "Arrive", "Remarks"},
        {"A", placeName(scenario.find(card.unit)->position), "", "", "", "", "", clockOn(card, scenario, 0),
         "Start"}};
    RouteCard::Leg total;
    for (std::size_t i = 0; i < card.legs.size(); ++i) {
        const RouteCard::Leg& leg = card.legs[i];
        const double bearing = gridBearing(locator, leg.from, leg.to);
        rows.push_back(
            figures(leg, {letterOf(i) + "–" + letterOf(i + 1), placeName(leg.to),
                          QString("%1").arg(qRound(bearing) % 360, 3, 10, QChar('0')),
                          QString("%1").arg(qRound(bearing * 640 / 360) % 640 * 10, 4, 10, QChar('0')), "",
                          "", "", clockOn(card, scenario, leg.arrival), remarksOn(leg, scenario, card)}));
        total = {.metres = total.metres + leg.metres,
                 .climb = total.climb + leg.climb,
                 .descent = total.descent + leg.descent,
                 .seconds = total.seconds + leg.seconds};
    }
    rows.push_back(figures(total, {"Total", "", "", "", "", "", "", "", "On the move"}));
    return rows;
}

} // namespace defilade::ui
