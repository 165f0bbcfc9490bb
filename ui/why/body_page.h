#pragma once

#include "ui/why/page.h"

namespace defilade::ui {

/// The unit's tiredness over the run so far, and the heat that it feels. A click goes to that moment.
class BodyPage : public Page {
public:
    explicit BodyPage(Workspace& workspace);

private:
    QString display(const Agent& agent) override;
    bool needsGoal() const override { return false; }
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

    QRectF plot() const { return QRectF(rect()).adjusted(52, 38, -86, -26); }
    double xOf(Tick tick) const;
    void paintScales(QPainter& painter, const Stamina& stamina) const;
    void paintHistory(QPainter& painter) const;
};

} // namespace defilade::ui
