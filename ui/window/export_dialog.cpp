#include "ui/window/export_dialog.h"

#include "core/io/export/chronicle.h"
#include "core/io/export/export.h"
#include "ui/paint/colours.h"
#include "ui/paint/picture.h"
#include "ui/paint/video.h"
#include "ui/panels/theme.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

namespace defilade::ui {
namespace {

struct FormatWords {
    const char* title;
    const char* ending;
    const char* note;
};

/// Those of ExportFormat, and then the pictures.
constexpr std::array formats{
    FormatWords{"GeoPackage, for QGIS", ".gpkg",
                "Tracks, routes, events and danger areas. Each has a start and an end, for QGIS's temporal "
                "controller."},
    FormatWords{"GeoJSON", ".geojson", "Tracks, routes, events and danger areas, in degrees."},
    FormatWords{"CSV, for a spreadsheet", ".csv", "A row for each position, route, event and danger area."},
    FormatWords{"KML, for Google Earth", ".kml",
                "Tracks that play with the time slider, with routes, events and danger areas."},
    FormatWords{"CZML, for Cesium", ".czml", "Moving units, with routes, events and danger areas."},
    FormatWords{"DIS, as a pcap file", ".pcap",
                "Entity State, Fire and Detonation PDUs. Nothing is sent to any network."},
    FormatWords{"Video of the map", ".mp4", "The whole run, with the layers that are on show."},
    FormatWords{"Picture of the map", ".png",
                "This moment, with the layers that are on show, the legend and a scale bar."},
    FormatWords{"Heat map, as a GeoTIFF", ".tif",
                "The values of one layer at this moment, for the unit that the legend names."},
};

constexpr int videoFormat = 6;
constexpr int pictureFormat = 7;
constexpr int heatMapFormat = 8;

QSpinBox* wholeBox(int lowest, int highest, int value, const QString& suffix = {}) {
    auto* box = new QSpinBox();
    box->setRange(lowest, highest);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

std::optional<Degrees> typedOrigin(const QString& text) {
    const QStringList halves = text.split(',');
    if (text.trimmed().isEmpty()) {
        return std::nullopt;
    }
    const Degrees degrees = halves.size() == 2 ? Degrees{Locator::parseAngle(halves[0].toStdString()),
                                                         Locator::parseAngle(halves[1].toStdString())}
                                               : Degrees{100};
    if (std::abs(degrees.latitude) > 90 || std::abs(degrees.longitude) > 180) {
        throw Failure("The origin is not a latitude and a longitude. Write them as in 51.2, -1.8.");
    }
    return degrees;
}

} // namespace

ExportDialog::ExportDialog(Workspace& workspace, Prompts& prompts, QString baseName)
    : QDialog(prompts.window()),
      workspace_(&workspace),
      prompts_(&prompts),
      baseName_(std::move(baseName)),
      form_(new QFormLayout()),
      format_(new QComboBox()),
      table_(new QComboBox()),
      layer_(new QComboBox()),
      version_(new QComboBox()),
      exercise_(wholeBox(1, 255, 1)),
      width_(wholeBox(640, 8000, 1280, " pixels")),
      height_(wholeBox(400, 8000, 720, " pixels")),
      speed_(wholeBox(0, 100'000, 0, "×")),
      origin_(new QLineEdit()),
      note_(plainLabel({}, "muted")),
      progress_(new QProgressBar()),
      go_(new QPushButton("Export…")) {
    setWindowTitle("Export");
    setObjectName("Export");
    std::ranges::for_each(formats, [&](const FormatWords& words) { format_->addItem(words.title); });
    table_->addItem("Everything", "");
    for (const std::string& name : exportTableNames()) {
        table_->addItem(capitalised(name).replace('_', ' '), QString::fromStdString(name));
    }
    for (const LayerInfo& info : allLayers) {
        if (isHeatMap(info.layer) &&
            (!isBattleLayer(info.layer) || workspace.shownScenario().hasFighters())) {
            layer_->addItem(info.title, static_cast<int>(info.layer));
        }
    }
    version_->addItems({"7 (2012)", "6 (1998)"});
    speed_->setSpecialValueText("To last 30 s at most");
    origin_->setPlaceholderText("0, 0");
    origin_->setToolTip(
        "This map has no place on the earth. Give the latitude and longitude for its middle.");
    for (const auto& [label, field] :
         std::initializer_list<std::pair<QString, QWidget*>>{{"Format", format_},
                                                             {"Contents", table_},
                                                             {"Layer", layer_},
                                                             {"DIS version", version_},
                                                             {"Exercise", exercise_},
                                                             {"Width", width_},
                                                             {"Height", height_},
                                                             {"Speed", speed_},
                                                             {"Origin", origin_}}) {
        field->setObjectName("export." + label.toLower());
        form_->addRow(label, field);
    }
    note_->setObjectName("export.note");
    note_->setWordWrap(true);
    note_->setAlignment(Qt::AlignTop);
    note_->setMinimumSize(400, 54);
    progress_->setProperty("role", "count");
    progress_->hide();
    go_->setObjectName("export.go");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(go_, QDialogButtonBox::ActionRole);
    go_->setDefault(true);
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addLayout(form_);
    for (QWidget* part : std::initializer_list<QWidget*>{note_, progress_, buttons}) {
        column->addWidget(part);
    }
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::showOptions);
    connect(go_, &QPushButton::clicked, this, &ExportDialog::begin);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::rejected, &worker_, &Worker::cancel);
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        showOptions();
        prompts_->complain("Nothing was exported.", {why});
    });
    showOptions();
}

