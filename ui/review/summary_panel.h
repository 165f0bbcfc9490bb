#pragma once

#include "core/analysis/story.h"
#include "ui/document/workspace.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace defilade::ui {

/// How the run has ended, and the moments that decided it. A click on one goes there.
class SummaryPanel : public QWidget {
    Q_OBJECT

public:
    /// `brief` becomes its button.
    SummaryPanel(Workspace& workspace, QAction* brief);

Q_SIGNALS:
    void sought(const defilade::Box& area);

private:
    void showEvent(QShowEvent* event) override;
    void refresh();
    void addEntries(const QString& heading, const char* name, const std::vector<Story::Entry>& entries);
    void goTo(const Event& event);

    Workspace* workspace_;
    QLabel* headline_;
    QVBoxLayout* entries_;
    QTimer due_;
    std::tuple<std::size_t, std::uint64_t, bool, std::optional<Side>, int> shownFor_;
};

} // namespace defilade::ui
