#include "ui/panels/march_chart.h"

#include "core/analysis/explanation.h"
#include "core/base/text.h"
#include "ui/paint/colours.h"
#include "ui/paint/symbols.h"

#include <QFontInfo>
#include <QPainter>
#include <QPainterPath>

#include <functional>

namespace defilade::ui {
namespace {

constexpr int chartLine = 17;
constexpr int chartHeight = 50;
constexpr int axisWidth = 34;

QFont smallerThan(QFont font) {
    font.setPointSizeF(0.8 * QFontInfo(font).pointSizeF());
    return font;
}

/// One figure against distance, under its title and its greatest value. It takes its room off the top of
/// `room`.
void drawTrace(QPainter& painter, QRectF& room, const QPalette& palette,
               const std::vector<March::Sample>& samples, double March::Sample::* figure,
               std::pair<double, double> scale, const std::pair<QString, QString>& words,
               const std::function<double(double)>& shown, const QColor& colour) {
    const QRectF title(room.topLeft(), QSizeF(room.width(), chartLine));
    painter.setPen(palette.color(QPalette::PlaceholderText));
    painter.drawText(title, Qt::AlignVCenter, words.first);
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(title, Qt::AlignVCenter | Qt::AlignRight, words.second);
    const QRectF box(title.bottomLeft() + QPointF(axisWidth, 1),
                     QSizeF(room.width() - axisWidth, chartHeight - 5));
    painter.save();
    painter.setFont(smallerThan(painter.font()));
    painter.setPen(palette.color(QPalette::PlaceholderText));
    const QRectF axis(room.left(), box.top(), axisWidth - 4, box.height());
    painter.drawText(axis, Qt::AlignTop | Qt::AlignRight, QString::number(shown(scale.second), 'f', 1));
    painter.drawText(axis, Qt::AlignBottom | Qt::AlignRight, QString::number(shown(scale.first), 'f', 1));
    painter.restore();
    painter.fillRect(box, palette.color(QPalette::AlternateBase));
    const auto heightOf = [&](double value) {
        return box.bottom() - 1 - (box.height() - 2) * (value - scale.first) / (scale.second - scale.first);
    };
    if (figure == &March::Sample::temperature) {
        painter.setPen(QPen(colours::hazard, 1, Qt::DotLine));
        painter.drawLine(
            QLineF(box.left(), heightOf(Tiredness::restsAt), box.right(), heightOf(Tiredness::restsAt)));
    }
    QPolygonF line;
    for (const March::Sample& sample : samples) {
        const QPointF pixel(box.left() + box.width() * sample.metres / std::max(samples.back().metres, 1.0),
                            heightOf(sample.*figure));
        if (line.isEmpty() || &sample == &samples.back() || (pixel - line.back()).manhattanLength() >= 3) {
            line << pixel;
        }
    }
    painter.setPen(linePen(colour, 1.8));
    painter.drawPolyline(line);
    room.setTop(title.bottom() + chartHeight);
}

void drawDistances(QPainter& painter, QRectF& room, const QPalette& palette, double metres) {
    const QRectF line(room.left() + axisWidth, room.top() - 3, room.width() - axisWidth, chartLine);
    painter.save();
    painter.setFont(smallerThan(painter.font()));
    painter.setPen(palette.color(QPalette::PlaceholderText));
    painter.drawText(line, Qt::AlignLeft, "here");
    painter.drawText(line, Qt::AlignHCenter, QString::fromStdString(formatDistance(metres / 2)));
    painter.drawText(line, Qt::AlignRight, QString::fromStdString(formatDistance(metres)));
    painter.restore();
    room.setTop(line.bottom());
}

} // namespace

MarchChart::MarchChart(Workspace& workspace, UnitId unit) : workspace_(&workspace), unit_(std::move(unit)) {
    setObjectName("march-chart");
    setAccessibleName("Body temperature and water along the route");
    setToolTip("<qt>From here to the end of the route, by Pandolf's equation and ISO 7933, if nothing else "
               "happens. It rests at the dotted line.</qt>");
    setFixedHeight(2 * chartHeight + 8 * chartLine);
    connect(&workspace.routeExplainer(), &RouteExplainer::changed, this, qOverload<>(&QWidget::update));
}

void MarchChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF room = rect();
    const std::shared_ptr<const Explanation>& explanation = workspace_->routeExplainer().explanation();
    if (workspace_->focus() != unit_ || !explanation || !explanation->march) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(room, Qt::TextWordWrap,
                         "Its temperature and water are charted here while it has a route.");
        return;
    }
    const MarchForecast& march = *explanation->march;
    const std::vector<March::Sample>& samples = march.samples;
    const double hottest = std::ranges::max(samples, {}, &March::Sample::temperature).temperature;
    const double litres = samples.back().litres - samples.front().litres;
    drawTrace(
        painter, room, palette(), samples, &March::Sample::temperature, {36.5, std::max(39.0, hottest)},
        {"Body temperature",
         QString::fromStdString(
             "up to " + formatTemperature(fahrenheitOf(hottest), workspace_->shownScenario().heat.scale))},
        [&](double celsius) {
            return workspace_->shownScenario().heat.scale == TemperatureScale::Celsius
                       ? celsius
                       : fahrenheitOf(celsius);
        },
        colours::tiredness);
    drawTrace(
        painter, room, palette(), samples, &March::Sample::litres,
        {samples.front().litres, samples.front().litres + std::max(litres, 1.0)},
        {"Water lost", QString("%1 litres").arg(litres, 0, 'f', 1)},
        [&](double lost) { return lost - samples.front().litres; }, QColor(60, 130, 220));
    drawDistances(painter, room, palette(), samples.back().metres);
    const std::string halts =
        march.halts == 0 ? "No halts"
                         : std::to_string(march.halts) + (march.halts == 1 ? " halt, " : " halts, ") +
                               formatSpan(std::round(march.halted / 60) * 60) + " in all,";
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(
        room, Qt::TextWordWrap,
        QString::fromStdString(halts + " over " + formatDistance(samples.back().metres) + ". " +
                               (march.withinStandard ? "" : "The air is beyond what the model covers. ") +
                               std::string(notMedicalAdvice)));
}

} // namespace defilade::ui
