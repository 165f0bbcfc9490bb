#include "ui/why/route_chart.h"

#include "core/base/text.h"

#include <QMouseEvent>
#include <QPainter>

#include <numeric>

namespace defilade::ui {
namespace {

constexpr double chartKeyWidth = 168;

/// What the route has run up by that far along it.
template <class Figure>
double totalAt(const RouteProfile& route, double metres, Figure figure) {
    const std::size_t index = route.stepAt(metres);
    const RouteProfile::Step& from = route.steps[index];
    const RouteProfile::Step& to = route.steps[std::min(index + 1, route.steps.size() - 1)];
    const double gap = to.factors.distance - from.factors.distance;
    return std::lerp(figure(from), figure(to),
                     gap > 0 ? std::clamp((metres - from.factors.distance) / gap, 0.0, 1.0) : 0);
}

Point placeAt(const RouteProfile& route, double metres) {
    return {totalAt(route, metres, [](const RouteProfile::Step& step) { return step.place.x; }),
            totalAt(route, metres, [](const RouteProfile::Step& step) { return step.place.y; })};
}

} // namespace

RouteChart::RouteChart(Workspace& workspace) : Page(workspace) {
    setObjectName("route-chart");
    setAccessibleName("Cost along the route");
    setMouseTracking(true);
    setMinimumHeight(176);
    connect(&workspace, &Workspace::pointerMoved, this, qOverload<>(&QWidget::update));
}

QString RouteChart::display(const Agent& agent) {
    const std::shared_ptr<const Explanation>& latest = inquirer().explanation();
    const bool routed =
        latest && latest->planned.route && latest->planned.route->total().factors.distance > 0;
    shown_ = routed ? latest : nullptr;
    const bool following = routed && latest->planned.route == agent.profile;
    along_ = following ? std::optional(agent.errandState == Situation::Errand::None
                                           ? agent.body.travelled - agent.profiledAt
                                           : 0)
                       : std::nullopt;
    update();
    if (!latest) {
        return "Working it out…";
    }
    return routed ? "" : "It has no route at this moment.";
}

QString RouteChart::summary() const {
    if (!shown_) {
        return {};
    }
    const RouteProfile::Step& total = route().total();
    const auto span = [](double seconds) {
        return formatSpan(seconds < 120 ? std::round(seconds) : std::round(seconds / 60) * 60);
    };
    return QString::fromStdString("Length " + formatDistance(total.factors.distance) + "      Time " +
                                  span(total.seconds) + "      Climb " +
                                  formatNumber(std::round(total.climb)) +
                                  " m      Exposed to known opponents " + span(total.exposedSeconds));
}

std::optional<double> RouteChart::pointedAlong() const {
    const std::optional<Point> place = workspace().pointed();
    if (!shown_ || !place) {
        return shown_ ? hovered_ : std::nullopt;
    }
    const auto nearest = std::ranges::min_element(
        route().steps, {}, [&](const RouteProfile::Step& step) { return distance(step.place, *place); });
    const double reach =
        std::max(route().total().factors.distance / 40, workspace().shownScenario().terrain.grid.cellSize);
    return distance(nearest->place, *place) < reach ? std::optional(nearest->factors.distance) : std::nullopt;
}

QRectF RouteChart::plot() const {
    return QRectF(rect()).adjusted(44, 50, -chartKeyWidth - 58, -32);
}

double RouteChart::xOf(double metres) const {
    return plot().left() + plot().width() * std::min(1.0, metres / route().total().factors.distance);
}

std::vector<double> RouteChart::ratesBetween(double from, double to) const {
    from = std::max(from, 0.0);
    to = std::min(to, route().total().factors.distance);
    std::vector<double> rates;
    for (const FactorKind& factor : factorsInPlay(shown_->zoned)) {
        const auto amount = [&](const RouteProfile::Step& step) { return step.factors.*factor.amount; };
        rates.push_back((totalAt(route(), to, amount) - totalAt(route(), from, amount)) *
                        shown_->planned.weights.*factor.weight / std::max(to - from, 1e-9));
    }
    return rates;
}

void RouteChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (!shown_ || plot().width() < 20) {
        return;
    }
    painter.setFont(mapFont(13, QFont::Medium));
    painter.drawText(QRectF(12, 4, width() - 24, 20), Qt::AlignVCenter, summary());
    painter.setFont(mapFont(12));
    painter.drawText(QRectF(12, 23, width() - 24, 17), Qt::AlignVCenter,
                     QString::fromStdString(gistOf(route(), shown_->planned.weights)));
    painter.setFont(mapFont(11));
    paintCosts(painter);
    paintDistances(painter);
    paintKey(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLand(painter);
    for (const auto& [metres, colour] :
         {std::pair{along_, lineOf(Side::Blue)}, {pointedAlong(), palette().color(QPalette::Text)}}) {
        if (metres) {
            painter.setPen(QPen(colour, 1.5));
            painter.setBrush(colour);
            painter.drawLine(QLineF(xOf(*metres), plot().top(), xOf(*metres), plot().bottom()));
            painter.drawEllipse(QPointF(xOf(*metres), plot().top()), 3, 3);
        }
    }
}

void RouteChart::paintCosts(QPainter& painter) const {
    const QRect area = plot().toRect();
    const double perPixel = route().total().factors.distance / area.width();
    std::vector<std::vector<double>> columns(area.width());
    std::vector<double> sums(columns.size());
    for (int x = 0; x < area.width(); ++x) {
        columns[x] = ratesBetween((x - 1) * perPixel, (x + 2) * perPixel);
        sums[x] = std::reduce(columns[x].begin(), columns[x].end());
    }
    // One stand-off must not flatten the rest. What is cut off is capped in the colour of the text.
    std::ranges::sort(sums);
    const double wanted = std::max(1e-6, std::min(sums.back(), 4 * sums[sums.size() * 4 / 5]));
    const double mark = roundNumberBelow(wanted / 2);
    const double top = std::ceil(wanted / mark) * mark;
    for (int i = 0; i * mark <= top * 1.001; ++i) {
        const double y = area.bottom() + 1 - area.height() * i * mark / top;
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), palette().alternateBase());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter,
                         formatCompact(i * mark));
    }
    for (int x = 0; x < area.width(); ++x) {
        double level = 0;
        for (std::size_t i = 0; i < columns[x].size(); ++i) {
            const int from = qRound(std::min(1.0, level / top) * area.height());
            const int to = qRound(std::min(1.0, (level += columns[x][i]) / top) * area.height());
            painter.fillRect(area.left() + x, area.bottom() + 1 - to, 1, to - from, colourOfFactor(i));
        }
        painter.fillRect(area.left() + x, area.top() - 3, 1, level > top * 1.001 ? 3 : 0, palette().text());
    }
}

