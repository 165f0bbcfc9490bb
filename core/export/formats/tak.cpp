#include "core/base/hash.h"
#include "core/export/brief_lines.h"
#include "core/export/format.h"
#include "core/files/quoting.h"
#include "core/gis/zip.h"
#include "core/interop/cot/cot.h"

#include <fmt/format.h>

namespace defilade {
namespace {

std::vector<cot::Message> messagesOf(const ExportJob& job) {
    // A plan is good whenever it is opened, whatever the scenario's date.
    constexpr std::int64_t century = 100LL * 365 * 86'400'000;
    const RunTimeline& timeline = job.timeline;
    const Instant start = timeline.instantOf({});
    const cot::Writer writer{job.globe,
                             timeline.scenario(),
                             start,
                             {std::max<std::int64_t>(start.milliseconds, 0) + century},
                             true};
    std::vector<cot::Message> messages = writer.markings(job.options.side);
    for (const RunTimeline::UnitTrack& track : timeline.tracks) {
        if (!job.options.includes(*track.unit)) {
            continue;
        }
        messages.push_back(
            writer.unit(*track.unit, briefTrackOf(timeline, track).front(), 0, "where it starts"));
        for (const PlannedRoute& route : plannedRoutesOf(timeline, track)) {
            messages.push_back(writer.route(route.name, *track.unit, route.points));
        }
        if (const Polyline line = trackLineOf(timeline, track); line.size() > 1) {
            messages.push_back(writer.track(*track.unit, line, outcomeOf(track)));
        }
    }
    return messages;
}

void writeDataPackage(const ExportJob& job) {
    std::map<std::string, std::string> files;
    std::string contents;
    for (const cot::Message& message : messagesOf(job)) {
        if (const std::string entry = fmt::format("{0}/{0}.cot", message.uid);
            files.emplace(entry, message.xml).second) {
            contents += fmt::format("<Content ignore=\"false\" zipEntry=\"{}\"><Parameter name=\"uid\" "
                                    "value=\"{}\"/></Content>\n",
                                    entry, message.uid);
        }
    }
    const std::string& name = job.timeline.scenario().name;
    files["MANIFEST/manifest.xml"] = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<MissionPackageManifest version=\"2\"><Configuration>\n"
        "<Parameter name=\"uid\" value=\"defilade-{}\"/><Parameter name=\"name\" value=\"EXERCISE {}\"/>\n"
        "</Configuration><Contents>\n{}</Contents></MissionPackageManifest>\n",
        formatHash(Hash().add(name).add(contents).value()), escaped(name), contents);
    job.file.write(zipped(files));
}

} // namespace

ExportFormat takFormat() {
    return {.name = ".tak.zip",
            .title = "Data package, for ATAK",
            .note = "Units where they start, planned routes, tracks, danger areas and graphics, marked as an "
                    "exercise.",
            .hasSides = true,
            .signature = {"a TAK data package", "PK", "/defilade-unit-"},
            .write = writeDataPackage};
}

} // namespace defilade
