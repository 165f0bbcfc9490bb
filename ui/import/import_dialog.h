#pragma once

#include "core/gis/import.h"
#include "ui/document/worker.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QMimeData;
class QProgressBar;

namespace defilade::ui {

class CoverList;
class CropView;
class NumberBox;
class SourceList;

/// Gathers GIS files, previews them, and imports them. It is accepted once there is something imported().
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `chooseFiles` asks the analyst for more.
    ImportDialog(QWidget* parent, std::function<QStringList()> chooseFiles);

    void addFiles(const QStringList& files);

    const Imported& imported() const { return imported_; }
    bool busy() const { return sorter_.busy() || planner_.busy() || painter_.busy(); }

    /// Stops an import that is under way, or else closes.
    void reject() override;

private:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

    QWidget* makeSettings(std::function<QStringList()> chooseFiles);

    /// Throws Failure.
    ImportRequest request() const;

    void replan();
    void showPlan(const ImportRequest& planned, const ImportPlan& plan);
    void offerRasters(const SeveralRasters& several);

    /// False if a class still has no ground.
    bool showCover(const Imported& imported);
    void showRefusal(const QString& why);
    void preview(const ImportRequest& planned, const ImportPlan& plan);
    void start();
    void setImporting(bool importing);

    SourceList* sources_;
    CoverList* classes_;
    CropView* preview_;
    NumberBox* cell_;
    QComboBox* heightUnit_;
    QComboBox* sea_;
    QComboBox* legend_;
    QLineEdit* crs_;
    QFormLayout* form_;
    QLabel* estimate_;
    QLabel* notes_;
    QPushButton* coarsen_;
    QPushButton* import_;
    QProgressBar* progress_;
    QWidget* settings_;

    std::vector<QComboBox*> rasters_; ///< One for each file that has offered a choice.
    QStringList unsorted_;
    QString leftOut_; ///< What was wrong with the files as they came.
    double cellThatFits_ = 0;
    std::optional<ImportRequest> previewed_;
    std::optional<ImportRequest> wholePreviewed_;
    Imported imported_;
    Worker sorter_;
    Worker planner_; ///< Also does the import itself.
    Worker painter_;
};

QStringList localFilesIn(const QMimeData& dropped);

} // namespace defilade::ui
