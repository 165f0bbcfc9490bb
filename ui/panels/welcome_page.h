#pragma once

#include "ui/document/worker.h"

#include <QWidget>

class QBoxLayout;
class QGridLayout;

namespace defilade::ui {

/// What shows while nothing is open: the samples, the ways to begin, and recent files.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage(const QList<QAction*>& ways, const QStringList& samples);

    void showRecent(const QStringList& files);

    bool busy() const { return thumbnails_.busy(); }

Q_SIGNALS:
    void chosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addSamples(QGridLayout& shelf, const QStringList& samples);

    QBoxLayout* recent_;
    std::function<void()> paintSamples_; ///< Until it is first shown, which in most tabs it never is.
    Worker thumbnails_;
};

} // namespace defilade::ui
