#pragma once

#include "ui/document/workspace.h"

#include <QListWidget>

namespace defilade::ui {

/// Lists what is wrong with where things stand, and takes no room while nothing is. A click selects the
/// cause.
class ProblemsBar : public QListWidget {
public:
    explicit ProblemsBar(Document& document);

private:
    void refresh();

    Document* document_;
    Problems problems_;
};

} // namespace defilade::ui
