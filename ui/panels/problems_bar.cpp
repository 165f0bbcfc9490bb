#include "ui/panels/problems_bar.h"

#include "core/plans/check_plans.h"
#include "ui/panels/theme.h"

#include <QRegularExpression>

namespace defilade::ui {
namespace {

/// The part that a problem of placement is about, and its name in plain words.
std::pair<Selection, QString> causeOf(const Problem& problem) {
    static const QRegularExpression form(R"(^(units|hazards|graphics|commands)\.(.*)\.(\w+)(?:\[(\d+)\])?$)");
    const QRegularExpressionMatch parts = form.match(QString::fromStdString(problem.where));
    const QString name = parts.captured(2);
    const QString key = parts.captured(3);
    Selection cause{Selection::Part::Unit, name.toStdString(), parts.captured(4).toULong()};
    if (!parts.hasMatch()) {
        return {{}, QString::fromStdString(problem.where)};
    }
    if (parts.captured(1) == "commands") {
        return {Selection::of(CommandId{cause.name}), name};
    }
    if (key == "waypoints" || key == "patrol") {
        cause.part = key == "patrol" ? Selection::Part::PatrolPoint : Selection::Part::Waypoint;
        return {cause, name + (key == "patrol" ? ", patrol point " : ", waypoint ") +
                           QString::number(cause.index + 1)};
    }
    if (key == "goal") {
        cause.part = Selection::Part::Goal;
    }
    if (parts.captured(1) == "hazards") {
        cause.part = Selection::Part::Hazard;
    }
    if (parts.captured(1) == "graphics") {
        cause.part = Selection::Part::Graphic;
    }
    return {cause, name + ", " + key};
}

} // namespace

ProblemsBar::ProblemsBar(Document& document) : document_(&document) {
    setObjectName("problems");
    setAccessibleName("Problems");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus);
    setSelectionMode(NoSelection);
    viewport()->setCursor(Qt::PointingHandCursor);
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    connect(&document, &Document::opened, this, &ProblemsBar::refresh);
    connect(&document, &Document::edited, this, &ProblemsBar::refresh);
    for (const auto chosen : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(this, chosen, this, [this](const QListWidgetItem* clicked) {
            document_->select(causeOf(problems_.at(row(clicked))).first);
            Q_EMIT sought();
        });
    }
}

void ProblemsBar::resizeEvent(QResizeEvent* event) {
    QListWidget::resizeEvent(event);
    fit();
}

void ProblemsBar::fit() {
    constexpr int mostShown = 3;
    doItemsLayout();
    int height = 8;
    for (int row = 0; row < std::min(count(), mostShown); ++row) {
        height += visualItemRect(item(row)).height();
    }
    setFixedHeight(std::min(height, 130));
}

void ProblemsBar::refresh() {
    const Problems problems = checkReadiness(*document_->scenario());
    if (problems_ == problems) {
        return;
    }
    problems_ = problems;
    clear();
    for (const Problem& problem : problems_) {
        auto* entry = new QListWidgetItem(
            icon(problem.severity == Severity::Error ? "circle" : "warning"),
            causeOf(problem).second + ": " + QString::fromStdString(problem.message), this);
        entry->setToolTip(plainTip(entry->text()));
    }
    fit();
    setStyleSheet(hasErrors(problems_) ? "" : "#problems { border-color: #e0a400; }");
    Q_EMIT changed(count() > 0);
}

} // namespace defilade::ui