void ExportDialog::showOptions() {
    const int format = format_->currentIndex();
    const bool dis = format == static_cast<int>(ExportFormat::Pcap);
    const bool sized = format == videoFormat || format == pictureFormat;
    const Terrain& terrain = workspace_->shownScenario().terrain;
    const bool placeless = !Locator(terrain).degreesOf(terrain.grid.bounds().centre());
    for (const auto& [field, shown] : std::initializer_list<std::pair<QWidget*, bool>>{
             {format_, true},
             {table_, format <= static_cast<int>(ExportFormat::Csv)},
             {layer_, format == heatMapFormat},
             {version_, dis},
             {exercise_, dis},
             {width_, sized},
             {height_, sized},
             {speed_, format == videoFormat},
             {origin_, placeless && format > 0 && format < videoFormat}}) {
        form_->setRowVisible(field, shown);
    }
    note_->setText(formats.at(format).note);
    progress_->hide();
    format_->setEnabled(true);
    go_->setEnabled(true);
}

ExportDialog::Job ExportDialog::job() {
    const int format = format_->currentIndex();
    const auto recording = std::make_shared<Recording>(workspace_->player().recording());
    // The worker is stopped before the bar goes, as it is a member and the bar a child.
    const auto progress = [bar = progress_](double share) {
        QMetaObject::invokeMethod(bar, [bar, share] { bar->setValue(static_cast<int>(100 * share)); });
    };
    if (format < videoFormat) {
        const ExportOptions options{origin_->isVisible() ? typedOrigin(origin_->text()) : std::nullopt,
                                    table_->currentData().toString().toStdString(),
                                    7 - version_->currentIndex(), exercise_->value(), progress};
        return [=](const Path& file, const std::stop_token& stop) {
            ExportOptions stoppable = options;
            stoppable.stop = stop;
            return exportRun(*recording, static_cast<ExportFormat>(format), file, stoppable);
        };
    }
    return [=, size = QSize(width_->value(), height_->value()), speed = speed_->value(),
            tick = workspace_->player().frame().tick, focus = workspace_->focus(),
            layers = workspace_->layers(), latest = workspace_->document().scenario(),
            layer = static_cast<Layer>(layer_->currentData().toInt())](const Path& file,
                                                                       const std::stop_token& stop) {
        if (format == videoFormat) {
            saveVideo(*recording, file,
                      {size, speed > 0 ? std::optional<double>(speed) : std::nullopt, focus, layers, progress,
                       stop});
            return Names();
        }
        const Frame frame = frameAt(*recording, tick);
        const auto world = Replayer().worldAt(recording->orders, upTo(recording->marks, tick).back(), stop);
        format == heatMapFormat
            ? writeFile(file, encodeHeatMap(frame, world.get(), focus, layer))
            : savePng(PicturePainter().paint(frame, world.get(), focus, layers, size, latest.get()), file);
        return Names();
    };
}

void ExportDialog::begin() {
    Job work;
    try {
        work = job();
    } catch (const Failure& failure) {
        note_->setText(failure.what());
        return;
    }
    const FormatWords& words = formats.at(format_->currentIndex());
    const QString file = prompts_->askWhereToSave(
        "Export", QString("%1 (*%2)").arg(words.title, words.ending), baseName_, words.ending);
    if (file.isEmpty()) {
        return;
    }
    format_->setEnabled(false);
    go_->setEnabled(false);
    progress_->setValue(0);
    progress_->show();
    worker_.submit([this, work, file](const std::stop_token& stop) {
        return [this, file, remarks = work(file.toStdString(), stop)] {
            Q_EMIT workspace_->notice("Exported " + QFileInfo(file).fileName() +
                                      QString::fromStdString(remarks.empty() ? "" : ". " + remarks.front()));
            accept();
        };
    });
}

} // namespace defilade::ui
