#pragma once

#include <QWidget>

namespace defilade::ui {

/// A state machine, with its present state picked out.
class StateDiagram : public QWidget {
public:
    struct State {
        QString name;
        QPointF place; ///< From 0 to 1 across and down.
    };
    struct Arrow {
        std::size_t from = 0;
        std::size_t to = 0;
        QString when;
    };
    struct Machine {
        std::vector<State> states;
        std::vector<Arrow> arrows;
    };

    StateDiagram();

    void display(Machine machine, const QString& present);

private:
    void paintEvent(QPaintEvent* event) override;
    QRectF boxOf(std::size_t state) const;
    void paintArrow(QPainter& painter, const Arrow& arrow) const;

    Machine machine_;
};

} // namespace defilade::ui
