#pragma once

#include "core/gis/locator.h"
#include "ui/document/workspace.h"
#include "ui/picture/video.h"
#include "ui/window/prompts.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QListWidget;
class QProgressBar;
class QPushButton;
class QSpinBox;

namespace defilade::ui {

class SceneVideo;
class ViewArea;

/// Writes the run so far in another tool's format. It shows progress, and closing it cancels the work.
class ExportDialog : public QDialog {
public:
    /// `baseName` is the name to suggest, without an ending. With no `views`, the 3D view cannot be filmed.
    ExportDialog(Workspace& workspace, Prompts& prompts, QString baseName, ViewArea* views = nullptr);
    ~ExportDialog() override;

    /// Chooses the format with that title; or, with none, the one that was last used.
    void choose(const QString& title);

private:
    /// Runs on the worker's thread, and returns what the user should know of the file.
    using Job = std::function<Names(const Path&, const std::stop_token&)>;

    /// An entry of the list of formats.
    struct Choice {
        QString title;
        QString ending;
        QString note;
        std::vector<QWidget*> options;
        std::function<Job()>
            job;          ///< Throws Failure if an option makes no sense. The 3D view's film has none.
        QString obstacle; ///< Why it cannot be chosen, if it cannot.
        QAction* instead = nullptr; ///< For what is no file.
    };

    void listFormats();
    void listViews();
    const Choice& chosen() const;
    std::optional<Degrees> chosenOrigin() const;
    std::function<void(double)> progressReporter();
    void showOptions();
    void begin();
    void film(const QString& file);
    void succeed(const QString& file, const Names& remarks);
    void fail(const QString& why);
    /// Throws Failure if a time cannot be read.
    VideoPacing chosenPacing() const;
    void listBriefings();

    Workspace* workspace_;
    Prompts* prompts_;
    QString baseName_;
    ViewArea* views_;
    std::unique_ptr<SceneVideo> filming_;
    QFormLayout* form_;
    QComboBox* format_;
    QComboBox* table_;
    QComboBox* side_;
    QComboBox* layer_;
    QComboBox* version_;
    QSpinBox* exercise_;
    QSpinBox* width_;
    QSpinBox* height_;
    QSpinBox* speed_;
    QLineEdit* from_;
    QLineEdit* to_;
    QComboBox* view_;
    QCheckBox* contact_;
    QLineEdit* origin_;
    QListWidget* answers_;
    QLabel* note_;
    QProgressBar* progress_;
    QPushButton* go_;
    std::vector<Choice> choices_;
    Worker worker_;
};

} // namespace defilade::ui
