#include "core/export/export.h"

#include "core/base/cancel.h"
#include "core/base/text.h"

namespace defilade {

const ExportFormat* exportFormatFor(const Path& file) {
    const auto found = std::ranges::find_if(exportFormats(), [&](const ExportFormat& format) {
        return lowered(file.string()).ends_with(format.name);
    });
    return found != exportFormats().end() ? &*found : nullptr;
}

std::vector<std::string> exportRun(const RunParts& run, const ExportFormat& format, const Path& path,
                                   const ExportOptions& options) {

    const std::function<void(double)> advance = [&, told = -1.0](double share) mutable {
        throwIfCancelled(options.stop);
        if (options.progress && share >= told + 0.01) {
            options.progress(told = share);
        }
    };
    const RunTimeline timeline(run, advance);
    const Globe globe(timeline.scenario().terrain, options.anchor.value_or(Degrees()));
    DraftFile file(path);
    format.write({timeline, globe, options, file, advance});
    throwIfCancelled(options.stop);
    file.commit();

    const bool needsOrigin = format.origin == ExportFormat::Origin::Needed;
    return needsOrigin || options.anchor
               ? remarksOnOrigin(timeline.scenario().terrain, options.anchor.has_value())
               : Names();
}

std::vector<std::string> remarksOnOrigin(const Terrain& terrain, bool given) {
    const bool anchored = Globe(terrain, {}).anchored();
    std::vector<std::string> remarks;
    if (anchored && !given) {
        remarks.emplace_back("This map has no place on the earth, so its middle is put at 0° N, 0° E. Give "
                             "an origin to put it elsewhere.");
    } else if (!anchored && given) {
        remarks.emplace_back("This map has its own place on the earth, so the origin is not used.");
    }
    return remarks;
}

} // namespace defilade
