#pragma once

#include "ui/document/workspace.h"

#include <QListWidget>

namespace defilade::ui {

/// Lists what is wrong with where things stand. A click selects the
/// cause.
class ProblemsBar : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemsBar(Document& document);

Q_SIGNALS:
    /// The cause of a problem has been selected, and is to be brought into view.
    void sought();

    void changed(bool any);

private:
    void resizeEvent(QResizeEvent* event) override;
    void fit();
    void refresh();

    Document* document_;
    Problems problems_;
};

} // namespace defilade::ui
