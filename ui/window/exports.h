#pragma once

#include "ui/document/workspace.h"
#include "ui/window/prompts.h"

namespace defilade::ui {

class ViewArea;

/// Asks where to write something that is made from what is open, and writes it. None changes the document.
class Exports {
public:
    /// `baseName` gives the name to suggest, without an ending.
    Exports(Workspace& workspace, Prompts& prompts, std::function<QString()> baseName)
        : workspace_(&workspace), prompts_(&prompts), baseName_(std::move(baseName)) {}

    void savePicture();

    /// `title` chooses the format that is offered first. See ExportDialog for `views`.
    void exportRun(ViewArea* views = nullptr, const QString& title = {});

    /// For the unit in focus.
    void saveRouteCard();
    void savePack();

    /// Says that it has been saved.
    void announce(const QString& file);

private:
    /// `what` is as in "Route Card". `write` runs on another thread.
    QString save(const QString& what, const QString& filter, const QString& ending,
                 const std::function<void(const Path&)>& write, const QString& detail = {});

    Workspace* workspace_;
    Prompts* prompts_;
    std::function<QString()> baseName_;
};

} // namespace defilade::ui