void RouteChart::paintLand(QPainter& painter) const {
    const QRectF area = plot();
    const Terrain& terrain = workspace().shownScenario().terrain;
    const double perPixel = route().total().factors.distance / area.width();
    QPolygonF line;
    for (int x = 0; x < area.width(); ++x) {
        const Point place = terrain.grid.clamp(placeAt(route(), x * perPixel));
        line << QPointF(area.left() + x, terrain.heightAt(place));
        painter.fillRect(QRectF(area.left() + x, area.bottom() + 2, 1.5, 7),
                         colourOf(terrain.groundAt(place)));
    }
    const QRectF heights = line.boundingRect();
    if (heights.height() < 1) {
        return;
    }
    for (QPointF& point : line) {
        point.setY(area.bottom() - (point.y() - heights.top()) / heights.height() * area.height());
    }
    painter.setPen(QPen(palette().color(QPalette::Text), 1));
    painter.drawPolyline(line);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(QPointF(area.right() + 6, area.top() + 4),
                     QString("%1 m").arg(qRound(heights.bottom())));
    painter.drawText(QPointF(area.right() + 6, area.center().y() + 4), "height");
    painter.drawText(QPointF(area.right() + 6, area.bottom() + 4),
                     QString("%1 m").arg(qRound(heights.top())));
}

void RouteChart::paintDistances(QPainter& painter) const {
    const double whole = route().total().factors.distance;
    const double every = roundNumberBelow(whole * 160 / plot().width());
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (int i = 0; i * every <= whole; ++i) {
        const QString text =
            every >= 1000 ? QString("%1 km").arg(i * every / 1000) : QString("%1 m").arg(i * every);
        painter.drawText(QRectF(xOf(i * every) - 40, plot().bottom() + 12, 80, 16), Qt::AlignCenter, text);
    }
}

void RouteChart::paintKey(QPainter& painter) const {
    const double whole = route().total().factors.distance;
    const std::optional<double> at = pointedAlong();
    const double half = 1.5 * whole / plot().width();
    const std::vector<double> rates = at ? ratesBetween(*at - half, *at + half) : ratesBetween(0, whole);
    const double sum = std::max(std::reduce(rates.begin(), rates.end()), 1e-9);
    QRectF line(width() - chartKeyWidth, plot().top() - 6, chartKeyWidth - 12, 17);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(line, Qt::AlignVCenter,
                     at ? QString::fromStdString("Cost of a metre, at " + formatDistance(*at))
                        : "Cost of a metre, on average");
    painter.setPen(palette().color(QPalette::Text));
    for (std::size_t i = rates.size(); i-- > 0;) {
        line.translate(0, line.height());
        painter.fillRect(QRectF(line.left(), line.top() + 3, 11, 11), colourOfFactor(i));
        painter.drawText(line.adjusted(17, 0, 0, 0), Qt::AlignVCenter, capitalised(allFactors.at(i).name));
        painter.drawText(line.adjusted(0, 0, -40, 0), Qt::AlignVCenter | Qt::AlignRight,
                         QString::number(rates[i], 'f', rates[i] < 100 ? 2 : 0));
        painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight,
                         QString("%1%").arg(qRound(100 * rates[i] / sum)));
    }
}

void RouteChart::mouseMoveEvent(QMouseEvent* event) {
    const double share = (event->position().x() - plot().left()) / plot().width();
    hovered_ = shown_ && share >= 0 && share <= 1 ? std::optional(share * route().total().factors.distance)
                                                  : std::nullopt;
    workspace().mark(hovered_ ? std::optional(placeAt(route(), *hovered_)) : std::nullopt);
    update();
}

void RouteChart::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (const std::optional<Point> place = workspace().marked()) {
        Q_EMIT sought(*place);
    }
}

void RouteChart::leaveEvent(QEvent* /*event*/) {
    hovered_.reset();
    workspace().mark(std::nullopt);
    update();
}

} // namespace defilade::ui
