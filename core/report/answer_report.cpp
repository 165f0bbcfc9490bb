#include "core/report/answer_report.h"

#include "core/base/text.h"
#include "core/files/json.h"
#include "core/gis/geotiff.h"

#include <fmt/format.h>

namespace defilade {

std::string answerReport(const Answer& answer, const Path& output) {
    const auto place = [](Point point) { return Json::array({point.x, point.y}); };
    Json json{{"sentence", answer.sentence}, {"assumes", answer.assumes}};
    if (!output.empty()) {
        json["output"] = output.string();
    }
    for (const auto& [name, figure] : answer.figures) {
        json[name] = figure;
    }
    for (std::size_t i = 0; i < answer.rows.size(); ++i) {
        Json row{{"name", answer.table.at(i + 1).front()}};
        for (const auto& [name, figure] : answer.rows[i]) {
            row[name] = figure;
        }
        json["rows"].push_back(std::move(row));
    }
    for (const Unit& post : answer.posts) {
        json["posts"].push_back({{"id", post.id.text}, {"position", place(post.position)}});
    }
    if (answer.weights) {
        for (const FactorKind& factor : allFactors) {
            json["weights"][std::string(factor.name)] = (*answer.weights).*factor.weight;
        }
    }
    for (const Answer::Line& line : answer.lines) {
        Json points = Json::array();
        std::ranges::transform(line.points, std::back_inserter(points), place);
        json["lines"].push_back(
            {{"kind", answer.lineKeys.at(line.style)}, {"label", line.label}, {"points", points}});
    }
    return formatJson(json);
}

std::string answerInWords(const Answer& answer) {
    std::string words = answer.sentence + '\n';
    for (const std::vector<std::string>& row : answer.table) {
        std::string line = fmt::format("  {:<32}", row.front());
        std::for_each(row.begin() + 1, row.end(),
                      [&](const std::string& cell) { line += fmt::format(" {:<18}", cell); });
        words += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    for (const Unit& post : answer.posts) {
        words += fmt::format("  {} at {}\n", post.id.text, formatPoint(post.position));
    }
    return words + answer.assumes + '\n';
}

std::string answerRaster(const Answer::View& view, const Terrain& terrain) {
    return encodeResultGeoTiff(terrain.grid, terrain.crs, view.field.values);
}

} // namespace defilade
